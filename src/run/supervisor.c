#include "run/supervisor.h"

#include "base/glob_list.h"
#include "os/clock.h"
#include "run/choice.h"
#include "run/jobs.h"
#include "run/progress.h"

#include <math.h>
#include <stdlib.h>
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

/* Records why the worker, which can no longer do so, ended. */
static void blame(struct gv_worker *worker, gpuvet_cause cause, const char *what)
{
    struct gv_device_result *result = gv_worker_lock(worker);
    const char *activity = worker->job == gv_job_close ? "clean-up" : result->running_test;
    char reason[sizeof result->outcome.reason];
    GV_FORMAT(reason, "%s, during %s", what, activity[0] ? activity : "clean-up");
    gv_outcome_worsen(&result->outcome, cause, reason);
    for (size_t i = 0; worker->job != gv_job_close && i < result->test_count; i++) {
        struct gv_test_result *test = &result->tests[i];
        struct gv_term running = {activity, strlen(activity)};
        bool unfinished = test->status == GPUVET_TEST_NOT_RUN || strcmp(activity, test->name) == 0;
        if (unfinished && gv_glob_matches(running, test->name)) {
            gv_test_raise(test, GPUVET_TEST_ERROR, what);
        }
    }
    worker->has_news = true;
    gv_worker_unlock(worker);
}

static void watch_worker(const struct gv_supervisor *supervisor, struct gv_worker *worker,
                         double tick)
{
    unsigned beats = atomic_load(&worker->watch.beats);
    worker->seen.silence = beats == worker->seen.beats ? worker->seen.silence + tick : 0;
    worker->seen.beats = beats;
    const struct gv_settings *settings = &supervisor->settings;
    bool is_slow_call = atomic_load(&worker->watch.slow_calls) > 0;
    double allowed = is_slow_call ? settings->slow_call_timeout : settings->hang_timeout;
    if (supervisor->halt != GV_HALT_NONE) {
        atomic_store(&worker->watch.stop, true);
    }
    bool is_hung = worker->seen.silence > allowed + HANG_GRACE;
    if ((!is_hung && gv_now() < supervisor->give_up_at) || !gv_worker_abandon(worker)) {
        return;
    }
    /* After a crash, the workers of sound devices stop when they are told to. */
    if (supervisor->halt == GV_HALT_CRASH) {
        blame(worker, GPUVET_CAUSE_LOST, GV_CRASH_REASON);
    } else if (is_hung) {
        char what[GV_REASON_SIZE];
        GV_FORMAT(what, "the driver did not return from a call within %g s", allowed);
        blame(worker, GPUVET_CAUSE_HUNG, what);
    }
    worker->seen.in_doubt = !is_slow_call;
}

/* Passes on the worker's lines, and returns whether it has news worth saving. */
static bool hear(struct gv_supervisor *supervisor, struct gv_worker *worker)
{
    for (struct gv_line *line = gv_worker_take_lines(worker); line;) {
        struct gv_line *next = line->next;
        say(&supervisor->options, line->level, line->text);
        free(line);
        line = next;
    }
    gv_worker_lock(worker);
    bool has_news = worker->has_news;
    worker->has_news = false;
    gv_worker_unlock(worker);
    return has_news;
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
        gv_view_progress(workers[i], &view);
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
        if (workers[i]->thread) {
            return workers[i];
        }
    }
    return NULL;
}

void gv_supervise(struct gv_supervisor *supervisor, struct gv_worker *const *workers, size_t count,
                  gv_job *job, bool shows_progress)
{
    for (size_t i = 0; i < count && supervisor->halt != GV_HALT_CRASH; i++) {
        if (!workers[i]->abandoned) {
            gv_worker_start(workers[i], job);
        }
    }
    double before = gv_now();
    for (struct gv_worker *busy = first_busy(workers, count); busy;) {
        gv_worker_await(busy, TICK);
        look_for_halt(supervisor);
        double now = gv_now();
        bool has_news = false;
        for (size_t i = 0; i < count; i++) {
            if (!gv_worker_await(workers[i], 0)) {
                gv_observe_worker(workers[i]);
                watch_worker(supervisor, workers[i], fmin(now - before, LONGEST_TICK));
            }
            has_news |= hear(supervisor, workers[i]);
        }
        before = now;
        busy = first_busy(workers, count);
        if (shows_progress) {
            show_progress(supervisor, workers, count, !busy);
        }
        if (busy && supervisor->checkpoint && supervisor->halt == GV_HALT_NONE &&
            (has_news || now >= supervisor->checkpoint_due)) {
            supervisor->checkpoint(supervisor->user);
            supervisor->checkpoint_due = gv_now() + CHECKPOINT_INTERVAL;
        }
    }
}

struct gv_worker *gv_discover(struct gv_supervisor *supervisor, const struct gv_adapter **adapters,
                              size_t *count)
{
    *adapters = NULL;
    *count = 0;
    struct gv_worker *worker = gv_worker_create();
    if (!worker || !gv_worker_reset(worker, &supervisor->settings, supervisor->started)) {
        gv_worker_release(worker);
        return NULL;
    }
    gv_supervise(supervisor, &worker, 1, gv_job_discover, false);
    if (!worker->abandoned && worker->instance) {
        *adapters = gv_instance_adapters(worker->instance, count);
    }
    return worker;
}

struct gv_worker *gv_worker_for(struct gv_worker *discovery, size_t index)
{
    struct gv_worker *worker = gv_worker_create();
    if (worker) {
        size_t count = 0;
        const struct gv_adapter *adapters = gv_instance_adapters(discovery->instance, &count);
        worker->adapter = adapters[index];
        worker->instance = gv_instance_retain(discovery->instance);
        gv_pin_device(adapters, count, index, worker->pin, sizeof worker->pin);
    }
    return worker;
}

struct gv_outcome gv_worker_outcome(struct gv_worker *worker)
{
    struct gv_outcome outcome = gv_worker_lock(worker)->outcome;
    gv_worker_unlock(worker);
    return outcome;
}
