gpuvet_add_unit_test(diagnosis_memory test_memory.c made_up.c)
gpuvet_add_unit_test(diagnosis_device test_device.c made_up.c)
gpuvet_add_unit_test(diagnosis_units test_units.c made_up.c)
gpuvet_add_script_test(diagnosis_benchmark test_benchmark.py)
