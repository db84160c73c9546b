#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/outputs.h"

int gv_command_report(const struct gv_request *request, struct gv_console *console)
{
    struct gv_outputs outputs = {.request = request, .console = console};
    bool lists_errors = request->paths[GV_FILE_ERRORS] != NULL;
    if ((lists_errors || request->paths[GV_FILE_BASELINE]) &&
        (request->operand_count > 1 || gv_path_kind(request->operands[0]) == GV_PATH_FOLDER)) {
        gv_console_error(console, "%s takes one saved report, not several or a folder",
                         lists_errors ? "--errors" : "--save-baseline");
        return GV_EXIT_USAGE;
    }
    if (!gv_prepare_output_paths(request, console)) {
        return GV_EXIT_USAGE;
    }
    gpuvet_fleet *fleet = NULL;
    gpuvet_error error;
    const gpuvet_fleet_options options = {
        .struct_size = sizeof options,
        .strict = request->options.strict,
        .devices = request->devices,
    };
    gpuvet_status called = gpuvet_fleet_create_with(&options, &fleet, &error);
    for (size_t i = 0; i < request->operand_count && called == GPUVET_OK; i++) {
        called = gpuvet_fleet_add(fleet, request->operands[i], &error);
    }
    if (called != GPUVET_OK) {
        gv_console_error(console, "%s", error.message);
        gpuvet_fleet_destroy(fleet);
        gv_outputs_abandon(&outputs);
        return gv_exit_for_status(called);
    }
    console->reader_may_leave = true;
    bool whole = gv_outputs_finish(&outputs, (struct gv_results){.fleet = fleet},
                                   gv_text_format(request->verbosity, GPUVET_FORMAT_TEXT));
    if (lists_errors && whole && request->verbosity != GV_QUIET) {
        gv_console_print(console, GV_STYLE_PLAIN,
                         "Note: --errors lists only what a saved report holds, which is at most "
                         "64 wrong words of each test.");
    }
    int status = gv_exit_for_verdict(gpuvet_fleet_verdict(fleet), 0);
    gpuvet_fleet_destroy(fleet);
    return whole ? status : gv_exit_worse(status, GV_EXIT_NOT_TESTED);
}
