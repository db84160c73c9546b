#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/outputs.h"

#include <stdlib.h>

static bool check_inputs(const struct gv_request *request, struct gv_console *console)
{
    for (size_t i = 0; i < request->operand_count; i++) {
        if (gv_path_kind(request->operands[i]) == GV_PATH_FOLDER) {
            gv_console_error(console,
                             "'%s' is a folder; name the reports to compare, or give the folder to "
                             "'gpuvet report'",
                             request->operands[i]);
            return false;
        }
    }
    return true;
}

/* Names each file that cannot be read. */
static bool read_reports(const struct gv_request *request, struct gv_console *console,
                         gpuvet_report **reports)
{
    bool has_all = true;
    for (size_t i = 0; i < request->operand_count; i++) {
        gpuvet_error error;
        if (gpuvet_report_read(request->operands[i], &reports[i], &error) != GPUVET_OK) {
            gv_console_error(console, "%s", error.message);
            has_all = false;
        }
    }
    return has_all;
}

static int compare(struct gv_outputs *outputs, gpuvet_report **reports)
{
    const struct gv_request *request = outputs->request;
    const gpuvet_comparison_options options = {
        .struct_size = sizeof options,
        .reports = (const gpuvet_report *const *)reports,
        .report_count = request->operand_count,
        .files = request->operands,
        .devices = request->devices,
        .strict = request->options.strict,
    };
    gpuvet_comparison *comparison = NULL;
    gpuvet_error error;
    gpuvet_status called = gpuvet_comparison_create(&options, &comparison, &error);
    if (called != GPUVET_OK) {
        gv_console_error(outputs->console, "%s", error.message);
        if (called != GPUVET_ERROR_USAGE) {
            gv_outputs_abandon(outputs);
        }
        return gv_exit_for_status(called);
    }
    outputs->console->reader_may_leave = true;
    bool whole = gv_outputs_finish(outputs, (struct gv_results){.comparison = comparison},
                                   gv_text_format(request->verbosity, GPUVET_FORMAT_TEXT));
    int status = gv_exit_for_verdict(gpuvet_comparison_verdict(comparison), 0);
    gpuvet_comparison_destroy(comparison);
    return whole ? status : gv_exit_worse(status, GV_EXIT_NOT_TESTED);
}

int gv_command_compare(const struct gv_request *request, struct gv_console *console)
{
    if (!check_inputs(request, console) || !gv_prepare_output_paths(request, console)) {
        return GV_EXIT_USAGE;
    }
    struct gv_outputs outputs = {.request = request, .console = console};
    gpuvet_report **reports = calloc(request->operand_count, sizeof(gpuvet_report *));
    if (!reports) {
        gv_console_error(console, "out of memory");
    }
    int status = GV_EXIT_NOT_TESTED;
    if (reports && read_reports(request, console, reports)) {
        status = compare(&outputs, reports);
    } else {
        gv_outputs_abandon(&outputs);
    }
    for (size_t i = 0; reports && i < request->operand_count; i++) {
        gpuvet_report_destroy(reports[i]);
    }
    free(reports);
    return status;
}
