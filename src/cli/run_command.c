#include "cli/commands.h"

#include "cli/exit_status.h"
#include "cli/outputs.h"
#include "cli/process_signals.h"
#include "cli/progress.h"
#include "cli/restart.h"
#include "os/signals.h"

#include <errno.h>

struct run {
    const struct gv_request *request;
    struct gv_console *console;
    struct gv_outputs outputs;
    struct gv_progress progress;
    double started;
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
    if (gpuvet_report_device_count(report) > 0) {
        gv_outputs_forget_old(&run->outputs);
    }
    gv_outputs_checkpoint(&run->outputs, report);
}

static void on_restart(void *user, const gpuvet_report *report, const void *state, size_t bytes)
{
    struct run *run = user;
    gv_process_signals_note_verdict(gpuvet_report_verdict(report));
    gv_restart_command(&run->outputs, run->started, report, state, bytes);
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

/* Until now, the words for a crash have named every device at work. */
static void name_only_faulty_devices(struct run *run, const gpuvet_report *report)
{
    for (size_t i = 0; i < run->progress.count; i++) {
        gpuvet_device_result device = {.struct_size = sizeof device};
        gpuvet_report_get_device(report, i, &device);
        if (device.verdict != GPUVET_VERDICT_DEVICE_ERROR &&
            device.verdict != GPUVET_VERDICT_FAIL && run->progress.count > 1) {
            run->progress.devices[i].activity[0] = '\0';
        }
    }
    gv_process_signals_note_progress(run->console, &run->progress);
}

/* For a run that has no report. */
static int fail(struct run *run, gpuvet_status called, const gpuvet_error *error)
{
    if (called == GPUVET_ERROR_USAGE) {
        gv_outputs_restore_old(&run->outputs);
    } else {
        gv_outputs_abandon(&run->outputs);
    }
    gv_console_end_async(run->console);
    gv_console_error(run->console, "%s", error->message);
    return gv_exit_for_status(called);
}

static int conclude(struct run *run, gpuvet_report *report)
{
    gpuvet_verdict verdict = gpuvet_report_verdict(report);
    gv_process_signals_note_verdict(verdict);
    run->outputs.finished_run = report;
    bool whole = gv_outputs_finish(&run->outputs, (struct gv_results){.report = report},
                                   gv_text_format(run->request->verbosity, GPUVET_FORMAT_SUMMARY));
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
    options.restart = on_restart;
    struct gv_command_state earlier = {.started = started};
    if (!gv_resume_command(&earlier, &options, &run.outputs)) {
        return GV_EXIT_NOT_TESTED;
    }
    run.started = earlier.started;

    gpuvet_error error;
    gpuvet_status called = gpuvet_check_options(&options, &error);
    if (called != GPUVET_OK) {
        return fail(&run, options.resume ? GPUVET_ERROR_FORMAT : called, &error);
    }
    if (!gv_process_signals_start(console, &options, run.started)) {
        gv_outputs_abandon(&run.outputs);
        return GV_EXIT_NOT_TESTED;
    }
    if (!gv_prepare_output_paths(request, console)) {
        return gv_process_signals_finish(console, GV_EXIT_USAGE, false);
    }
    if (options.resume) {
        gv_process_signals_note_verdict(earlier.verdict);
    } else if (options.devices) {
        gv_outputs_keep_old(&run.outputs);
    }
    gv_stay_awake();
    gv_console_begin_async(console);
    if (request->warning[0] && !options.resume) {
        gv_console_error(console, "warning: %s", request->warning);
    }

    gpuvet_report *report = NULL;
    called = gpuvet_run(&options, &report, &error);
    if (called == GPUVET_OK) {
        name_only_faulty_devices(&run, report);
    }
    gv_progress_finish(&run.progress);
    if (called != GPUVET_OK) {
        return gv_process_signals_finish(console, fail(&run, called, &error), run.cancelled);
    }
    int status = conclude(&run, report);
    bool stuck = run.cancelled || is_driver_stuck(report);
    gpuvet_report_destroy(report);
    return gv_process_signals_finish(console, status, stuck);
}
