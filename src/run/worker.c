/* A worker's thread, its log and its results. */
#include "run/worker_private.h"

#include "model/wrong_words.h"
#include "os/clock.h"
#include "run/replay.h"
#include "select/select_devices.h"

#include <inttypes.h>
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

static void on_first_error(void *user, size_t test)
{
    struct gv_worker *worker = user;
    const struct gv_device_result *result = &worker->sink.result;
    gv_log_first_error(&worker->logger, result, test);
    worker->wants_checkpoint |= gv_is_first_to_fail(result, test);
    enum gv_baseline_status expected = result->tests[test].expected;
    if (worker->settings.stop_on_error && expected != GV_EXPECT_FAIL &&
        expected != GV_EXPECT_FLAKE) {
        gv_request_stop(&worker->watch, GV_STOP_SOON);
        worker->recovery.is_over = true;
    }
}

static void on_warning(void *user, const char *text)
{
    struct gv_worker *worker = user;
    gv_log_text(&worker->logger, &worker->adapter.identity, GPUVET_LOG_WARNING, text);
}

static void forget_progress(struct gv_worker *worker)
{
    gv_free_tests(worker->pass_results, worker->pass_result_count);
    free(worker->journal.steps);
    free(worker->journal.fatal);
    worker->pass_results = NULL;
    worker->journal = (struct gv_journal){0};
    worker->sink.journal = NULL;
    worker->recovery = (struct gv_recovery){0};
    worker->is_in_shader_tests = false;
}

bool gv_worker_new_pass_results(struct gv_worker *worker, size_t entry)
{
    gv_free_tests(worker->pass_results, worker->pass_result_count);
    worker->pass_result_count = worker->plan.entries[entry].count;
    worker->pass_results = calloc(worker->pass_result_count, sizeof *worker->pass_results);
    if (worker->pass_results) {
        gv_plan_name_tests(&worker->plan, entry, worker->pass_results);
    }
    worker->is_in_shader_tests =
        worker->pass_results && worker->plan.entries[entry].suite->kind == GV_KIND_SHADER;
    return worker->pass_results != NULL;
}

static void destroy(struct gv_worker *worker)
{
    for (struct gv_line *line = worker->lines; line;) {
        struct gv_line *next = line->next;
        free(line);
        line = next;
    }
    forget_progress(worker);
    gv_plan_finish(&worker->plan);
    gv_device_result_finish(&worker->sink.result);
    gv_lock_destroy(worker->sink.lock);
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
    worker->sink.test_failed = on_first_error;
    worker->sink.warned = on_warning;
    worker->sink.timed_stress = gv_note_stress_speed;
    worker->sink.user = worker;
    worker->sink.lock = gv_lock_create();
    if (!worker->sink.lock) {
        destroy(worker);
        return NULL;
    }
    return worker;
}

