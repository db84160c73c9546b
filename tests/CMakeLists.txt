find_package(cmocka CONFIG REQUIRED)
find_program(GPUVET_PYTHON python3 HINTS /usr/bin REQUIRED)

# What tests/support reads to find the programs under test.
set(test_environment
    "GPUVET_BUILD_DIR=${PROJECT_BINARY_DIR}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}"
    "PYTHONDONTWRITEBYTECODE=1")

# These are long, and so start first.
set(long_tests cluster_slurm diagnosis_benchmark diagnosis_retest faults_coverage faults_memory
    faults_real_models faults_video_memory shader_devices shader_instruction_set shader_lanes
    shader_other_devices unit_compute)

# These mostly wait: they use less than half a core.
set(waiting_tests cli_endings cli_restart cli_terminal cluster_slurm engine_runs faults_loss
    faults_several faults_user_reports harness_blame harness_driver_bugs sensors_runs)

# A core has two of CTest's slots, so that two tests that wait can share it.
function(gpuvet_schedule_test name cost)
    set_tests_properties(${name} PROPERTIES PROCESSORS 2 COST ${cost})
    if(name IN_LIST waiting_tests)
        set_tests_properties(${name} PROPERTIES PROCESSORS 1 COST 3)
    endif()
    if(name IN_LIST long_tests)
        set_tests_properties(${name} PROPERTIES COST 4)
    endif()
endfunction()

# gpuvet_add_unit_test(NAME SOURCE...): a cmocka program that sees the library's internals.
function(gpuvet_add_unit_test name)
    add_executable(test_${name} ${ARGN})
    target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(test_${name} PRIVATE gpuvet_internal ${CMOCKA_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 600
                                            ENVIRONMENT "${test_environment}")
    gpuvet_schedule_test(${name} 1)
endfunction()

# gpuvet_add_script_test(NAME FILE): a Python unittest file that drives the built command.
function(gpuvet_add_script_test name file)
    add_test(NAME ${name} COMMAND "${GPUVET_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    set_tests_properties(${name} PROPERTIES LABELS script TIMEOUT 900
                                            ENVIRONMENT "${test_environment}")
    gpuvet_schedule_test(${name} 2)
endfunction()

# For tests that leave gpuvet half a second to save its reports, which a busy disk can exceed.
function(gpuvet_keep_off_the_disk)
    set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT TMPDIR=/dev/shm)
endfunction()

foreach(area sim os engine harness shader chip unit diagnosis sensors report cli faults library
             cluster setup android drivers)
    add_subdirectory(${area})
endforeach()
