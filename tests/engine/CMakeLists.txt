foreach(unit model scripts select_devices selection sizing verdict)
    gpuvet_add_unit_test(engine_${unit} test_${unit}.c)
endforeach()
target_compile_definitions(test_engine_selection PRIVATE _POSIX_C_SOURCE=200809L)
gpuvet_add_unit_test(engine_sweeps test_sweeps.c rig.c)
gpuvet_add_unit_test(engine_stops test_stops.c rig.c)
gpuvet_add_unit_test(engine_commit_limit test_commit_limit.c rig.c)
target_link_options(test_engine_commit_limit PRIVATE LINKER:--wrap=gv_now,--wrap=gv_sleep
    LINKER:--wrap=gv_host_commit_bytes,--wrap=gv_host_free_bytes,--wrap=gv_gpu_heap)
gpuvet_add_script_test(engine_runs test_runs.py)

# Benchmarks: built with the tests so that they keep building.
add_executable(bench_channels "${PROJECT_SOURCE_DIR}/bench/channels.c")
target_link_libraries(bench_channels PRIVATE gpuvet_internal gpuvet_flags)
add_executable(bench_all_wrong "${PROJECT_SOURCE_DIR}/bench/all_wrong.c")
target_link_libraries(bench_all_wrong PRIVATE gpuvet_static gpuvet_flags)
set_target_properties(bench_all_wrong bench_channels
    PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