struct gv_worker *gv_worker_for(struct gv_worker *discoverer, size_t index)
{
    struct gv_worker *worker = gv_worker_create();
    if (worker) {
        size_t count = 0;
        const struct gv_adapter *adapters = gv_instance_adapters(discoverer->instance, &count);
        worker->adapter = adapters[index];
        worker->instance = gv_instance_retain(discoverer->instance);
        gv_pin_device(adapters, count, index, worker->pin, sizeof worker->pin);
        gv_portable_options(adapters, count, index, worker->portable_options,
                            sizeof worker->portable_options);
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

bool gv_worker_reset(struct gv_worker *worker, const struct gv_settings *settings,
                     const struct gv_plan *plan, double started, bool name_device)
{
    struct gv_device_result *result = &worker->sink.result;
    gv_device_result_finish(result);
    forget_progress(worker);
    gv_plan_finish(&worker->plan);
    if (!gv_device_result_init(result) || (plan && !gv_plan_copy(&worker->plan, plan))) {
        return false;
    }
    result->identity = worker->adapter.identity;
    GV_FORMAT(result->baseline, "%s", worker->plan.baseline);
    result->baseline_tests = worker->plan.baseline_tests;
    result->tests = calloc(worker->plan.test_count + 1, sizeof *result->tests);
    if (!result->tests) {
        return false;
    }
    result->test_count = worker->plan.test_count;
    for (size_t i = 0; i < worker->plan.entry_count; i++) {
        gv_plan_name_tests(&worker->plan, i, &result->tests[worker->plan.entries[i].first_test]);
    }
    worker->settings = *settings;
    worker->logger.name_device = name_device;
    worker->sink.started = started;
    worker->schedule = (struct gv_schedule){0};
    worker->seen = (struct gv_observations){0};
    worker->finished = false;
    worker->watch.hang_timeout = settings->hang_timeout;
    worker->watch.slow_call_timeout = settings->slow_call_timeout;
    atomic_store(&worker->watch.stop, GV_STOP_NONE);
    GV_FORMAT(result->shader_replay_base, "gpuvet%s --seed 0x%016" PRIx64, worker->portable_options,
              settings->parameters.seed);
    return gv_set_replay_base(result, worker->pin, settings);
}

static void run_worker(void *argument)
{
    struct gv_worker *worker = argument;
    atomic_store(&worker->watch.threads[0], gv_thread_id());
    worker->job(worker);
    atomic_store(&worker->watch.threads[0], 0);
    gv_worker_lock(worker);
    bool abandoned = worker->abandoned;
    worker->job_done = true;
    gv_lock_wake_all(worker->sink.lock);
    gv_worker_unlock(worker);
    if (abandoned) {
        gv_job_close(worker);
        gv_worker_release(worker);
    }
}

void gv_worker_start(struct gv_worker *worker, gv_job *job)
{
    worker->job = job;
    worker->job_done = false;
    worker->job_started = gv_active_clock_start(&worker->watch.clock);
    worker->seen.silent_since = worker->job_started;
    worker->thread = gv_thread_start(run_worker, worker);
    if (!worker->thread) {
        gv_outcome_worsen(&worker->sink.result.outcome, GPUVET_CAUSE_OUT_OF_MEMORY,
                          "the host cannot start another thread");
    }
}

bool gv_worker_await(struct gv_worker *worker, double seconds)
{
    if (!worker->thread) {
        return true;
    }
    gv_worker_lock(worker);
    if (!worker->job_done && seconds > 0) {
        gv_lock_wait(worker->sink.lock, seconds);
    }
    bool done = worker->job_done;
    gv_worker_unlock(worker);
    if (done) {
        gv_thread_join(worker->thread);
        worker->thread = NULL;
    }
    return done;
}

bool gv_worker_is_busy(const struct gv_worker *worker)
{
    return worker->thread != NULL;
}

void gv_worker_stop(struct gv_worker *worker)
{
    gv_request_stop(&worker->watch, GV_STOP_NOW);
}

bool gv_worker_flush_log(struct gv_worker *worker, const struct gv_logger *logger)
{
    gv_worker_lock(worker);
    struct gv_line *line = worker->lines;
    bool wants_checkpoint = worker->wants_checkpoint;
    worker->lines = NULL;
    worker->lines_end = &worker->lines;
    worker->line_count = 0;
    worker->wants_checkpoint = false;
    gv_worker_unlock(worker);
    while (line) {
        struct gv_line *next = line->next;
        logger->say(logger->user, line->level, line->text);
        free(line);
        line = next;
    }
    return wants_checkpoint;
}

struct gv_outcome gv_worker_outcome(struct gv_worker *worker)
{
    struct gv_outcome outcome = gv_worker_lock(worker)->outcome;
    gv_worker_unlock(worker);
    return outcome;
}

void gv_worker_add_warnings(struct gv_worker *worker, struct gv_warnings *to)
{
    const struct gv_warnings *own = &gv_worker_lock(worker)->warnings;
    for (uint32_t i = 0; i < own->count; i++) {
        gv_warnings_add(to, own->text[i]);
    }
    gv_worker_unlock(worker);
}

static void note_unlisted_words(struct gv_device_result *device)
{
    uint64_t all = gv_device_wrong_words(device);
    uint64_t listed = gv_visit_known_words(device, NULL, NULL);
    if (listed < all) {
        char note[GV_REASON_SIZE];
        GV_FORMAT(note, "this run's --errors lists %s of its %s, and leaves out %s",
                  gv_count(listed).text, gv_count_of(all, "wrong word").text,
                  gv_count(all - listed).text);
        gv_warnings_add(&device->notes, note);
    }
}

bool gv_worker_report(struct gv_worker *worker, const gpuvet_options *options, enum gv_halt halt,
                      bool complete, struct gv_device_result *device)
{
    bool copied = gv_device_result_copy(device, gv_worker_lock(worker));
    if (copied) {
        gv_add_open_incident(worker, device);
    }
    struct gv_settings settings = worker->settings;
    uint64_t passes_begun = worker->schedule.passes_begun;
    struct gv_ending ending = {
        .running = !complete,
        .finished = worker->finished,
        /* If time ran out in clean-up, the tests had still ended as they should. */
        .unresponsive =
            worker->seen.unresponsive && worker->job == gv_job_test && !worker->finished,
        .halt = halt,
        .write_speed = worker->write_speed,
    };
    gv_worker_unlock(worker);
    if (!copied) {
        return false;
    }
    if (settings.parameters.list_errors) {
        note_unlisted_words(device);
    }
    /* Part of a second says little, unless it is all there is. */
    if (device->following.wrong_words_per_second.count == 0) {
        gv_following_take_reading(&device->following, gv_now() - worker->sink.started);
    }
    gv_settle_clock_steps(device);
    gv_judge_device(device, &settings, &ending);
    return gv_set_replay(device, options, passes_begun);
}

const struct gv_adapter *gv_worker_adapters(const struct gv_worker *worker, size_t *count)
{
    *count = 0;
    return worker->instance ? gv_instance_adapters(worker->instance, count) : NULL;
}

const struct gv_identity *gv_worker_identity(const struct gv_worker *worker)
{
    return &worker->adapter.identity;
}

uint64_t gv_worker_region_bytes(const struct gv_worker *worker)
{
    return worker->region.bytes;
}

struct gv_constant_sweep *gv_worker_constant_sweep(struct gv_worker *worker)
{
    return &worker->constant_sweep;
}

void gv_worker_warn(struct gv_worker *worker, const char *text)
{
    if (gv_warnings_add(&worker->sink.result.warnings, text)) {
        on_warning(worker, text);
    }
}

void gv_worker_note(struct gv_worker *worker, const char *text)
{
    if (gv_warnings_add(&worker->sink.result.notes, text)) {
        gv_log_text(&worker->logger, &worker->adapter.identity, GPUVET_LOG_INFO, text);
    }
}
