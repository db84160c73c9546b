#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/outputs.h"

int gv_command_report(const struct gv_request *request, struct gv_console *console)
{
    struct gv_outputs outputs = {.request = request, .console = console};
    if (!gv_prepare_output_paths(request, console)) {
        return GV_EXIT_USAGE;
    }
    gpuvet_fleet *fleet = NULL;
    gpuvet_error error;
    gpuvet_status called = gpuvet_fleet_create(&fleet, &error);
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
    int status = gv_exit_for_verdict(gpuvet_fleet_verdict(fleet), 0);
    gpuvet_fleet_destroy(fleet);
    return whole ? status : gv_exit_worse(status, GV_EXIT_NOT_TESTED);
}
