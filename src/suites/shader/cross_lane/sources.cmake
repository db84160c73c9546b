target_sources(gpuvet_core PRIVATE
    suites/shader/cross_lane/bounds.c
    suites/shader/cross_lane/lane_cases.c
    suites/shader/cross_lane/lane_inputs.c
    suites/shader/cross_lane/lane_operations.c
    suites/shader/cross_lane/lane_reference.c
    suites/shader/cross_lane/lane_suite.c
    suites/shader/cross_lane/matrix_cases.c
    suites/shader/cross_lane/matrix_inputs.c
    suites/shader/cross_lane/matrix_reference.c
    suites/shader/cross_lane/matrix_suite.c
    suites/shader/cross_lane/subgroup_sizes.c)

# Builds lanes_TYPE_SET for each set of operations. The vectors are those in lane_suite.c.
function(gpuvet_add_lane_shaders type scalar vector bits)
    foreach(set arithmetic clustered exchange rotate)
        string(TOUPPER ${set} macro)
        gpuvet_add_shader(lanes_${type}_${set} shader/cross_lane/lanes.comp ${macro}
                          T=${scalar} V=${vector} BITS=${bits} ${ARGN})
    endforeach()
endfunction()
gpuvet_add_lane_shaders(bool bool bvec3 1)
gpuvet_add_lane_shaders(i8 int8_t i8vec4 8)
gpuvet_add_lane_shaders(u8 uint8_t u8vec3 8)
gpuvet_add_lane_shaders(i16 int16_t i16vec2 16)
gpuvet_add_lane_shaders(u16 uint16_t u16vec3 16)
gpuvet_add_lane_shaders(i32 int ivec2 32)
gpuvet_add_lane_shaders(u32 uint uvec3 32)
gpuvet_add_lane_shaders(i64 int64_t i64vec2 64)
gpuvet_add_lane_shaders(u64 uint64_t u64vec2 64)
gpuvet_add_lane_shaders(f16 float16_t f16vec4 16 IS_FLOAT)
gpuvet_add_lane_shaders(f32 float vec4 32 IS_FLOAT)
gpuvet_add_lane_shaders(f64 double dvec2 64 IS_FLOAT)

# The numbers are SPIR-V's for the execution mode and its capability.
function(gpuvet_add_controlled_lane_shaders mark mode capability)
    foreach(bits 16 32 64)
        gpuvet_add_shader(lanes_f${bits}_${mark} shader/cross_lane/lanes.comp CONTROLLED
                          T=float${bits}_t V=f${bits}vec2 BITS=${bits}
                          MODE=${mode} CAPABILITY=${capability})
    endforeach()
endfunction()
gpuvet_add_controlled_lane_shaders(denormals 4459 4464)
gpuvet_add_controlled_lane_shaders(flushed 4460 4465)
gpuvet_add_controlled_lane_shaders(specials 4461 4466)

# Builds cooperative_NAME, for a column of matrix_suite.c.
function(gpuvet_add_cooperative_shader name a b c)
    set(needs GL_KHR_cooperative_matrix)
    set(macros A=${a} B=${b} C=${c} ${ARGN})
    if(NV_FORM IN_LIST macros)
        set(needs GL_NV_cooperative_matrix)
    elseif(a STREQUAL BF16)
        list(APPEND macros WITH_BF16)
        list(APPEND needs GL_EXT_bfloat16)
    elseif(a MATCHES "^E")
        list(APPEND macros WITH_FLOAT8)
        list(APPEND needs GL_EXT_float_e4m3 GL_EXT_float_e5m2)
    endif()
    string(TOLOWER ${name} name)
    gpuvet_add_shader(cooperative_${name} shader/cross_lane/matrix.comp ${macros} NEEDS ${needs})
endfunction()

set(arithmetic WITH_SHARED WITH_ARITHMETIC)
foreach(types "F16;F16" "F16;F32" "I8;I32" "U8;U32")
    list(GET types 0 factor)
    list(JOIN types _ name)
    gpuvet_add_cooperative_shader(${name} ${factor} ${types} ${arithmetic})
    gpuvet_add_cooperative_shader(nv_${name} ${factor} ${types} ${arithmetic} NV_FORM)
endforeach()
gpuvet_add_cooperative_shader(f32_f32 F32 F32 F32 ${arithmetic})
gpuvet_add_cooperative_shader(f16_f16_f32 F16 F16 F16 RESULT=F32)
gpuvet_add_cooperative_shader(f16_f32_f16 F16 F16 F32 RESULT=F16)
gpuvet_add_cooperative_shader(bf16_bf16 BF16 BF16 BF16 WITH_SHARED)
foreach(factor BF16 E4M3 E5M2)
    gpuvet_add_cooperative_shader(${factor}_f32 ${factor} ${factor} F32 WITH_SHARED)
endforeach()
foreach(factor E4M3 E5M2)
    gpuvet_add_cooperative_shader(${factor}_f16 ${factor} ${factor} F16)
endforeach()
foreach(sum F16 F32)
    gpuvet_add_cooperative_shader(e4m3xe5m2_${sum} E4M3 E5M2 ${sum})
    gpuvet_add_cooperative_shader(e5m2xe4m3_${sum} E5M2 E4M3 ${sum})
endforeach()
gpuvet_add_cooperative_shader(i8_u32 I8 I8 U32)
gpuvet_add_cooperative_shader(u8_i32 U8 U8 I32)
foreach(sum I32 U32)
    gpuvet_add_cooperative_shader(i8xu8_${sum} I8 U8 ${sum})
    gpuvet_add_cooperative_shader(u8xi8_${sum} U8 I8 ${sum})
    gpuvet_add_cooperative_shader(i8_${sum}_sat I8 I8 ${sum} SATURATES)
    gpuvet_add_cooperative_shader(u8_${sum}_sat U8 U8 ${sum} SATURATES)
    gpuvet_add_cooperative_shader(i8xu8_${sum}_sat I8 U8 ${sum} SATURATES)
    gpuvet_add_cooperative_shader(u8xi8_${sum}_sat U8 I8 ${sum} SATURATES)
endforeach()
foreach(other F16 I32 U32)
    gpuvet_add_cooperative_shader(${other}_f32_convert ${other} ${other} F32 CONVERTS)
    gpuvet_add_cooperative_shader(nv_${other}_f32_convert ${other} ${other} F32 CONVERTS NV_FORM)
endforeach()
