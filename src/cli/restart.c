#include "cli/restart.h"

#include "cli/exit_status.h"
#include "cli/watchdog.h"
#include "os/crashed_threads.h"
#include "os/restart.h"
#include "os/signals.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* It lasts as long as the process. */
static char *received;

bool gv_resume_command(struct gv_command_state *state, gpuvet_options *options,
                       struct gv_outputs *outputs)
{
    struct gv_console *console = outputs->console;
    size_t bytes = 0;
    int failure = gv_restart_take_state(&received, &bytes);
    if (failure || (received && bytes < sizeof *state)) {
        gv_console_error(console, "cannot read the run that " GV_RESTART_VARIABLE " names: %s",
                         strerror(failure ? failure : EINVAL));
        return false;
    }
    if (!received) {
        return true;
    }
    memcpy(state, received, sizeof *state);
    options->resume = received + sizeof *state;
    options->resume_bytes = bytes - sizeof *state;
    gv_console_init(console, state->text_stream);
    console->failure = state->text_failure;
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        outputs->files[i].failure_is_known = state->failure_is_known[i];
        outputs->files[i].holds_checkpoint = !state->failure_is_known[i];
    }
    outputs->saved_words = UINT64_MAX;
    return true;
}

void gv_restart_command(struct gv_outputs *outputs, double started, const gpuvet_report *report,
                        const void *run_state, size_t bytes)
{
    struct gv_console *console = outputs->console;
    if (gv_signals_stop_signal()) {
        return;
    }
    gv_keep_crashed_threads_halted();
    gv_outputs_checkpoint(outputs, report);
    gv_console_end_async(console);

    struct gv_command_state state = {
        .started = started,
        .verdict = gpuvet_report_verdict(report),
        .text_failure = console->failure,
        .text_stream = console->stream,
    };
    for (size_t i = 0; i < GV_FILE_COUNT; i++) {
        state.failure_is_known[i] = outputs->files[i].failure_is_known;
    }
    char *both = malloc(sizeof state + bytes);
    int failure = ENOMEM;
    if (both) {
        memcpy(both, &state, sizeof state);
        memcpy(both + sizeof state, run_state, bytes);
        /* Where this process stays to wait, the fresh one's watchdog does the talking. */
        int status = gv_exit_worse(gv_exit_for_verdict(state.verdict, 0), GV_EXIT_DEVICE_ERROR);
        gv_watchdog_bound_exit(status, (double)INFINITY);
        failure = gv_restart(outputs->request->options.command, both, sizeof state + bytes, status);
    }
    free(both);
    if (failure != EINTR) {
        gv_console_error(console, "cannot go on in a fresh process: %s", strerror(failure));
    }
}
