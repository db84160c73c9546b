#include "run/supervisor.h"

#include "base/glob_list.h"
#include "os/clock.h"
#include <math.h>
#include <string.h>

#define TICK 0.05
#define PROGRESS_INTERVAL 0.1
#define CHECKPOINT_INTERVAL 3.0
/* If the search for devices hangs, an earlier run's report must not stand for this one. */
#define FIRST_CHECKPOINT 1.5
#define LOG_INTERVAL 5.0
#define SOAK_LOG_INTERVAL 60.0

/* A worker notices a hung submission itself. This much later, it counts as hung in the driver. */
#define HANG_GRACE 2.0
/* How long workers get to stop, and to clean up, once told to. */
#define STOP_GRACE 0.5
/* A tick that took longer was spent suspended, which is not the driver's doing. */
#define LONGEST_TICK 1.0

static void say(void *user, gpuvet_log_level level, const char *line)
{
    const gpuvet_options *options = user;
    if (options->log) {
        options->log(options->user, level, line);
    }
}

void gv_supervisor_init(struct gv_supervisor *supervisor, const gpuvet_options *options,
                        bool open_ended)
{
    double now = gv_now();
    *supervisor = (struct gv_supervisor){
        .options = *options,
        .settings = gv_settings_from(options, open_ended),
        .logger = {.say = say, .user = &supervisor->options},
        .started = now,
        .give_up_at = (double)INFINITY,
        .interval_at = now,
        .checkpoint_due = now + FIRST_CHECKPOINT,
    };
}

static void begin_halt(struct gv_supervisor *supervisor, enum gv_halt halt, double give_up_at)
{
    if (supervisor->halt == GV_HALT_NONE || halt == GV_HALT_CRASH) {
        supervisor->halt = halt;
    }
    supervisor->give_up_at = fmin(supervisor->give_up_at, give_up_at);
}

static void look_for_halt(struct gv_supervisor *supervisor)
{
    const gpuvet_options *options = &supervisor->options;
    gpuvet_cancel cancel = options->cancel ? options->cancel(options->user) : GPUVET_CONTINUE;
    double now = gv_now();
    double deadline = supervisor->started + options->deadline;
    if (cancel != GPUVET_CONTINUE) {
        bool crashed = cancel == GPUVET_CANCEL_DRIVER_CRASHED;
        begin_halt(supervisor, crashed ? GV_HALT_CRASH : GV_HALT_CANCEL, now + STOP_GRACE);
    }
    if (options->deadline > 0 && now >= deadline - fmin(STOP_GRACE, options->deadline / 4)) {
        begin_halt(supervisor, GV_HALT_DEADLINE, deadline);
    }
}

static void watch_worker(const struct gv_supervisor *supervisor, struct gv_worker *worker,
                         double tick)
{
    struct gv_silence silence = gv_worker_observe(worker, tick);
    if (supervisor->halt != GV_HALT_NONE) {
        gv_worker_stop(worker);
    }
    bool is_hung = silence.seconds > silence.allowed + HANG_GRACE;
    if (!is_hung && gv_now() < supervisor->give_up_at) {
        return;
    }
    /* After a crash, the workers of sound devices stop when they are told to. */
    if (supervisor->halt == GV_HALT_CRASH) {
        gv_worker_abandon(worker, GPUVET_CAUSE_LOST, GV_CRASH_REASON);
        return;
    }
    char what[GV_REASON_SIZE];
    GV_FORMAT(what, "the driver did not return from a call within %g s", silence.allowed);
    gv_worker_abandon(worker, is_hung ? GPUVET_CAUSE_HUNG : GPUVET_CAUSE_NONE, what);
}

static void show_progress(struct gv_supervisor *supervisor, struct gv_worker *const *workers,
                          size_t count, bool is_last)
{
    double now = gv_now();
    if (now - supervisor->progress_at < PROGRESS_INTERVAL && !is_last) {
        return;
    }
    supervisor->progress_at = now;
    const gpuvet_options *options = &supervisor->options;
    bool is_soak = options->profile && strcmp(options->profile, "soak") == 0;
    bool logs = (supervisor->settings.passes != 1 || supervisor->settings.open_ended) &&
                now - supervisor->interval_at >= (is_soak ? SOAK_LOG_INTERVAL : LOG_INTERVAL);
    supervisor->interval_at = logs ? now : supervisor->interval_at;
    for (size_t i = 0; i < count; i++) {
        struct gv_progress_view view;
        gv_worker_view_progress(workers[i], &view);
        view.progress.position = (uint32_t)i;
        view.progress.device_count = (uint32_t)count;
        if (logs && !view.progress.finished) {
            gv_log_interval(&supervisor->logger, &view.progress, now - supervisor->started);
        }
        if (options->progress) {
            options->progress(options->user, &view.progress);
        }
    }
}

static struct gv_worker *first_busy(struct gv_worker *const *workers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (gv_worker_is_busy(workers[i])) {
            return workers[i];
        }
    }
    return NULL;
}

void gv_supervise(struct gv_supervisor *supervisor, struct gv_worker *const *workers, size_t count,
                  gv_job *job, bool shows_progress)
{
    for (size_t i = 0; i < count && supervisor->halt != GV_HALT_CRASH; i++) {
        if (!gv_worker_is_abandoned(workers[i])) {
            gv_worker_start(workers[i], job);
        }
    }
    double before = gv_now();
    for (struct gv_worker *busy = first_busy(workers, count); busy;) {
        gv_worker_await(busy, TICK);
        look_for_halt(supervisor);
        double now = gv_now();
        bool wants_checkpoint = false;
        for (size_t i = 0; i < count; i++) {
            if (!gv_worker_await(workers[i], 0)) {
                watch_worker(supervisor, workers[i], fmin(now - before, LONGEST_TICK));
            }
            wants_checkpoint |= gv_worker_flush_log(workers[i], &supervisor->logger);
        }
        before = now;
        busy = first_busy(workers, count);
        if (shows_progress) {
            show_progress(supervisor, workers, count, !busy);
        }
        if (busy && supervisor->checkpoint && supervisor->halt == GV_HALT_NONE &&
            (wants_checkpoint || now >= supervisor->checkpoint_due)) {
            supervisor->checkpoint(supervisor->user);
            supervisor->checkpoint_due = gv_now() + CHECKPOINT_INTERVAL;
        }
    }
}
