target_sources(gpuvet_core PRIVATE
    suites/shader/integer/builtin.c
    suites/shader/integer/composite.c
    suites/shader/integer/constant.c
    suites/shader/integer/conversion.c
    suites/shader/integer/convert.c
    suites/shader/integer/dot.c
    suites/shader/integer/functions.c
    suites/shader/integer/operands.c
    suites/shader/integer/pack.c
    suites/shader/integer/packed_floats.c
    suites/shader/integer/table.c)

# Builds SOURCE.comp as SOURCE_VARIANT. A variant with 64 in its name has wide words.
function(gpuvet_add_table_shader source variant)
    set(wide "")
    if(variant MATCHES 64)
        set(wide WIDE_WORDS)
    endif()
    gpuvet_add_shader(${source}_${variant} shader/integer/${source}.comp ${wide} ${ARGN})
endfunction()

function(gpuvet_add_integer_shaders type bits is_signed)
    set(macros TYPE=${type} BITS=${bits} SIGNED=${is_signed})
    set(lists DIVISORS=GV_DIVISORS_${bits} MASKS=GV_MASKS_${bits} COUNTS=COUNTS_${bits})
    gpuvet_add_table_shader(builtin ${type} ${macros})
    gpuvet_add_table_shader(builtin extended_${type} ${macros} EXTENDED)
    gpuvet_add_table_shader(literal ${type} ${macros} ${lists})
    gpuvet_add_table_shader(specialized ${type} ${macros})
    if(bits EQUAL 64)
        gpuvet_add_table_shader(literal division_${type} ${macros} ${lists} ONE_OPERATION)
    endif()
endfunction()

foreach(bits 8 16 32 64)
    gpuvet_add_integer_shaders(i${bits} ${bits} 1)
    gpuvet_add_integer_shaders(u${bits} ${bits} 0)
    gpuvet_add_table_shader(dot ${bits} S=i${bits} U=u${bits} BITS=${bits})
    gpuvet_add_table_shader(composite u${bits} TYPE=u${bits} WITH_TABLE)
endforeach()
gpuvet_add_table_shader(builtin division_i64 TYPE=i64 BITS=64 SIGNED=1 ONE_OPERATION)

foreach(type f16 f32 f64)
    gpuvet_add_table_shader(composite ${type} TYPE=${type})
endforeach()
gpuvet_add_table_shader(composite bool TYPE=b WITH_LOGIC)
gpuvet_add_table_shader(composite whole_selection TYPE=u32 ONLY_WHOLE_SELECTION VULKAN 1.2)
gpuvet_add_table_shader(composite logical_copy TYPE=u32 ONLY_LOGICAL_COPY VULKAN 1.2)

# One shader for the types of each feature with the core types, and one for each two features.
function(gpuvet_add_conversion_shaders)
    set(more_casts_float64 WITH_DOUBLES)
    set(more_casts_int8_int16 WITH_BYTE_PAIRS)
    set(earlier_groups core)
    foreach(group int8 int16 float16 int64 float64)
        foreach(other IN LISTS earlier_groups)
            string(TOUPPER "ONE=${group};OTHER=${other}" macros)
            string(REPLACE core_ "" variant ${other}_${group})
            if(variant MATCHES "^int[0-9]+$")
                string(TOUPPER "${macros};WITHIN=WITHIN_${group}" macros)
            endif()
            gpuvet_add_table_shader(convert ${variant} ${macros})
            # No vector has eight bytes.
            if(NOT variant MATCHES "^int8.*64")
                gpuvet_add_table_shader(bitcast ${variant} LIST=GV_CASTS_${variant}
                                        ${more_casts_${variant}})
            endif()
        endforeach()
        list(APPEND earlier_groups ${group})
    endforeach()

    gpuvet_add_table_shader(convert core WITHIN=WITHIN_CORE)
    gpuvet_add_table_shader(bitcast core LIST=GV_CASTS_core)
    gpuvet_add_table_shader(pack floats)

    set(float8 ONE=FLOAT8 WITH_FLOAT8 NEEDS GL_EXT_float_e4m3 GL_EXT_float_e5m2)
    gpuvet_add_table_shader(convert float8 OTHER=FLOAT32 ${float8})
    gpuvet_add_table_shader(convert float16_float8 OTHER=FLOAT16 ${float8})
    gpuvet_add_table_shader(convert bf16 ONE=BFLOAT16 OTHER=FLOAT32 WITH_BF16 NEEDS GL_EXT_bfloat16)
endfunction()
gpuvet_add_conversion_shaders()
