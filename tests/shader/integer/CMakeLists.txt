find_library(GPUVET_GMP gmp REQUIRED)
foreach(part functions conversions)
    gpuvet_add_unit_test(shader_integer_${part} test_${part}.c cases.c)
    target_link_libraries(test_shader_integer_${part} PRIVATE ${GPUVET_MPFR} ${GPUVET_GMP})
endforeach()

gpuvet_add_script_test(shader_integer_faults test_faults.py)
