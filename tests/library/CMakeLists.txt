# These see what an embedder sees: the public headers, and one of the two libraries.
foreach(kind static shared)
    add_executable(embedded_${kind} device.c main.c results.c runs.c sizes.c)
    target_compile_definitions(embedded_${kind} PRIVATE _POSIX_C_SOURCE=200809L)
    target_include_directories(embedded_${kind} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
    target_link_libraries(embedded_${kind} PRIVATE
        gpuvet::${kind} gpuvet_flags ${CMOCKA_LIBRARIES} pthread)
endforeach()

foreach(example hold vet)
    add_executable(${example} "${PROJECT_SOURCE_DIR}/examples/${example}.c")
    target_link_libraries(${example} PRIVATE gpuvet::shared gpuvet_flags)
endforeach()

# It reads saved reports, and needs no GPU.
add_executable(saved_reports saved_reports.c)
target_link_libraries(saved_reports PRIVATE gpuvet::shared gpuvet_flags)

gpuvet_add_script_test(library test_library.py)
gpuvet_add_script_test(library_accessors test_accessors.py)
gpuvet_add_script_test(library_examples test_examples.py)
if(GPUVET_INSTALL)
    gpuvet_add_script_test(library_package test_package.py)
endif()
