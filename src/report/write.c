#include "base/sized.h"
#include "os/file.h"
#include "report/render.h"

#include <string.h>

gpuvet_status gv_fail_safely(gpuvet_error *error, gpuvet_status status, const char *format, ...)
{
    struct gv_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    gv_text_vescapef(&message, GV_ESCAPE_TERMINAL, format, arguments);
    va_end(arguments);
    gv_fail(error, status, "%s", message.failed ? "out of memory" : gv_text_string(&message));
    gv_text_finish(&message);
    return status;
}

gpuvet_status gv_import_output(gpuvet_output *ours, const gpuvet_output *output,
                               gpuvet_error *error)
{
    *ours = (gpuvet_output){.struct_size = sizeof *ours};
    if (!gv_import_sized(ours, sizeof *ours, output)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the output is NULL or has no struct_size");
    }
    if ((unsigned)ours->format > GPUVET_FORMAT_HTML) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is no format %d", (int)ours->format);
    }
    if (!ours->write && (!ours->path || !ours->path[0])) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the output has neither a path nor a callback");
    }
    return GPUVET_OK;
}

gpuvet_status gv_deliver(struct gv_text *text, const gpuvet_output *output, gpuvet_error *error)
{
    gpuvet_status status = GPUVET_OK;
    if (text->failed) {
        status =
            gv_fail(error, GPUVET_ERROR_OUT_OF_MEMORY, "not enough memory to write the report");
    } else if (output->write) {
        if (!output->write(output->user, gv_text_string(text), text->count)) {
            status = gv_fail(error, GPUVET_ERROR_IO, "cannot write the report");
        }
    } else {
        int failure = gv_file_write(output->path, gv_text_string(text), text->count);
        if (failure) {
            status = gv_fail_safely(error, GPUVET_ERROR_IO, "cannot write %s: %s", output->path,
                                    strerror(failure));
        }
    }
    gv_text_finish(text);
    return status;
}

gpuvet_status gpuvet_report_write(const gpuvet_report *report, const gpuvet_output *output,
                                  gpuvet_error *error)
{
    if (!report) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is no report to write");
    }
    gpuvet_output ours;
    gpuvet_status status = gv_import_output(&ours, output, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gv_text text = {0};
    struct gv_printer printer = {&text, ours.color, ours.verbose};
    switch (ours.format) {
    case GPUVET_FORMAT_TEXT:
        gv_render_text(&printer, report);
        break;
    case GPUVET_FORMAT_SUMMARY:
        gv_render_summary(&printer, report);
        break;
    case GPUVET_FORMAT_BRIEF:
        gv_render_brief(&printer, report);
        break;
    case GPUVET_FORMAT_JSON:
        gv_render_json(&text, report);
        break;
    case GPUVET_FORMAT_JUNIT:
        gv_render_junit(&text, report);
        break;
    case GPUVET_FORMAT_PROMETHEUS:
        gv_render_prometheus(&text, report);
        break;
    case GPUVET_FORMAT_HTML:
        gv_render_html(&text, report);
        break;
    }
    return gv_deliver(&text, &ours, error);
}
