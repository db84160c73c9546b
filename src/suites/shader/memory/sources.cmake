target_sources(gpuvet_core PRIVATE
    suites/shader/memory/atomic.c
    suites/shader/memory/atomic_inputs.c
    suites/shader/memory/atomic_judge.c
    suites/shader/memory/atomic_reference.c
    suites/shader/memory/group_tests.c
    suites/shader/memory/layout_rules.c
    suites/shader/memory/record_tests.c
    suites/shader/memory/storage.c)

# Sets `macros` to what the shaders of this folder need to know of a type such as i8 or f64.
function(gpuvet_describe_stored_type type)
    string(SUBSTRING ${type} 1 -1 bits)
    if(type MATCHES "^f")
        set(kind T=float${bits}_t FLOAT)
    elseif(type MATCHES "^i")
        set(kind T=int${bits}_t SIGNED)
    else()
        set(kind T=uint${bits}_t)
    endif()
    set(macros NAME=${type} BITS=${bits} ${kind} PARENT_SCOPE)
endfunction()

function(gpuvet_add_atomic_shaders name)
    gpuvet_add_shader(atomic_${name}_buffer shader/memory/atomic.comp SHARED=0 ${ARGN})
    gpuvet_add_shader(atomic_${name}_shared shader/memory/atomic.comp SHARED=1 ${ARGN})
endfunction()

foreach(type i32 u32 i64 u64)
    gpuvet_describe_stored_type(${type})
    gpuvet_add_atomic_shaders(${type} ${macros} INTEGER)
endforeach()
foreach(type f16 f32 f64)
    gpuvet_describe_stored_type(${type})
    gpuvet_add_atomic_shaders(${type} ${macros} FLOAT_BASIC)
    gpuvet_add_atomic_shaders(${type}_add ${macros} FLOAT_ADD)
    gpuvet_add_atomic_shaders(${type}_min_max ${macros} FLOAT_MIN_MAX)
endforeach()

foreach(type i8 u8 i16 u16 f16 u64 f64)
    gpuvet_describe_stored_type(${type})
    gpuvet_add_shader(storage_${type}_buffer shader/memory/scalars.comp ${macros})
    gpuvet_add_shader(storage_${type}_uniform shader/memory/scalars.comp ${macros} UNIFORM)
    if(NOT type MATCHES 64)
        gpuvet_add_shader(storage_${type}_push shader/memory/scalars.comp ${macros} PUSH)
    endif()
    if(type MATCHES "u8|u16|f16")
        gpuvet_add_shader(storage_${type}_neighbours shader/memory/scalars.comp ${macros}
                          NEIGHBOURS)
    endif()
endforeach()

# Further arguments are the options that spirv-val needs for the layout.
function(gpuvet_add_layout_shaders layout)
    string(TOUPPER ${layout} macro)
    set(source shader/memory/layouts.comp)
    gpuvet_add_shader(storage_${layout}_read ${source} ${macro} READ VALIDATE ${ARGN})
    gpuvet_add_shader(storage_${layout}_write ${source} ${macro} WRITE VALIDATE ${ARGN})
    gpuvet_add_shader(storage_${layout}_copy ${source} ${macro} COPY_MEMORY VALIDATE ${ARGN})
    gpuvet_add_shader(storage_${layout}_uniform ${source} ${macro} READ UNIFORM VALIDATE ${ARGN})
endfunction()

gpuvet_add_layout_shaders(std140)
gpuvet_add_layout_shaders(std430 --uniform-buffer-standard-layout)
gpuvet_add_layout_shaders(scalar --scalar-block-layout)
gpuvet_add_shader(storage_logical shader/memory/layouts.comp STD140 LOGICAL VULKAN 1.2)

foreach(type u8 u16 u32 f16 f32)
    gpuvet_describe_stored_type(${type})
    gpuvet_add_shader(storage_shared_${type} shader/memory/shared.comp ${macros})
endforeach()
foreach(type u64 f64)
    gpuvet_describe_stored_type(${type})
    gpuvet_add_shader(storage_shared_${type} shader/memory/shared.comp ${macros} WIDE_WORDS)
endforeach()
gpuvet_add_shader(storage_shared_bool shader/memory/shared.comp T=bool NAME=b)

gpuvet_add_shader(storage_barriers shader/memory/barriers.comp)
gpuvet_add_shader(storage_shared_barriers shader/memory/barriers.comp SHARED)
gpuvet_add_shader(storage_lengths shader/memory/lengths.comp)
gpuvet_add_shader(storage_zeroed_array shader/memory/zeroed.comp)
gpuvet_add_shader(storage_zeroed_structs shader/memory/zeroed.comp STRUCTS)
gpuvet_add_shader(storage_variables shader/memory/variables.comp)
gpuvet_add_shader(storage_addresses shader/memory/addresses.comp VULKAN 1.2)
foreach(form int64 stored cast)
    string(TOUPPER ${form} macro)
    gpuvet_add_shader(storage_addresses_${form} shader/memory/addresses.comp ${macro} VULKAN 1.2)
endforeach()

function(gpuvet_add_pointer_shaders name)
    gpuvet_add_shader(storage_${name}_buffer shader/memory/pointers.comp SHARED=0 ${ARGN})
    gpuvet_add_shader(storage_${name}_shared shader/memory/pointers.comp SHARED=1 ${ARGN})
endfunction()

gpuvet_add_pointer_shaders(in_bounds IN_BOUNDS)
gpuvet_add_pointer_shaders(pointers VARIABLE)
gpuvet_add_pointer_shaders(compare COMPARE VULKAN 1.2)
