#include "cli/watchdog.h"

#include "cli/exit_status.h"
#include "os/clock.h"
#include "os/signals.h"
#include "os/terminal.h"
#include "os/thread.h"

#include <math.h>
#include <string.h>

#define POLL_SECONDS 0.05
/* A stop takes under a second; the rest is for saving reports on a slow disk. */
#define STOP_GRACE_SECONDS 5.0

static struct {
    struct gv_lock *lock;
    double limit;
    int status;
    bool exiting;
} watchdog;

static void explain(void *unused)
{
    (void)unused;
    const char *text = gv_signals_stop_signal()
                           ? "\ngpuvet: could not stop cleanly; the output is unfinished\n"
                           : "\ngpuvet: the deadline has passed; the output is unfinished\n";
    gv_stream_write(GV_STDERR, text, strlen(text));
}

static void watch(void *unused)
{
    (void)unused;
    double stop_limit = (double)INFINITY;
    gv_lock_acquire(watchdog.lock);
    while (gv_now() < watchdog.limit && (watchdog.exiting || gv_now() < stop_limit)) {
        if (isinf(stop_limit) && gv_signals_stop_signal()) {
            stop_limit = gv_now() + STOP_GRACE_SECONDS;
        }
        gv_lock_wait(watchdog.lock, POLL_SECONDS);
    }
    if (watchdog.exiting) {
        gv_exit_at_once(watchdog.status);
    }
    /* On a thread of its own, since standard error may be what blocks. */
    struct gv_thread *printer = gv_thread_start(explain, NULL);
    if (printer) {
        gv_thread_abandon(printer);
        gv_sleep(2 * POLL_SECONDS);
    }
    gv_exit_at_once(gv_exit_worse(watchdog.status, GV_EXIT_NOT_TESTED));
}

bool gv_watchdog_start(double limit)
{
    watchdog.limit = limit;
    watchdog.lock = gv_lock_create();
    struct gv_thread *thread = watchdog.lock ? gv_thread_start(watch, NULL) : NULL;
    if (thread) {
        gv_thread_abandon(thread);
    }
    return thread != NULL;
}

void gv_watchdog_note_status(int status)
{
    gv_lock_acquire(watchdog.lock);
    watchdog.status = gv_exit_worse(watchdog.status, status);
    gv_lock_release(watchdog.lock);
}

void gv_watchdog_bound_exit(int status, double seconds)
{
    gv_lock_acquire(watchdog.lock);
    double limit = gv_now() + seconds;
    watchdog.limit = limit < watchdog.limit ? limit : watchdog.limit;
    watchdog.status = status;
    watchdog.exiting = true;
    gv_lock_release(watchdog.lock);
}
