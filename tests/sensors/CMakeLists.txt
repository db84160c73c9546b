add_library(mock_nvml SHARED mock_nvml.c)
target_link_libraries(mock_nvml PRIVATE gpuvet_flags)
set_source_files_properties(mock_nvml.c PROPERTIES COMPILE_OPTIONS -Wno-missing-prototypes)
set_target_properties(mock_nvml PROPERTIES OUTPUT_NAME nvidia-ml SOVERSION 1
                                           C_VISIBILITY_PRESET default)

add_library(dxcore SHARED mock_dxcore.c)
target_link_libraries(dxcore PRIVATE gpuvet_flags)
set_source_files_properties(mock_dxcore.c PROPERTIES COMPILE_OPTIONS -Wno-missing-prototypes)
set_target_properties(dxcore PROPERTIES C_VISIBILITY_PRESET default)

add_library(slow_fsync MODULE slow_fsync.c)
target_link_libraries(slow_fsync PRIVATE gpuvet_flags)
set_target_properties(slow_fsync PROPERTIES C_VISIBILITY_PRESET default)

# Linked with the mock, so that loading NVML by name finds the mock on any machine.
gpuvet_add_unit_test(sensors_nvml test_nvml.c)
target_link_libraries(test_sensors_nvml PRIVATE mock_nvml)
gpuvet_add_unit_test(sensors_hwmon test_hwmon.c ../os/scratch.c)
gpuvet_add_unit_test(sensors_soc test_soc.c ../os/scratch.c)
foreach(target mock_nvml slow_fsync test_sensors_nvml test_sensors_hwmon test_sensors_soc)
    target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
endforeach()

gpuvet_add_script_test(sensors_runs test_runs.py)
gpuvet_add_script_test(sensors_card test_card.py)
gpuvet_keep_off_the_disk(sensors_card)
