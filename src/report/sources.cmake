target_sources(gpuvet_core PRIVATE
    report/device_summary.c
    report/audit.c
    report/printer.c
    report/describe.c
    report/fleet.c
    report/fleet_json.c
    report/fleet_rank.c
    report/fleet_rows.c
    report/fleet_text.c
    report/html_charts.c
    report/html_errors.c
    report/html_fleet.c
    report/html_page.c
    report/html_run.c
    report/html_tests.c
    report/json_builder.c
    report/json_fields.c
    report/json_read.c
    report/json_reader.c
    report/json_write.c
    report/junit.c
    report/run_log.c
    report/phrases.c
    report/prometheus.c
    report/read.c
    report/summary.c
    report/totals.c
    report/test_lines.c
    report/text.c
    report/write.c)

# The HTML report's style sheet, as the bytes of an array.
set(style_folder "${CMAKE_CURRENT_BINARY_DIR}/report-style")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/report.css)
file(READ "${CMAKE_CURRENT_LIST_DIR}/report.css" style_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," style_bytes "${style_bytes}")
file(CONFIGURE OUTPUT "${style_folder}/report_css.inc" CONTENT "${style_bytes}\n")
set_source_files_properties(report/html_page.c PROPERTIES INCLUDE_DIRECTORIES "${style_folder}")
