/* The public functions that write a run, a fleet or a list, in any format. */
#include "report/write.h"

#include "base/sized.h"
#include "os/file.h"
#include "report/csv/render.h"
#include "report/fleet/rank.h"
#include "report/html/render.h"
#include "report/json/render.h"
#include "report/junit/render.h"
#include "report/prometheus/render.h"
#include "report/text/render.h"

#include <string.h>

#define NEEDS_ONE_RUN                                                                              \
    "wrong words and baselines can be written only from one readable report of a run"

/* A format for a terminal has the first three functions, and any other the last three, or
 * only that of a run. */
static const struct format {
    void (*print_run)(const struct gv_printer *printer, const struct gpuvet_report *report);
    void (*print_fleet)(const struct gv_printer *printer, const struct gpuvet_fleet *fleet);
    void (*print_list)(const struct gv_printer *printer, const struct gpuvet_list *list);
    void (*render_run)(struct gv_text *text, const struct gpuvet_report *report);
    void (*render_fleet)(struct gv_text *text, const struct gpuvet_fleet *fleet);
    void (*render_list)(struct gv_text *text, const struct gpuvet_list *list);
} formats[] = {
    [GPUVET_FORMAT_TEXT] = {.print_run = gv_render_text, gv_render_fleet_text, gv_render_list_text},
    [GPUVET_FORMAT_SUMMARY] = {.print_run = gv_render_summary,
                               gv_render_fleet_summary,
                               gv_render_list_text},
    [GPUVET_FORMAT_BRIEF] = {.print_run = gv_render_brief,
                             gv_render_fleet_brief,
                             gv_render_list_brief},
    [GPUVET_FORMAT_WARNINGS] = {.print_run = gv_render_warnings,
                                gv_render_fleet_warnings,
                                gv_render_list_warnings},
    [GPUVET_FORMAT_JSON] = {.render_run = gv_render_json,
                            gv_render_fleet_json,
                            gv_render_list_json},
    [GPUVET_FORMAT_JUNIT] = {.render_run = gv_render_junit,
                             gv_render_fleet_junit,
                             gv_render_list_junit},
    [GPUVET_FORMAT_PROMETHEUS] = {.render_run = gv_render_prometheus,
                                  gv_render_fleet_prometheus,
                                  gv_render_list_prometheus},
    [GPUVET_FORMAT_HTML] = {.render_run = gv_render_html,
                            gv_render_fleet_html,
                            gv_render_list_html},
    [GPUVET_FORMAT_ERRORS_CSV] = {.render_run = gv_render_errors_csv},
    [GPUVET_FORMAT_BASELINE] = {.render_run = gv_render_baseline},
};

gpuvet_status gv_import_output(gpuvet_output *ours, const gpuvet_output *output,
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
    const char *why_not = ours.format == GPUVET_FORMAT_BASELINE
                              ? gv_why_no_baseline(report, ours.write ? NULL : ours.path)
                              : NULL;
    if (why_not) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "%s", why_not);
    }
    struct gv_text text = {0};
    const struct format *format = &formats[ours.format];
    if (format->print_run) {
        format->print_run(&(struct gv_printer){&text, ours.color, ours.verbose}, report);
    } else {
        format->render_run(&text, report);
    }
    return gv_deliver(&text, &ours, error);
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
    gpuvet_status status = gv_import_output(&ours, output, error);
    if (status != GPUVET_OK) {
        return status;
    }
    const struct format *format = &formats[ours.format];
    if (!format->print_fleet && !format->render_fleet) {
        return gv_fail(error, GPUVET_ERROR_USAGE, NEEDS_ONE_RUN);
    }
    gv_fleet_rank(fleet);
    struct gv_text text = {.failed = fleet->out_of_memory};
    if (format->print_fleet) {
        format->print_fleet(&(struct gv_printer){&text, ours.color, ours.verbose}, fleet);
    } else {
        format->render_fleet(&text, fleet);
    }
    return gv_deliver(&text, &ours, error);
}

gpuvet_status gpuvet_list_write(const gpuvet_list *list, const gpuvet_output *output,
                                gpuvet_error *error)
{
    if (!list) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is no list to write");
    }
    gpuvet_output ours;
    gpuvet_status status = gv_import_output(&ours, output, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gv_text text = {0};
    const struct format *format = &formats[ours.format];
    if (!format->print_list && !format->render_list) {
        return gv_fail(error, GPUVET_ERROR_USAGE, NEEDS_ONE_RUN);
    }
    if (format->print_list) {
        format->print_list(&(struct gv_printer){&text, ours.color, ours.verbose}, list);
    } else {
        format->render_list(&text, list);
    }
    return gv_deliver(&text, &ours, error);
}
