set(cli "${PROJECT_SOURCE_DIR}/src/cli")
set(terminal "${PROJECT_SOURCE_DIR}/src/os/posix/terminal.c")
set_source_files_properties("${terminal}" PROPERTIES COMPILE_DEFINITIONS _GNU_SOURCE)

gpuvet_add_unit_test(cli_values test_values.c "${cli}/values.c")
gpuvet_add_unit_test(cli_display test_display.c "${cli}/console.c" "${cli}/progress.c"
                     "${cli}/display_line.c" "${cli}/panel.c"
                     "${cli}/async_writer.c" "${cli}/wrap.c" "${terminal}")

foreach(topic arguments baseline compare endings lists manual outputs repair restart selection
              stale terminal)
    gpuvet_add_script_test(cli_${topic} test_${topic}.py)
endforeach()
gpuvet_keep_off_the_disk(cli_endings cli_restart)
