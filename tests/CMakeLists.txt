find_package(cmocka CONFIG REQUIRED)
find_program(GPUVET_PYTHON python3 HINTS /usr/bin REQUIRED)

# What tests/support reads to find the programs under test.
set(test_environment
    "GPUVET_BUILD_DIR=${PROJECT_BINARY_DIR}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}"
    "PYTHONDONTWRITEBYTECODE=1")

# gpuvet_add_unit_test(NAME SOURCE...): a cmocka program that sees the library's internals.
function(gpuvet_add_unit_test name)
    add_executable(test_${name} ${ARGN})
    target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(test_${name} PRIVATE gpuvet_internal ${CMOCKA_LIBRARIES})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES LABELS unit TIMEOUT 600
                                            ENVIRONMENT "${test_environment}")
endfunction()

# These start first, so that none of them is left running alone at the end.
set(longest_tests diagnosis_benchmark faults_coverage faults_memory faults_real_models
                  harness_driver_bugs shader_devices shader_instruction_set)

# gpuvet_add_script_test(NAME FILE): a Python unittest file that drives the built command.
function(gpuvet_add_script_test name file)
    add_test(NAME ${name} COMMAND "${GPUVET_PYTHON}" "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    set_tests_properties(${name} PROPERTIES LABELS script TIMEOUT 900
                                            ENVIRONMENT "${test_environment}")
    if(name IN_LIST longest_tests)
        set_tests_properties(${name} PROPERTIES COST 100)
    endif()
endfunction()

# For tests that leave gpuvet half a second to save its reports, which a busy disk can exceed.
function(gpuvet_keep_off_the_disk)
    set_property(TEST ${ARGN} APPEND PROPERTY ENVIRONMENT TMPDIR=/dev/shm)
endfunction()

foreach(area sim os engine harness shader chip unit diagnosis sensors report cli faults library
             cluster setup android drivers)
    add_subdirectory(${area})
endforeach()
