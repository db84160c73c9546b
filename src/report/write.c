/* The public functions that write a run or a fleet, in any format. */
#include "base/sized.h"
#include "os/file.h"
#include "report/fleet/rank.h"
#include "report/html/render.h"
#include "report/json/render.h"
#include "report/junit/render.h"
#include "report/prometheus/render.h"
#include "report/text/render.h"

#include <string.h>

/* A format for a terminal has the first two functions, and any other the last two. */
static const struct format {
    void (*print_run)(const struct gv_printer *printer, const struct gpuvet_report *report);
    void (*print_fleet)(const struct gv_printer *printer, const struct gpuvet_fleet *fleet);
    void (*render_run)(struct gv_text *text, const struct gpuvet_report *report);
    void (*render_fleet)(struct gv_text *text, const struct gpuvet_fleet *fleet);
} formats[] = {
    [GPUVET_FORMAT_TEXT] = {gv_render_text, gv_render_fleet_text, NULL, NULL},
    [GPUVET_FORMAT_SUMMARY] = {gv_render_summary, gv_render_fleet_summary, NULL, NULL},
    [GPUVET_FORMAT_BRIEF] = {gv_render_brief, gv_render_fleet_brief, NULL, NULL},
    [GPUVET_FORMAT_JSON] = {NULL, NULL, gv_render_json, gv_render_fleet_json},
    [GPUVET_FORMAT_JUNIT] = {NULL, NULL, gv_render_junit, gv_render_fleet_junit},
    [GPUVET_FORMAT_PROMETHEUS] = {NULL, NULL, gv_render_prometheus, gv_render_fleet_prometheus},
    [GPUVET_FORMAT_HTML] = {NULL, NULL, gv_render_html, gv_render_fleet_html},
};

/* Copies and checks a caller's `output`. */
static gpuvet_status import_output(gpuvet_output *ours, const gpuvet_output *output,
                                   gpuvet_error *error)
{
    *ours = (gpuvet_output){.struct_size = sizeof *ours};
    if (!gv_import_sized(ours, sizeof *ours, output)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the output is NULL or has no struct_size");
    }
    if ((unsigned)ours->format >= GV_COUNT_OF(formats)) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is no format %d", (int)ours->format);
    }
    if (!ours->write && (!ours->path || !ours->path[0])) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "the output has neither a path nor a callback");
    }
    return GPUVET_OK;
}

/* Sends `text` where `output` says, and finishes it. */
static gpuvet_status deliver(struct gv_text *text, const gpuvet_output *output, gpuvet_error *error)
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
    gpuvet_status status = import_output(&ours, output, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gv_text text = {0};
    const struct format *format = &formats[ours.format];
    if (format->print_run) {
        format->print_run(&(struct gv_printer){&text, ours.color, ours.verbose}, report);
    } else {
        format->render_run(&text, report);
    }
    return deliver(&text, &ours, error);
}

gpuvet_status gpuvet_fleet_write(gpuvet_fleet *fleet, const gpuvet_output *output,
                                 gpuvet_error *error)
{
    if (!fleet) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is no fleet to write");
    }
    if (fleet->only_report) {
        return gpuvet_report_write(fleet->only_report, output, error);
    }
    gpuvet_output ours;
    gpuvet_status status = import_output(&ours, output, error);
    if (status != GPUVET_OK) {
        return status;
    }
    gv_fleet_rank(fleet);
    struct gv_text text = {.failed = fleet->out_of_memory};
    const struct format *format = &formats[ours.format];
    if (format->print_fleet) {
        format->print_fleet(&(struct gv_printer){&text, ours.color, ours.verbose}, fleet);
    } else {
        format->render_fleet(&text, fleet);
    }
    return deliver(&text, &ours, error);
}
