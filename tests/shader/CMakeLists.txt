foreach(part int_reference geometry_reference subgroup_reference workgroup_plan)
    gpuvet_add_unit_test(shader_${part} test_${part}.c)
endforeach()

find_library(GPUVET_MPFR mpfr REQUIRED)
target_link_libraries(test_shader_geometry_reference PRIVATE ${GPUVET_MPFR})

gpuvet_add_script_test(shader_wrong_compilers test_wrong_compilers.py)
gpuvet_add_script_test(shader_evidence test_evidence.py)
gpuvet_add_script_test(shader_devices test_devices.py)
gpuvet_add_script_test(shader_instruction_set test_instruction_set.py)
gpuvet_add_script_test(shader_benchmark test_benchmark.py)
gpuvet_add_script_test(shader_other_devices test_other_devices.py)
gpuvet_add_script_test(shader_simulated test_simulated.py)
set_tests_properties(shader_other_devices shader_simulated PROPERTIES LABELS ci-only)

foreach(folder float integer memory cross_lane image program reproducer)
    add_subdirectory(${folder})
endforeach()
