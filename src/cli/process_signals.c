#include "cli/process_signals.h"

#include "cli/exit_status.h"
#include "cli/watchdog.h"
#include "os/clock.h"
#include "os/crashed_threads.h"
#include "os/signals.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define CRASH_GRACE_SECONDS 2.0
#define EXIT_HANDLER_SECONDS 3.0
/* Of a deadline, a twentieth is kept for the reports, within these bounds. */
#define MIN_WIND_DOWN_SECONDS 0.5
#define MAX_WIND_DOWN_SECONDS 1.0
/* A shorter deadline still gets this long to write its reports. */
#define MIN_LIMIT_SECONDS 1.0
/* The crash handler's timer would close the window on the verdict. */
#define HELD_CRASH_GRACE_SECONDS 86400.0

enum {
    WINDOW_CLOSED = 1
}; /* SIGHUP */

static int crash_status = GV_EXIT_DEVICE_ERROR;
static double crash_grace;
static char running_tests[900]; /* a line for each device that is at work */

static bool has_crashed(void *user, uint32_t thread)
{
    (void)user;
    return gv_has_thread_crashed(thread);
}

bool gv_process_signals_start(struct gv_console *console, gpuvet_options *options, double started)
{
    double limit = (double)INFINITY;
    if (options->deadline > 0) {
        limit = started + fmax(options->deadline, MIN_LIMIT_SECONDS);
        double wind_down =
            fmin(fmax(options->deadline / 20, MIN_WIND_DOWN_SECONDS), MAX_WIND_DOWN_SECONDS);
        double end = fmin(started + options->deadline, limit - wind_down);
        options->deadline = fmax(end - gv_now(), 1e-6);
    }
    options->has_crashed = has_crashed;
    crash_grace = console->hold_window ? HELD_CRASH_GRACE_SECONDS : CRASH_GRACE_SECONDS;
    gv_signals_set_crash_message("gpuvet: crashed while starting the Vulkan driver\n");
    gv_signals_catch_crashes(crash_grace, crash_status);
    gv_signals_catch_stop();
    if (!gv_watchdog_start(limit)) {
        gv_console_error(console, "cannot start a thread");
        return false;
    }
    return true;
}

gpuvet_cancel gv_process_signals_poll(void)
{
    if (gv_signals_crash()) {
        return GPUVET_CANCEL_DRIVER_CRASHED;
    }
    return gv_signals_stop_signal() ? GPUVET_CANCEL : GPUVET_CONTINUE;
}

void gv_process_signals_note_progress(const struct gv_console *console,
                                      const struct gv_progress *progress)
{
    running_tests[0] = '\0';
    for (size_t i = 0; i < progress->count; i++) {
        const struct gv_device_progress *device = &progress->devices[i];
        char line[320];
        snprintf(line, sizeof line, "gpuvet: %s (%s), during %s\n", device->label, device->name,
                 device->activity);
        size_t used = strlen(running_tests);
        if (device->activity[0] && used + strlen(line) < sizeof running_tests) {
            memcpy(running_tests + used, line, strlen(line) + 1);
        }
    }
    bool over_live_area = console->interactive && gv_terminal_columns(GV_STDERR) > 0;
    char words[1024];
    snprintf(words, sizeof words, "%sgpuvet: crashed, most likely inside the driver\n%s",
             over_live_area ? GV_ERASE_BELOW : "", running_tests);
    gv_signals_set_crash_message(words);
}

void gv_process_signals_note_verdict(gpuvet_verdict verdict)
{
    int status = gv_exit_for_verdict(verdict, gv_signals_stop_signal());
    gv_watchdog_note_status(status);
    if (gv_exit_worse(crash_status, status) != crash_status) {
        crash_status = status;
        gv_signals_catch_crashes(crash_grace, crash_status);
    }
}

int gv_process_signals_finish(struct gv_console *console, int status, bool driver_stuck)
{
    const char *crash = gv_signals_crash();
    if (crash) {
        gv_console_error(console, "a thread crashed (%s), most likely inside the driver", crash);
        gv_stream_write(GV_STDERR, running_tests, strlen(running_tests));
        status = gv_exit_worse(status, GV_EXIT_DEVICE_ERROR);
    }
    if (console->hold_window && gv_signals_stop_signal() != WINDOW_CLOSED) {
        gv_watchdog_bound_exit(status, (double)INFINITY);
        gv_console_print(console, GV_STYLE_PLAIN, "Press Enter to close this window.");
        gv_terminal_wait_for_enter();
    }
    if (crash || driver_stuck || gv_signals_stop_signal()) {
        gv_exit_at_once(status);
    }
    gv_signals_set_crash_message("gpuvet: crashed at exit, most likely inside the driver\n");
    gv_watchdog_bound_exit(status, EXIT_HANDLER_SECONDS);
    return status;
}
