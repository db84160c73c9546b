target_sources(gpuvet_core PRIVATE
    report/audit.c
    report/common/card_sheet.c
    report/common/columns.c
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
    report/common/tuning.c
    report/common/unit_map.c
    report/csv/baseline.c
    report/csv/render.c
    report/html/card.c
    report/html/charts.c
    report/html/errors.c
    report/html/list.c
    report/html/matrix.c
    report/html/page.c
    report/html/run.c
    report/html/spread.c
    report/html/tests.c
    report/html/units.c
    report/json/builder.c
    report/json/fields.c
    report/json/list.c
    report/json/origin.c
    report/json/read_run.c
    report/json/reader.c
    report/json/run.c
    report/junit/render.c
    report/prometheus/render.c
    report/read.c
    report/text/list.c
    report/text/printer.c
    report/text/run.c
    report/text/several.c
    report/text/table.c
    report/text_file.c
    report/write.c)

# gpuvet_embed(FILE SOURCE): lets SOURCE include the bytes of a style sheet or a script as the
# elements of an array. For report.css it includes "report_css.inc".
function(gpuvet_embed file source)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/embedded")
    get_filename_component(name "${file}" NAME)
    string(MAKE_C_IDENTIFIER "${name}" name)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    file(READ "${CMAKE_CURRENT_SOURCE_DIR}/${file}" bytes HEX)
    string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
    file(CONFIGURE OUTPUT "${folder}/${name}.inc" CONTENT "${bytes}\n")
    set_source_files_properties("${source}" PROPERTIES INCLUDE_DIRECTORIES "${folder}")
endfunction()

gpuvet_embed(report/html/report.css report/html/page.c)
