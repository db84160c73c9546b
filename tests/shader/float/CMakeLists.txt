gpuvet_add_unit_test(shader_float_bounds test_bounds.c)
target_sources(test_shader_float_bounds PRIVATE oracle.c sample.c)
target_link_libraries(test_shader_float_bounds PRIVATE ${GPUVET_MPFR})

gpuvet_add_unit_test(shader_float_runs test_runs.c)
gpuvet_add_script_test(shader_float_faults test_faults.py)
