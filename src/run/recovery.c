#include "run/recovery.h"

#include "run/worker_private.h"

#include <stdlib.h>
#include <string.h>

/* Plain integer work on every core, with a checksum. */
#define CONTROL_TEST "logic.signature"

enum {
    /* A card that goes down at random is failing, and is then left alone. */
    MAX_UNEXPLAINED = 2,
    /* Each hang or loss costs the system a reset of the GPU. */
    MAX_RESETS = 100,
};

bool gv_enable_recovery(struct gv_worker *worker)
{
    worker->journal.steps = calloc(worker->plan.test_count, sizeof *worker->journal.steps);
    worker->sink.journal = worker->journal.steps ? &worker->journal : NULL;
    return worker->sink.journal != NULL;
}

void gv_note_incident(struct gv_worker *worker, gpuvet_cause cause, const char *what,
                      bool in_compiler)
{
    struct gv_recovery *recovery = &worker->recovery;
    if (recovery->last.cause == GPUVET_CAUSE_NONE) {
        recovery->last = (struct gv_incident){.cause = cause, .in_compiler = in_compiler};
        GV_FORMAT(recovery->last.what, "%s", what);
        recovery->earlier_outcome = worker->sink.result.outcome;
        recovery->earlier_trouble = worker->sink.result.driver_trouble;
    }
}

void gv_suspect_of_crash(struct gv_worker *worker)
{
    gv_worker_lock(worker);
    if (worker->seen.unresponsive && worker->recovery.last.cause == GPUVET_CAUSE_NONE) {
        gv_note_incident(worker, GPUVET_CAUSE_LOST, GV_CRASH_REASON, false);
        worker->recovery.last.is_uncertain = true;
    }
    gv_worker_unlock(worker);
}

static bool shows_bad_hardware(const struct gv_device_result *device)
{
    bool is_bad = gv_series_last(&device->readings.series[GV_QUANTITY_ECC_UNCORRECTED]) > 0;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        is_bad |= test->kind != GV_KIND_SHADER && gv_test_error_count(test) > 0;
    }
    return is_bad;
}

bool gv_can_recover(const struct gv_worker *worker)
{
    const struct gv_recovery *recovery = &worker->recovery;
    const struct gv_device_result *device = &worker->sink.result;
    double duration = worker->settings.duration;
    if (!worker->sink.journal || recovery->last.cause == GPUVET_CAUSE_NONE || recovery->is_over ||
        recovery->needs_control || !worker->is_in_shader_tests ||
        (duration > 0 && device->seconds >= duration && device->passes > 0)) {
        return false;
    }
    return recovery->unexplained < MAX_UNEXPLAINED &&
           (recovery->last.in_compiler ||
            (recovery->resets < MAX_RESETS && !shows_bad_hardware(device)));
}

bool gv_wants_restart(struct gv_worker *worker)
{
    gv_worker_lock(worker);
    bool wants = gv_can_recover(worker);
    gv_worker_unlock(worker);
    return wants;
}

/* The text of an open incident goes on to say what was running. */
static bool is_crash(const struct gv_incident *incident)
{
    return strncmp(incident->what, GV_CRASH_REASON, strlen(GV_CRASH_REASON)) == 0;
}

static enum gv_driver_failure failure_of(const struct gv_incident *incident)
{
    if (incident->cause == GPUVET_CAUSE_HUNG) {
        return incident->in_compiler ? GV_COMPILER_HUNG : GV_SHADER_HUNG;
    }
    if (is_crash(incident)) {
        return incident->in_compiler ? GV_COMPILER_CRASHED : GV_SHADER_CRASHED;
    }
    return GV_SHADER_LOST_DEVICE;
}

/* In the run's results and in those of the pass, if it is one of the running entry's tests. */
static void put_in_error(struct gv_worker *worker, size_t test, const char *reason,
                         enum gv_driver_failure failure)
{
    const struct gv_plan_entry *entry = &worker->plan.entries[worker->recovery.entry];
    if (test < entry->first_test || test - entry->first_test >= entry->count) {
        return;
    }
    struct gv_test_result *results[] = {&worker->sink.result.tests[test],
                                        &worker->pass_results[test - entry->first_test]};
    for (size_t i = 0; i < GV_COUNT_OF(results); i++) {
        gv_test_raise(results[i], GPUVET_TEST_ERROR, reason);
        results[i]->driver_failure = GV_MAX(results[i]->driver_failure, failure);
    }
}

static void say(struct gv_worker *worker, const char *reason, const char *next)
{
    char text[2 * GV_REASON_SIZE];
    GV_FORMAT(text, "%s. %s in a fresh process.", reason, next);
    gv_log_text(&worker->logger, &worker->adapter.identity, GPUVET_LOG_WARNING, text);
}

