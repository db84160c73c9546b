#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/outputs.h"
#include "cli/process_signals.h"
#include "os/signals.h"

/* Writes and destroys the list, if there is one. Returns the exit status. */
static int conclude(struct gv_outputs *outputs, gpuvet_list *list, gpuvet_status called,
                    const gpuvet_error *error)
{
    struct gv_console *console = outputs->console;
    console->reader_may_leave = true;
    int status = GV_EXIT_PASS;
    gpuvet_format format = gv_text_format(outputs->request->verbosity, GPUVET_FORMAT_TEXT);
    if (list && !gv_outputs_finish(outputs, (struct gv_results){.list = list}, format)) {
        status = console->failure ? gv_exit_for_text(console->failure) : GV_EXIT_NOT_TESTED;
    }
    gpuvet_list_destroy(list);
    if (called != GPUVET_OK) {
        gv_console_error(console, "%s", error->message);
        int stop_signal = gv_signals_stop_signal();
        status = stop_signal ? GV_EXIT_SIGNAL + stop_signal : gv_exit_for_status(called);
    }
    return status;
}

int gv_command_list_tests(const struct gv_request *request, struct gv_console *console)
{
    if (!gv_prepare_output_paths(request, console)) {
        return GV_EXIT_USAGE;
    }
    gpuvet_list *list = NULL;
    gpuvet_error error;
    gpuvet_status called = gpuvet_list_of_tests(&request->options, &list, &error);
    return conclude(&(struct gv_outputs){.request = request, .console = console}, list, called,
                    &error);
}

static void on_log(void *user, gpuvet_log_level level, const char *line)
{
    const struct gv_outputs *outputs = user;
    if (level >= GPUVET_LOG_WARNING || outputs->request->verbosity == GV_VERBOSE) {
        gv_console_error(outputs->console, "%s", line);
    }
}

static gpuvet_cancel on_cancel(void *user)
{
    (void)user;
    return gv_process_signals_poll();
}

int gv_command_list_devices(const struct gv_request *request, struct gv_console *console,
                            double started)
{
    struct gv_outputs outputs = {.request = request, .console = console};
    gpuvet_options options = request->options;
    options.user = &outputs;
    options.log = on_log;
    options.cancel = on_cancel;
    if (!gv_process_signals_start(console, &options, started)) {
        return GV_EXIT_NOT_TESTED;
    }
    if (!gv_prepare_output_paths(request, console)) {
        return gv_process_signals_finish(console, GV_EXIT_USAGE, false);
    }
    gpuvet_list *list = NULL;
    gpuvet_error error;
    gpuvet_status called = gpuvet_list_of_devices(&options, &list, &error);
    int status = conclude(&outputs, list, called, &error);
    return gv_process_signals_finish(console, status, called == GPUVET_ERROR_DEVICE);
}
