target_sources(gpuvet_core PRIVATE
    report/audit.c
    report/common/comparison.c
    report/common/describe.c
    report/common/device_summary.c
    report/common/groups.c
    report/common/list_table.c
    report/common/phrases.c
    report/common/plain_verdict.c
    report/common/queries.c
    report/common/run_log.c
    report/common/scope.c
    report/common/shader_support.c
    report/common/totals.c
    report/common/unit_map.c
    report/csv/baseline.c
    report/csv/render.c
    report/fleet/fleet.c
    report/fleet/rank.c
    report/fleet/wording.c
    report/html/charts.c
    report/html/errors.c
    report/html/fleet.c
    report/html/list.c
    report/html/matrix.c
    report/html/page.c
    report/html/run.c
    report/html/spread.c
    report/html/tests.c
    report/html/units.c
    report/json/builder.c
    report/json/fields.c
    report/json/fleet.c
    report/json/list.c
    report/json/origin.c
    report/json/read_run.c
    report/json/reader.c
    report/json/run.c
    report/junit/render.c
    report/prometheus/render.c
    report/read.c
    report/read_fleet.c
    report/text/fleet.c
    report/text/list.c
    report/text/printer.c
    report/text/run.c
    report/text_file.c
    report/write.c)

# The HTML report's style sheet, as the bytes of an array.
set(style_folder "${CMAKE_CURRENT_BINARY_DIR}/report-style")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS report/html/report.css)
file(READ "${CMAKE_CURRENT_LIST_DIR}/html/report.css" style_bytes HEX)
string(REGEX REPLACE "(..)" "0x\\1," style_bytes "${style_bytes}")
file(CONFIGURE OUTPUT "${style_folder}/report_css.inc" CONTENT "${style_bytes}\n")
set_source_files_properties(report/html/page.c PROPERTIES INCLUDE_DIRECTORIES "${style_folder}")