/* The last incident, with what the thread was doing. Returns the pipeline, or 0 if the harness was
 * not told of it. */
static uint64_t describe_work(const struct gv_worker *worker, size_t thread,
                              char reason[GV_REASON_SIZE])
{
    const struct gv_thread_work *work = &worker->journal.threads[thread];
    const struct gv_recovery *recovery = &worker->recovery;
    const char *shader = recovery->compiling[thread];
    uint64_t key = worker->journal.steps[work->test].pipeline;
    gv_format(reason, GV_REASON_SIZE, "%s while ", recovery->last.what);
    if (shader[0] && work->is_compiling) {
        gv_append(reason, GV_REASON_SIZE, "it compiled %s", work->pipeline_name.text);
        return key;
    }
    if (shader[0]) {
        gv_append(reason, GV_REASON_SIZE, "it compiled shader %s", shader);
        return 0;
    }
    gv_append(reason, GV_REASON_SIZE, "%s ran %s", worker->sink.result.tests[work->test].name,
              key ? work->pipeline_name.text : "its shaders");
    return key;
}

/* The test runs once more, up to the pipeline, so that a reproducer of that can be saved. */
static bool blame(struct gv_worker *worker, size_t thread)
{
    struct gv_journal *journal = &worker->journal;
    struct gv_recovery *recovery = &worker->recovery;
    struct gv_fatal_pipeline fatal = {.failure = failure_of(&recovery->last),
                                      .was_compiling = journal->threads[thread].is_compiling};
    fatal.key = describe_work(worker, thread, fatal.reason);
    size_t test = journal->threads[thread].test;
    struct gv_step *step = &journal->steps[test];
    step->state = fatal.key && step->state != GV_STEP_BLAMED ? GV_STEP_BLAMED : GV_STEP_DONE;
    put_in_error(worker, test, fatal.reason, fatal.failure);
    recovery->is_explained |= failure_of(&recovery->open) == fatal.failure;
    struct gv_driver_trouble *trouble = &worker->sink.result.driver_trouble;
    if (!trouble->fatal_shader[0]) {
        GV_FORMAT(trouble->fatal_shader, "%s", fatal.reason);
    }
    say(worker, fatal.reason, "The other tests go on");
    if (!fatal.key) {
        return true;
    }
    /* Which of the pipeline's tests got through before this one is a matter of timing. */
    for (size_t i = 0; i < worker->plan.test_count; i++) {
        if (journal->steps[i].state == GV_STEP_DONE && journal->steps[i].pipeline == fatal.key) {
            put_in_error(worker, i, fatal.reason, fatal.failure);
        }
    }
    struct gv_fatal_pipeline *more =
        realloc(journal->fatal, (journal->fatal_count + 1) * sizeof *more);
    if (more) {
        journal->fatal = more;
        more[journal->fatal_count++] = fatal;
    }
    return more != NULL;
}

static void name_suspects(struct gv_worker *worker)
{
    struct gv_recovery *recovery = &worker->recovery;
    recovery->open = recovery->last;
    recovery->is_explained = false;
    recovery->suspect_count = 0;
    for (size_t i = 0; i < GV_MAX_THREADS; i++) {
        const struct gv_thread_work *work = &worker->journal.threads[i];
        if (work->is_unfinished) {
            worker->journal.steps[work->test].state = GV_STEP_SUSPECT;
            recovery->suspects[recovery->suspect_count++] = work->test;
            describe_work(worker, i, recovery->open.what);
        }
    }
    if (recovery->suspect_count != 1) {
        GV_FORMAT(recovery->open.what, "%s, during %s", recovery->last.what,
                  worker->sink.result.running_test);
    }
    say(worker, recovery->open.what, "What was running is tried again, one test at a time,");
}

/* Several threads that stall in the compiler may all be waiting for one of them. */
static bool is_caught_compiling(const struct gv_recovery *recovery)
{
    size_t compiling = 0;
    for (size_t i = 0; i < GV_MAX_THREADS; i++) {
        compiling += recovery->compiling[i][0] != '\0';
    }
    return recovery->last.in_compiler && (is_crash(&recovery->last) || compiling == 1);
}

static void take_back_incident(struct gv_worker *worker)
{
    struct gv_device_result *device = &worker->sink.result;
    device->outcome = worker->recovery.earlier_outcome;
    device->driver_trouble = worker->recovery.earlier_trouble;
    for (size_t i = 0; i < GV_MAX_THREADS; i++) {
        const struct gv_thread_work *work = &worker->journal.threads[i];
        struct gv_test_result *test = &device->tests[work->test];
        if (work->is_unfinished && test->status == GPUVET_TEST_ERROR) {
            test->status = work->earlier_status;
            GV_FORMAT(test->reason, "%s", work->earlier_reason);
        }
    }
}

