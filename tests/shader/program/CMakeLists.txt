gpuvet_add_unit_test(shader_program_tree test_tree.c)

add_executable(write_programs write_programs.c)
target_link_libraries(write_programs PRIVATE gpuvet_internal)

gpuvet_add_script_test(shader_program_forms test_forms.py)
set_property(TEST shader_program_forms APPEND PROPERTY ENVIRONMENT
             "GPUVET_GLSLANG=${GPUVET_GLSLANG}" "GPUVET_SPIRV_VAL=${GPUVET_SPIRV_VAL}")
gpuvet_add_script_test(shader_program_faults test_faults.py)
