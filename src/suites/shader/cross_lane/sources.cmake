target_sources(gpuvet_core PRIVATE
    suites/shader/cross_lane/bounds.c
    suites/shader/cross_lane/empty.c
    suites/shader/cross_lane/lane_cases.c
    suites/shader/cross_lane/lane_inputs.c
    suites/shader/cross_lane/lane_operations.c
    suites/shader/cross_lane/lane_reference.c
    suites/shader/cross_lane/lane_suite.c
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