bool gv_look_into_incident(struct gv_worker *worker)
{
    struct gv_recovery *recovery = &worker->recovery;
    struct gv_journal *journal = &worker->journal;
    bool is_whole = true;
    if (recovery->last.cause != GPUVET_CAUSE_NONE && !recovery->is_over) {
        take_back_incident(worker);
        bool is_caught = is_caught_compiling(recovery);
        bool has_culprit = false;
        for (size_t i = 0; i < GV_MAX_THREADS; i++) {
            if (journal->threads[i].is_unfinished &&
                (is_caught ? recovery->compiling[i][0] : journal->runs_suspects)) {
                is_whole = blame(worker, i) && is_whole;
                has_culprit = true;
            }
        }
        /* Between two suspects there is no test to blame, so the tries must be counted. */
        recovery->unexplained += !has_culprit && journal->runs_suspects;
        if (!has_culprit) {
            name_suspects(worker);
        }
        worker->sink.result.restarts++;
        recovery->needs_control = !recovery->last.in_compiler;
        recovery->resets += recovery->needs_control && !is_crash(&recovery->last);
    }
    recovery->last = (struct gv_incident){0};
    memset(recovery->compiling, 0, sizeof recovery->compiling);
    memset(journal->threads, 0, sizeof journal->threads);
    journal->runs_suspects = false;
    return is_whole;
}

static void record_unexplained(const struct gv_incident *incident, const char *reason,
                               struct gv_device_result *device)
{
    if (!incident->is_uncertain) {
        device->driver_trouble.doubts_card |= !incident->in_compiler;
        gv_device_record_stop(device, incident->cause, reason, incident->in_compiler);
    }
}

void gv_close_incident(struct gv_worker *worker)
{
    struct gv_recovery *recovery = &worker->recovery;
    struct gv_device_result *device = gv_worker_lock(worker);
    if (!recovery->is_explained) {
        char reason[GV_REASON_SIZE];
        GV_FORMAT(reason, "%s, but not when that was tried again", recovery->open.what);
        record_unexplained(&recovery->open, reason, device);
        for (size_t i = 0; i < recovery->suspect_count && !recovery->open.is_uncertain; i++) {
            put_in_error(worker, recovery->suspects[i], reason, GV_DRIVER_WORKED);
        }
        recovery->unexplained++;
    }
    recovery->open = (struct gv_incident){0};
    gv_worker_unlock(worker);
}

void gv_add_open_incident(const struct gv_worker *worker, struct gv_device_result *device)
{
    const struct gv_recovery *recovery = &worker->recovery;
    device->driver_trouble.doubts_card |= recovery->needs_control;
    if (recovery->open.cause == GPUVET_CAUSE_NONE || recovery->is_explained) {
        return;
    }
    record_unexplained(&recovery->open, recovery->open.what, device);
    for (size_t i = 0; !recovery->open.is_uncertain && i < device->test_count; i++) {
        if (worker->journal.steps[i].state == GV_STEP_SUSPECT) {
            gv_test_raise(&device->tests[i], GPUVET_TEST_ERROR, recovery->open.what);
        }
    }
}

static const struct gv_suite *find_control(void)
{
    size_t count = 0;
    const struct gv_suite *const *suites = gv_suites(&count);
    size_t i = 0;
    while (i + 1 < count && strcmp(suites[i]->name, CONTROL_TEST) != 0) {
        i++;
    }
    return suites[i];
}

bool gv_run_control(struct gv_worker *worker)
{
    struct gv_test_result results[2] = {{.name = CONTROL_TEST}, {.name = CONTROL_TEST}};
    struct gv_result_sink sink = {
        .started = worker->sink.started,
        .lock = worker->sink.lock,
        .result = {.identity = worker->adapter.identity, .tests = results, .test_count = 1},
    };
    gv_set_activity(worker, "the check of the device in a fresh process");
    struct gv_failure failure = gv_run_suite(&(struct gv_suite_run){
        .suite = find_control(),
        .gpu = worker->gpu,
        .parameters = &worker->settings.parameters,
        .pass = worker->settings.first_pass,
        .members = &(uint32_t){0},
        .count = 1,
        .sink = &sink,
        .pass_results = &results[1],
    });
    if (failure.status == GV_OK && results[0].status != GPUVET_TEST_PASS) {
        failure = (struct gv_failure){GV_LOST, "the device went down and then gave wrong results"};
    }
    free(results[0].details);
    free(results[1].details);
    gv_record_failure(worker, &failure);
    gv_worker_lock(worker);
    worker->recovery.needs_control = failure.status != GV_OK;
    gv_worker_unlock(worker);
    return failure.status == GV_OK;
}
