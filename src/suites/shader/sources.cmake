target_sources(gpuvet_core PRIVATE
    suites/shader/geometry.c
    suites/shader/geometry_bounds.c
    suites/shader/geometry_inputs.c
    suites/shader/geometry_reference.c
    suites/shader/int.c
    suites/shader/int_inputs.c
    suites/shader/int_reference.c
    suites/shader/int_steps.c
    suites/shader/reproducer.c
    suites/shader/subgroup.c
    suites/shader/subgroup_cases.c
    suites/shader/subgroup_inputs.c
    suites/shader/subgroup_reference.c
    suites/shader/workgroup.c
    suites/shader/workgroup_plan.c)

# Builds SOURCE as PREFIX_TYPE_1 to PREFIX_TYPE_4, with the GLSL types T, a scalar, and V, which has
# LANES of them. TYPE is as GLSL spells it in the names of vectors: i8, u64, f16.
function(gpuvet_add_vector_shaders prefix source type scalar)
    gpuvet_add_shader(${prefix}_${type}_1 ${source} T=${scalar} V=${scalar} LANES=1 ${ARGN})
    foreach(lanes 2 3 4)
        gpuvet_add_shader(${prefix}_${type}_${lanes} ${source}
                          T=${scalar} V=${type}vec${lanes} LANES=${lanes} ${ARGN})
    endforeach()
endfunction()

foreach(bits 8 16 32 64)
    gpuvet_add_vector_shaders(int shader/int.comp i${bits} int${bits}_t BITS=${bits} SIGNED=1)
    gpuvet_add_vector_shaders(int shader/int.comp u${bits} uint${bits}_t BITS=${bits} SIGNED=0)
endforeach()

foreach(bits 16 32 64)
    gpuvet_add_vector_shaders(geometry shader/geometry.comp f${bits} float${bits}_t BITS=${bits})
endforeach()
gpuvet_add_shader(geometry_fullrange shader/geometry_fullrange.comp)

gpuvet_add_shader(workgroup shader/workgroup.comp)

foreach(feature basic vote ballot arithmetic shuffle shuffle_relative)
    string(TOUPPER ${feature} macro)
    gpuvet_add_shader(subgroup_${feature} shader/subgroup.comp FEATURE_${macro})
endforeach()

gpuvet_add_shader(per_lane_inverse_ballot shader/subgroup.comp PER_LANE=subgroupInverseBallot)
gpuvet_add_shader(per_lane_bit_extract shader/subgroup.comp PER_LANE=extractSourceBit)
gpuvet_add_shader(per_lane_bit_count shader/subgroup.comp PER_LANE=subgroupBallotBitCount)
gpuvet_add_shader(per_lane_inclusive_bit_count shader/subgroup.comp
                  PER_LANE=subgroupBallotInclusiveBitCount)
gpuvet_add_shader(per_lane_exclusive_bit_count shader/subgroup.comp
                  PER_LANE=subgroupBallotExclusiveBitCount)
gpuvet_add_shader(per_lane_find_lsb shader/subgroup.comp PER_LANE=subgroupBallotFindLSB)
gpuvet_add_shader(per_lane_find_msb shader/subgroup.comp PER_LANE=subgroupBallotFindMSB)

foreach(folder float integer memory cross_lane image program)
    include(suites/shader/${folder}/sources.cmake)
endforeach()
