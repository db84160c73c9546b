add_library(report_sample OBJECT sample.c)
target_include_directories(report_sample PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(report_sample PUBLIC gpuvet_internal)
add_executable(report_print_sample print_sample.c)

# test_fuzz.py builds the fuzzer with Clang. This keeps it compiling, and in view of the linters.
add_library(report_fuzz_target OBJECT fuzz_reader.c)

foreach(name text run_log round_trip locale traits following word_list fleet_calls)
    gpuvet_add_unit_test(report_${name} test_${name}.c)
endforeach()
foreach(target report_print_sample report_fuzz_target test_report_round_trip test_report_locale
               test_report_word_list)
    target_link_libraries(${target} PRIVATE report_sample)
endforeach()

foreach(name reading fleet outliers history fleet_options several formats findings units spread
             schema prometheus browser fuzz no_test_names)
    gpuvet_add_script_test(report_${name} test_${name}.py)
endforeach()

add_test(NAME report_make_locale
         COMMAND localedef -i de_DE -f UTF-8 "${CMAKE_CURRENT_BINARY_DIR}/de_DE.UTF-8")
set_tests_properties(report_make_locale PROPERTIES FIXTURES_SETUP comma_locale)
set_tests_properties(report_locale PROPERTIES FIXTURES_REQUIRED comma_locale)
set_property(TEST report_locale APPEND PROPERTY ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")

set_tests_properties(report_make_locale report_locale report_prometheus report_browser report_fuzz
                     PROPERTIES LABELS ci-only)
