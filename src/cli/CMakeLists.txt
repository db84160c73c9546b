# The license, as a C string.
set(license_file "${PROJECT_SOURCE_DIR}/LICENSE")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${license_file}")
file(READ "${license_file}" license)
string(REPLACE "\"" "\\\"" license "${license}")
string(REGEX REPLACE "\r?\n" "\\\\n" license "${license}")
file(CONFIGURE OUTPUT license.inc CONTENT "\"@license@\"\n" @ONLY)

# These keep the process's own state, so they are no part of the library.
if(WIN32)
    set(process_sources ../os/windows/restart.c ../os/windows/signals.c ../os/windows/terminal.c)
else()
    set(process_sources ../os/posix/restart.c ../os/posix/signals.c ../os/posix/terminal.c)
    set_source_files_properties(${process_sources} PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)
endif()

add_executable(gpuvet_command
    apply_option.c
    async_writer.c
    compare_command.c
    console.c
    display_line.c
    exit_status.c
    find_option.c
    help.c
    list_command.c
    main.c
    operands.c
    option_table.c
    output_paths.c
    outputs.c
    panel.c
    parser.c
    process_signals.c
    progress.c
    refusal.c
    report_command.c
    restart.c
    run_command.c
    subcommands.c
    values.c
    watchdog.c
    wrap.c
    ../base/glob_list.c
    ../os/crashed_threads.c
    ${process_sources})
target_include_directories(gpuvet_command PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(gpuvet_command PRIVATE gpuvet_static gpuvet_os gpuvet_flags m)
set_target_properties(gpuvet_command PROPERTIES
    OUTPUT_NAME gpuvet RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
