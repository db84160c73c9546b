#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/outputs.h"
#include "cli/process_signals.h"
#include "cli/progress.h"
#include "os/signals.h"

#include <errno.h>

struct run {
    const struct gv_request *request;
    struct gv_console *console;
    struct gv_outputs outputs;
    struct gv_progress progress;
    bool cancelled;
};

static void on_log(void *user, gpuvet_log_level level, const char *line)
{
    struct run *run = user;
    enum gv_verbosity needed = level == GPUVET_LOG_DETAIL ? GV_VERBOSE : GV_NORMAL;
    if (run->request->verbosity < needed) {
        return;
    }
    const char *style = level == GPUVET_LOG_WARNING ? GV_STYLE_YELLOW : GV_STYLE_PLAIN;
    gv_console_print(run->console, level == GPUVET_LOG_ERROR ? GV_STYLE_RED : style, "%s", line);
}

static void on_progress(void *user, const gpuvet_progress *update)
{
    struct run *run = user;
    struct gv_console *console = run->console;
    if (!gv_progress_update(&run->progress, update)) {
        return;
    }
    gv_process_signals_note_progress(console, &run->progress);
    struct gv_screen screen = {gv_terminal_columns(console->stream),
                               gv_terminal_rows(console->stream), console->color};
    if (console->interactive && screen.rows > 0 && run->request->verbosity != GV_QUIET) {
        char frame[GV_FRAME_SIZE];
        gv_progress_draw(&run->progress, screen, frame);
        gv_console_show_live(console, frame);
    }
}

static void on_checkpoint(void *user, const gpuvet_report *report)
{
    struct run *run = user;
    gv_process_signals_note_verdict(gpuvet_report_verdict(report));
    gv_outputs_checkpoint(&run->outputs, (struct gv_results){.report = report});
}

static gpuvet_cancel on_cancel(void *user)
{
    struct run *run = user;
    gpuvet_cancel answer = gv_process_signals_poll();
    /* With its reader gone and no report to write, the run is of use to nobody. */
    if (answer == GPUVET_CONTINUE && run->console->failure == EPIPE &&
        !gv_outputs_any(&run->outputs)) {
        answer = GPUVET_CANCEL;
    }
    run->cancelled |= answer != GPUVET_CONTINUE;
    return answer;
}

static bool leaves_driver_stuck(gpuvet_cause cause)
{
    return cause == GPUVET_CAUSE_HUNG || cause == GPUVET_CAUSE_DEADLINE;
}

static bool is_driver_stuck(const gpuvet_report *report)
{
    bool stuck = leaves_driver_stuck(gpuvet_report_cause(report));
    for (size_t i = 0; i < gpuvet_report_device_count(report); i++) {
        gpuvet_device_result device = {.struct_size = sizeof device};
        stuck |= gpuvet_report_get_device(report, i, &device) == GPUVET_OK &&
                 leaves_driver_stuck(device.cause);
    }
    return stuck;
}

static int conclude(struct run *run, gpuvet_report *report)
{
    gpuvet_verdict verdict = gpuvet_report_verdict(report);
    gv_process_signals_note_verdict(verdict);
    run->outputs.finished_run = report;
    bool quiet = run->request->verbosity == GV_QUIET;
    bool whole = gv_outputs_finish(&run->outputs, (struct gv_results){.report = report},
                                   quiet ? GPUVET_FORMAT_BRIEF : GPUVET_FORMAT_SUMMARY);
    int stop_signal = gv_signals_stop_signal();
    if (!stop_signal && run->console->failure == EPIPE) {
        stop_signal = GV_BROKEN_PIPE_SIGNAL;
    }
    int status = gv_exit_for_verdict(verdict, stop_signal);
    /* Text is lost as a matter of course when its pipe or terminal goes away. */
    bool stopped_by_loss = verdict == GPUVET_VERDICT_INTERRUPTED && run->console->failure;
    return whole || stopped_by_loss ? status : gv_exit_worse(status, GV_EXIT_NOT_TESTED);
}

int gv_command_run(const struct gv_request *request, struct gv_console *console, double started)
{
    struct run run = {
        .request = request,
        .console = console,
        .outputs = {.request = request, .console = console},
    };
    gpuvet_options options = request->options;
    options.user = &run;
    options.log = on_log;
    options.progress = on_progress;
    options.checkpoint = on_checkpoint;
    options.cancel = on_cancel;

    gpuvet_error error;
    gpuvet_status called = gpuvet_check_options(&options, &error);
    if (called != GPUVET_OK) {
        gv_console_error(console, "%s", error.message);
        return gv_exit_for_status(called);
    }
    if (!gv_process_signals_start(console, &options, started)) {
        return GV_EXIT_NOT_TESTED;
    }
    if (!gv_outputs_check(&run.outputs)) {
        return gv_process_signals_finish(console, GV_EXIT_USAGE, false);
    }
    gv_stay_awake();
    gv_console_begin_async(console);

    gpuvet_report *report = NULL;
    called = gpuvet_run(&options, &report, &error);
    gv_progress_finish(&run.progress);
    if (called != GPUVET_OK) {
        gv_console_end_async(console);
        gv_console_error(console, "%s", error.message);
        return gv_process_signals_finish(console, gv_exit_for_status(called), run.cancelled);
    }
    int status = conclude(&run, report);
    bool stuck = run.cancelled || is_driver_stuck(report);
    gpuvet_report_destroy(report);
    return gv_process_signals_finish(console, status, stuck);
}
