foreach(unit compute device link memory stops units)
    gpuvet_add_unit_test(diagnosis_${unit} test_${unit}.c made_up.c)
endforeach()
gpuvet_add_script_test(diagnosis_benchmark test_benchmark.py)
