target_sources(gpuvet_core PRIVATE
    suites/shader/float/bound.c
    suites/shader/float/common.c
    suites/shader/float/elementary.c
    suites/shader/float/expected.c
    suites/shader/float/form.c
    suites/shader/float/inputs.c
    suites/shader/float/matrix.c
    suites/shader/float/operators.c
    suites/shader/float/suite.c)

function(gpuvet_add_matrix_shader name bits columns rows)
    gpuvet_add_shader(${name} shader/float/matrix.comp
                      BITS=${bits} PREFIX=f${bits} COLUMNS=${columns} ROWS=${rows} ${ARGN})
endfunction()

# SPIR-V's numbers for an execution mode and its capability.
function(gpuvet_add_float_control name mode capability)
    set(control MODE=${mode} CAPABILITY=${capability})
    foreach(bits 16 32 64)
        gpuvet_add_shader(float_f${bits}_${name} shader/float/vector.comp
                          T=float${bits}_t V=f${bits}vec3 LANES=3 BITS=${bits} ${control})
        gpuvet_add_matrix_shader(float_matrix_f${bits}_${name} ${bits} 2 2 ${control})
    endforeach()
    gpuvet_add_shader(float_convert_f16_${name} shader/float/convert.comp
                      V=f16vec3 W=f32vec3 BITS=16 ${control})
    gpuvet_add_shader(float_convert_f32_${name} shader/float/convert.comp
                      V=f32vec3 W=f64vec3 BITS=32 WIDE_WORDS ${control})
endfunction()

foreach(bits 16 32 64)
    gpuvet_add_vector_shaders(float shader/float/vector.comp f${bits} float${bits}_t BITS=${bits})
    foreach(shape 2x2 3x3 4x4 2x3 3x4 4x2)
        string(REPLACE x ";" sizes ${shape})
        gpuvet_add_matrix_shader(float_matrix_f${bits}_${shape} ${bits} ${sizes})
    endforeach()
endforeach()

gpuvet_add_float_control(specials 4461 4466)
gpuvet_add_float_control(preserve 4459 4464)
gpuvet_add_float_control(flush 4460 4465)
gpuvet_add_float_control(rte 4462 4467)
gpuvet_add_float_control(rtz 4463 4468)
