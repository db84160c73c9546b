#include "run/supervisor.h"

#include "base/glob_list.h"
#include "os/clock.h"
#include "run/recovery.h"

#include <math.h>
#include <string.h>

#define TICK 0.05
#define PROGRESS_INTERVAL 0.1
#define CHECKPOINT_INTERVAL 3.0
#define LOG_INTERVAL 5.0
#define SOAK_LOG_INTERVAL 60.0
#define FOLLOWING_LOG_INTERVAL 1.0

/* A worker notices a hung submission itself. This much later, it counts as hung in the driver. */
#define HANG_GRACE 2.0
/* How long workers get to stop, and to clean up, once told to. */
#define STOP_GRACE 0.5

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
        .checkpoint_due = now + CHECKPOINT_INTERVAL,
    };
}

static void begin_halt(struct gv_supervisor *supervisor, enum gv_halt halt, double give_up_at)
{
    if (supervisor->halt == GV_HALT_NONE || supervisor->halt == GV_HALT_RESTART ||
        halt == GV_HALT_CRASH) {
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

/* Says how, in `what`. */
static bool has_hung(const struct gv_supervisor *supervisor, struct gv_silence silence,
                     char what[GV_REASON_SIZE])
{
    const struct gv_settings *settings = &supervisor->settings;
    bool is_quick = silence.call == GV_CALL_QUICK;
    double allowed = is_quick ? settings->hang_timeout : settings->slow_call_timeout;
    if (silence.seconds > allowed + HANG_GRACE) {
        gv_format(what, GV_REASON_SIZE, "the driver did not return from a call within %g s",
                  allowed);
        return true;
    }
    allowed = is_quick && !silence.is_closing ? settings->hang_timeout_at_deadline
                                              : settings->set_up_timeout_at_deadline;
    if (supervisor->halt == GV_HALT_DEADLINE && gv_now() >= supervisor->give_up_at &&
        silence.call != GV_CALL_COMPILE && silence.seconds >= allowed) {
        gv_format(what, GV_REASON_SIZE,
                  "the device or its driver hung: no answer in the %s before the deadline",
                  gv_duration(silence.seconds).text);
        return true;
    }
    return false;
}

static void watch_worker(const struct gv_supervisor *supervisor, struct gv_worker *worker)
{
    gv_worker_observe(worker);
    if (supervisor->halt != GV_HALT_NONE) {
        gv_worker_stop(worker);
    }
    char what[GV_REASON_SIZE];
    if (has_hung(supervisor, gv_worker_silence(worker), what)) {
        gv_worker_abandon(worker, GPUVET_CAUSE_HUNG, what, GV_NO_THREAD);
    }
}

/* A crash on a thread of the driver's own leaves its device stuck where it should be quick. If
 * that is true of several, nothing tells which it was. */
static const struct gv_worker *find_only_stuck(struct gv_worker *const *workers, size_t count)
{
    const struct gv_worker *stuck = NULL;
    size_t stuck_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct gv_silence silence = gv_worker_silence(workers[i]);
        if (gv_worker_is_busy(workers[i]) &&
            (count == 1 || (silence.call == GV_CALL_QUICK && silence.seconds >= STOP_GRACE / 2))) {
            stuck = workers[i];
            stuck_count++;
        }
    }
    return stuck_count == 1 ? stuck : NULL;
}

/* Abandons the workers that have not stopped. Only those that a crash struck are blamed. */
static void give_up(struct gv_supervisor *supervisor, struct gv_worker *const *workers,
                    size_t count)
{
    bool is_unexplained = supervisor->halt == GV_HALT_CRASH;
    for (size_t i = 0; i < count && supervisor->halt == GV_HALT_CRASH; i++) {
        unsigned threads = gv_worker_crashed_threads(workers[i], &supervisor->options);
        if (gv_worker_is_busy(workers[i]) && threads) {
            gv_worker_abandon(workers[i], GPUVET_CAUSE_LOST, GV_CRASH_REASON, threads);
            is_unexplained = false;
        }
    }
    const struct gv_worker *struck = is_unexplained ? find_only_stuck(workers, count) : NULL;
    supervisor->has_unplaced_crash |= is_unexplained && !struck;
    for (size_t i = 0; i < count; i++) {
        if (gv_worker_is_busy(workers[i])) {
            gv_worker_abandon(workers[i],
                              workers[i] == struck ? GPUVET_CAUSE_LOST : GPUVET_CAUSE_NONE,
                              GV_CRASH_REASON, GV_NO_THREAD);
        }
    }
}

static double log_interval(const gpuvet_options *options)
{
    if (options->follow_errors) {
        return FOLLOWING_LOG_INTERVAL;
    }
    bool is_soak = options->profile && strcmp(options->profile, "soak") == 0;
    return is_soak ? SOAK_LOG_INTERVAL : LOG_INTERVAL;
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
    bool logs = (supervisor->settings.passes != 1 || supervisor->settings.open_ended) &&
                now - supervisor->interval_at >= log_interval(options);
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

/* The other devices stop, and go on in the fresh process too. */
static void look_for_restart(struct gv_supervisor *supervisor, struct gv_worker *const *workers,
                             size_t count)
{
    for (size_t i = 0; i < count && supervisor->halt == GV_HALT_NONE; i++) {
        if (!gv_worker_is_busy(workers[i]) && gv_wants_restart(workers[i])) {
            begin_halt(supervisor, GV_HALT_RESTART, gv_now() + STOP_GRACE);
        }
    }
}

void gv_supervise(struct gv_supervisor *supervisor, struct gv_worker *const *workers, size_t count,
                  gv_job *job, bool shows_progress)
{
    for (size_t i = 0; i < count && supervisor->halt != GV_HALT_CRASH; i++) {
        if (!gv_worker_is_abandoned(workers[i])) {
            gv_worker_start(workers[i], job);
        }
    }
    for (struct gv_worker *busy = first_busy(workers, count); busy;) {
        gv_worker_await(busy, TICK);
        look_for_halt(supervisor);
        double now = gv_now();
        for (size_t i = 0; i < count; i++) {
            if (!gv_worker_await(workers[i], 0)) {
                watch_worker(supervisor, workers[i]);
            }
        }
        if (now >= supervisor->give_up_at) {
            give_up(supervisor, workers, count);
        }
        bool wants_checkpoint = false;
        for (size_t i = 0; i < count; i++) {
            wants_checkpoint |= gv_worker_flush_log(workers[i], &supervisor->logger);
        }
        busy = first_busy(workers, count);
        if (busy && job == gv_job_test) {
            look_for_restart(supervisor, workers, count);
        }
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
