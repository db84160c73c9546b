#include "run/worker.h"

#include "run/replay.h"
#include "suites/memory/sweeper.h"

#include <stdlib.h>
#include <string.h>

/* If the caller's log is stuck, memory must not grow for ever. Reports still hold everything. */
enum {
    MAX_WAITING_LINES = 16384
};

static void queue_line(void *user, gpuvet_log_level level, const char *text)
{
    struct gv_worker *worker = user;
    size_t size = strlen(text) + 1;
    struct gv_line *line =
        worker->line_count < MAX_WAITING_LINES ? malloc(sizeof *line + size) : NULL;
    if (line) {
        line->next = NULL;
        line->level = level;
        memcpy(line->text, text, size);
        *worker->lines_end = line;
        worker->lines_end = &line->next;
        worker->line_count++;
    }
}

static void announce_failure(void *user, size_t test)
{
    struct gv_worker *worker = user;
    const struct gv_device_result *result = &worker->collector.result;
    gv_log_first_error(&worker->logger, result, test);
    if (gv_device_error_count(result) == gv_test_error_count(&result->tests[test])) {
        worker->has_news = true;
    }
    if (worker->settings.stop_on_error) {
        atomic_store(&worker->watch.stop, true);
    }
}

static void destroy(struct gv_worker *worker)
{
    for (struct gv_line *line = worker->lines; line;) {
        struct gv_line *next = line->next;
        free(line);
        line = next;
    }
    gv_plan_finish(&worker->plan);
    gv_device_result_finish(&worker->collector.result);
    gv_lock_destroy(worker->collector.lock);
    free(worker);
}

struct gv_worker *gv_worker_create(void)
{
    struct gv_worker *worker = calloc(1, sizeof *worker);
    if (!worker) {
        return NULL;
    }
    worker->references = 1;
    worker->lines_end = &worker->lines;
    worker->logger = (struct gv_logger){.say = queue_line, .user = worker};
    worker->collector.test_failed = announce_failure;
    worker->collector.user = worker;
    worker->collector.lock = gv_lock_create();
    if (!worker->collector.lock) {
        destroy(worker);
        return NULL;
    }
    return worker;
}

void gv_worker_release(struct gv_worker *worker)
{
    if (!worker) {
        return;
    }
    gv_worker_lock(worker);
    bool is_last = --worker->references == 0;
    gv_worker_unlock(worker);
    if (is_last) {
        destroy(worker);
    }
}

bool gv_worker_reset(struct gv_worker *worker, const struct gv_settings *settings, double started)
{
    struct gv_device_result *result = &worker->collector.result;
    gv_device_result_finish(result);
    if (!gv_device_result_init(result)) {
        return false;
    }
    result->identity = worker->adapter.identity;
    result->tests = calloc(worker->plan.test_count + 1, sizeof *result->tests);
    if (!result->tests) {
        return false;
    }
    for (size_t i = 0; i < worker->plan.entry_count; i++) {
        const struct gv_plan_entry *entry = &worker->plan.entries[i];
        for (uint32_t j = 0; j < entry->count; j++) {
            struct gv_test_result *test = &result->tests[result->test_count++];
            gv_test_name(entry->suite, worker->plan.members[entry->first_test + j], test->name);
            test->kind = entry->suite->kind;
        }
    }
    worker->settings = *settings;
    worker->collector.started = started;
    worker->schedule = (struct gv_schedule){0};
    worker->seen = (struct gv_observations){0};
    worker->finished = false;
    worker->watch.hang_timeout = settings->hang_timeout;
    worker->watch.slow_call_timeout = settings->slow_call_timeout;
    atomic_store(&worker->watch.stop, false);
    return gv_set_replay_base(result, worker->pin, settings);
}

void gv_job_close(struct gv_worker *worker)
{
    gv_sweeper_destroy(worker->sweeper);
    gv_region_finish(&worker->region);
    gv_gpu_destroy(worker->gpu);
    gv_instance_release(worker->instance);
    worker->sweeper = NULL;
    worker->gpu = NULL;
    worker->instance = NULL;
}

static void run_worker(void *argument)
{
    struct gv_worker *worker = argument;
    worker->job(worker);
    gv_worker_lock(worker);
    bool abandoned = worker->abandoned;
    worker->job_done = true;
    gv_lock_wake_all(worker->collector.lock);
    gv_worker_unlock(worker);
    if (abandoned) {
        gv_job_close(worker);
        gv_worker_release(worker);
    }
}

bool gv_worker_start(struct gv_worker *worker, gv_job *job)
{
    worker->job = job;
    worker->job_done = false;
    worker->seen.silence = 0;
    worker->thread = gv_thread_start(run_worker, worker);
    if (!worker->thread) {
        gv_outcome_worsen(&worker->collector.result.outcome, GPUVET_CAUSE_OUT_OF_MEMORY,
                          "the host cannot start another thread");
    }
    return worker->thread != NULL;
}

bool gv_worker_await(struct gv_worker *worker, double seconds)
{
    if (!worker->thread) {
        return true;
    }
    gv_worker_lock(worker);
    if (!worker->job_done && seconds > 0) {
        gv_lock_wait(worker->collector.lock, seconds);
    }
    bool done = worker->job_done;
    gv_worker_unlock(worker);
    if (done) {
        gv_thread_join(worker->thread);
        worker->thread = NULL;
    }
    return done;
}

bool gv_worker_abandon(struct gv_worker *worker)
{
    atomic_store(&worker->watch.stop, true);
    gv_worker_lock(worker);
    bool abandoned = !worker->job_done;
    worker->abandoned = abandoned;
    worker->references += abandoned;
    gv_worker_unlock(worker);
    if (abandoned) {
        gv_thread_abandon(worker->thread);
    } else {
        gv_thread_join(worker->thread);
    }
    worker->thread = NULL;
    return abandoned;
}

struct gv_line *gv_worker_take_lines(struct gv_worker *worker)
{
    gv_worker_lock(worker);
    struct gv_line *lines = worker->lines;
    worker->lines = NULL;
    worker->lines_end = &worker->lines;
    worker->line_count = 0;
    gv_worker_unlock(worker);
    return lines;
}

void gv_worker_warn(struct gv_worker *worker, const char *text)
{
    if (gv_warnings_add(&worker->collector.result.warnings, text)) {
        gv_log_text(&worker->logger, &worker->adapter.identity, GPUVET_LOG_WARNING, text);
    }
}

void gv_worker_note(struct gv_worker *worker, const char *text)
{
    if (gv_warnings_add(&worker->collector.result.notes, text)) {
        gv_log_text(&worker->logger, &worker->adapter.identity, GPUVET_LOG_INFO, text);
    }
}
