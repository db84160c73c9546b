foreach(unit model scripts select_devices selection sizing verdict)
    gpuvet_add_unit_test(engine_${unit} test_${unit}.c)
endforeach()
target_compile_definitions(test_engine_selection PRIVATE _POSIX_C_SOURCE=200809L)
gpuvet_add_unit_test(engine_sweeps test_sweeps.c rig.c)
gpuvet_add_unit_test(engine_commit_limit test_commit_limit.c rig.c)
target_link_options(test_engine_commit_limit PRIVATE LINKER:--wrap=gv_now,--wrap=gv_sleep
    LINKER:--wrap=gv_host_commit_bytes,--wrap=gv_host_free_bytes,--wrap=gv_gpu_heap)
gpuvet_add_script_test(engine_runs test_runs.py)

# A benchmark: built with the tests so that it keeps building, and never run by them.
add_executable(bench_all_wrong "${PROJECT_SOURCE_DIR}/bench/all_wrong.c")
target_link_libraries(bench_all_wrong PRIVATE gpuvet_static gpuvet_flags)
set_target_properties(bench_all_wrong PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
