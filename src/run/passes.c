/* Runs a plan on one device, pass after pass. */
#include "diagnosis/diagnosis.h"
#include "harness/sweep/contents.h"
#include "model/traits.h"
#include "run/waiting_test.h"
#include "run/worker_private.h"
#include "vk/compile_ahead.h"

#include <math.h>
#include <stdlib.h>

/* How long the sensors may take to answer: at first, and once the run has been told to stop. */
#define SENSOR_TIMEOUT 5.0
#define SENSOR_STOP_TIMEOUT 0.2

struct pass_loop {
    struct gv_worker *worker;
    struct gv_monitor *monitor;
    double *seconds; /* for each entry of the plan: estimated at first, then measured */
    bool is_whole;   /* no test has been cut short */
    bool sensors_timed_out;
    unsigned routes_taken;
    uint64_t examined_errors;
    struct gv_contents contents;
    struct gv_waiting_test waiting;
    /* Families in a row share these, since a driver takes milliseconds over each buffer. */
    void *thread_states[GV_MAX_THREADS];
    void (*free_thread_state)(void *state);
};

/* Returns whether the run was told to stop meanwhile. */
static bool await_reading(struct pass_loop *loop)
{
    struct gv_worker *worker = loop->worker;
    uint32_t ticket = gv_monitor_request(loop->monitor);
    double asked = gv_gpu_now(worker->gpu);
    bool stopping = gv_gpu_poll(worker->gpu) != GV_OK;
    while (!loop->sensors_timed_out && !gv_monitor_await(loop->monitor, ticket, 0.05)) {
        stopping = gv_gpu_poll(worker->gpu) != GV_OK;
        loop->sensors_timed_out =
            gv_gpu_now(worker->gpu) - asked > (stopping ? SENSOR_STOP_TIMEOUT : SENSOR_TIMEOUT);
    }
    return stopping;
}

/* ECC counters must be read before the first test, and again after the last. */
static void read_sensors(struct pass_loop *loop)
{
    struct gv_worker *worker = loop->worker;
    bool stopping = await_reading(loop);
    bool has_lapsed = gv_monitor_has_lapsed(loop->monitor, SENSOR_TIMEOUT);
    struct gv_device_result *result = gv_worker_lock(worker);
    if ((loop->sensors_timed_out && !stopping) || has_lapsed) {
        gv_worker_warn(worker, "the sensors did not answer, so heat and ECC errors may have gone "
                               "unnoticed");
    }
    if (worker->settings.max_celsius > 0 &&
        isnan(gv_series_last(&result->readings.series[GV_QUANTITY_CELSIUS]))) {
        gv_worker_warn(worker, "--max-temp has no effect: no temperature sensor was found for "
                               "this device");
    }
    gv_worker_unlock(worker);
}

static void begin_entry(const struct pass_loop *loop, size_t entry)
{
    struct gv_worker *worker = loop->worker;
    struct gv_device_result *result = gv_worker_lock(worker);
    const struct gv_plan_entry *planned = &worker->plan.entries[entry];
    if (planned->count == 1) {
        GV_FORMAT(result->running_test, "%s", result->tests[planned->first_test].name);
    } else {
        GV_FORMAT(result->running_test, "%s.*", planned->suite->name);
    }
    worker->sink.suite_fraction = 0;
    worker->schedule.current = loop->seconds[entry];
    worker->schedule.later = 0;
    worker->schedule.pass = 0;
    for (size_t i = 0; i < worker->plan.entry_count; i++) {
        worker->schedule.pass += loop->seconds[i];
        worker->schedule.later += i > entry ? loop->seconds[i] : 0;
    }
    gv_worker_unlock(worker);
}

static enum gv_status record_no_memory(struct gv_worker *worker)
{
    gv_record_failure(worker, &(struct gv_failure){GV_OUT_OF_MEMORY, "the host is out of memory"});
    return GV_OUT_OF_MEMORY;
}

/* An entry that an earlier process began keeps what is done of it. */
static bool begin_results(struct gv_worker *worker, size_t entry)
{
    const struct gv_plan_entry *planned = &worker->plan.entries[entry];
    gv_worker_lock(worker);
    bool is_new = !worker->keeps_pass_results;
    worker->keeps_pass_results = false;
    worker->recovery.entry = entry;
    for (uint32_t i = 0; is_new && worker->sink.journal && i < planned->count; i++) {
        worker->journal.steps[planned->first_test + i] = (struct gv_step){0};
    }
    bool has_results = !is_new || gv_worker_new_pass_results(worker, entry);
    gv_worker_unlock(worker);
    return has_results;
}

static void set_runs_suspects(struct gv_worker *worker, bool runs_suspects)
{
    gv_worker_lock(worker);
    worker->journal.runs_suspects = runs_suspects;
    gv_worker_unlock(worker);
}

/* The suspects of an incident come first. */
static struct gv_failure run_tests(struct gv_worker *worker, const struct gv_suite_run *run)
{
    struct gv_failure of_suspects = {GV_OK, ""};
    if (worker->recovery.open.cause != GPUVET_CAUSE_NONE) {
        set_runs_suspects(worker, true);
        of_suspects = gv_run_suite(run);
        if (of_suspects.status >= GV_LOST || gv_gpu_poll(worker->gpu) != GV_OK) {
            of_suspects.status = GV_MAX(of_suspects.status, GV_STOPPED);
            return of_suspects;
        }
        set_runs_suspects(worker, false);
        gv_close_incident(worker);
    }
    struct gv_failure failure = gv_run_suite(run);
    return failure.status >= of_suspects.status ? failure : of_suspects;
}

/* Tests that a fresh process may go on with get their lines there. */
static void end_entry(struct gv_worker *worker, const struct gv_suite_run *run,
                      enum gv_status status)
{
    bool is_stopped = gv_gpu_poll(worker->gpu) != GV_OK;
    const struct gv_device_result *result = gv_worker_lock(worker);
    struct gv_recovery *recovery = &worker->recovery;
    bool may_go_on = status >= GV_LOST ? gv_can_recover(worker)
                                       : status != GV_OK && is_stopped && worker->sink.journal &&
                                             !recovery->is_over;
    recovery->has_failed_test |= status > GV_STOPPED && status < GV_LOST;
    bool has_ended = status != GV_STOPPED && !may_go_on;
    /* A family that --stop-on-error cuts short still shows what was wrong. */
    if (has_ended || (status == GV_STOPPED && recovery->is_over && run->count > 1)) {
        gv_compare_with_baseline(result, run->pass_results, run->count);
        gv_log_tests(&worker->logger, result, run->pass_results, run->count,
                     !has_ended || run->pass > worker->settings.first_pass);
    }
    if (has_ended) {
        recovery->entry++;
        worker->is_in_shader_tests = false;
    }
    gv_worker_unlock(worker);
}

static void free_thread_states(struct pass_loop *loop)
{
    for (size_t i = 0; i < GV_MAX_THREADS; i++) {
        if (loop->thread_states[i]) {
            loop->free_thread_state(loop->thread_states[i]);
            loop->thread_states[i] = NULL;
        }
    }
}

static struct gv_suite_run suite_run_of(struct pass_loop *loop, size_t entry, uint64_t pass)
{
    struct gv_suite_run run = gv_worker_suite_run(loop->worker, entry, pass);
    run.contents = &loop->contents;
    run.thread_states = loop->thread_states;
    return run;
}

/* At once, since a bad core may bring the device down in any later test. */
static void retest_if_due(struct pass_loop *loop)
{
    unsigned taken = loop->routes_taken;
    if (!loop->waiting.waits.is_waiting) {
        gv_retest_memory(loop->worker, &loop->routes_taken);
    }
    if (loop->routes_taken != taken) {
        loop->contents = (struct gv_contents){0};
    }
}

static enum gv_status run_entry(struct pass_loop *loop, size_t entry, uint64_t pass)
{
    struct gv_worker *worker = loop->worker;
    GV_TRY(gv_gpu_poll(worker->gpu));
    begin_entry(loop, entry);
    if (!begin_results(worker, entry)) {
        return record_no_memory(worker);
    }
    struct gv_suite_run run = suite_run_of(loop, entry, pass);
    if (!run.suite->needs_region) {
        gv_leave_contents(&loop->contents);
    }
    if (gv_plan_loads_waits(&worker->plan, entry)) {
        gv_waiting_test_init(&loop->waiting, worker, entry + 1,
                             suite_run_of(loop, entry + 1, pass));
        run.waits = &loop->waiting.waits;
    }
    if (loop->free_thread_state != run.suite->free_thread_state) {
        free_thread_states(loop);
        loop->free_thread_state = run.suite->free_thread_state;
    }
    double started = gv_gpu_now(worker->gpu);
    struct gv_failure failure = loop->waiting.run.suite == run.suite
                                    ? gv_waiting_test_complete(&loop->waiting)
                                    : run_tests(worker, &run);
    loop->seconds[entry] = gv_gpu_now(worker->gpu) - started;
    gv_record_failure(worker, &failure);
    end_entry(worker, &run, failure.status);
    gv_end_misleading_checks(worker);
    retest_if_due(loop);
    return GV_MAX(failure.status, gv_gpu_health(worker->gpu));
}

/* Goes on after a test that could not finish, while the device lives: the others may tell why. */
static void run_pass(struct pass_loop *loop, uint64_t pass)
{
    struct gv_worker *worker = loop->worker;
    if (gv_gpu_poll(worker->gpu) != GV_OK) {
        loop->is_whole = false;
        return;
    }
    gv_worker_lock(worker);
    struct gv_recovery *recovery = &worker->recovery;
    if (!recovery->is_in_pass) {
        worker->schedule.passes_begun++;
        recovery->is_in_pass = true;
        recovery->entry = 0;
    }
    loop->is_whole = !recovery->has_failed_test;
    gv_worker_unlock(worker);

    loop->contents = (struct gv_contents){0};
    char first_failed[GV_NAME_SIZE] = "";
    for (size_t entry = recovery->entry; entry < worker->plan.entry_count; entry++) {
        gv_compile_for_later_tests(worker, entry, pass);
        enum gv_status status = run_entry(loop, entry, pass);
        loop->is_whole = loop->is_whole && status == GV_OK;
        if (status == GV_STOPPED || status >= GV_LOST) {
            return;
        }
        if (status != GV_OK && !first_failed[0]) {
            GV_FORMAT(first_failed, "%s", worker->sink.result.running_test);
        }
    }
    /* A stop takes nothing from a pass whose tests have all ended. */
    if (loop->is_whole && worker->plan.needs_region && !gv_inspect_region(worker, true) &&
        gv_worker_outcome(worker).cause != GPUVET_CAUSE_NONE) {
        loop->is_whole = false;
        return;
    }
    gv_set_activity(worker, first_failed);
}

/* Otherwise further passes would only spin. */
static bool has_working_test(const struct gv_device_result *result)
{
    bool has_failure = false;
    for (size_t i = 0; i < result->test_count; i++) {
        if (result->tests[i].status != GPUVET_TEST_SKIP && !result->tests[i].driver_failure) {
            return true;
        }
        has_failure |= result->tests[i].driver_failure != GV_DRIVER_WORKED;
    }
    return !has_failure;
}

static void run_passes(struct pass_loop *loop)
{
    struct gv_worker *worker = loop->worker;
    const struct gv_settings *settings = &worker->settings;
    for (bool finished = false; loop->is_whole && !finished;) {
        run_pass(loop, settings->first_pass + worker->sink.result.passes);
        gv_end_compiling_ahead(worker->gpu);
        struct gv_device_result *result = gv_worker_lock(worker);
        result->passes += loop->is_whole;
        worker->recovery.is_in_pass &= !loop->is_whole;
        loop->is_whole = loop->is_whole && has_working_test(result);
        gv_worker_update_times(worker);
        bool time_is_up = settings->duration > 0 && result->seconds >= settings->duration;
        finished = result->passes > 0 && (result->passes == settings->passes || time_is_up);
        worker->finished = finished;
        gv_worker_unlock(worker);
        if (worker->plan.needs_region) {
            gv_examine_memory(worker, &loop->examined_errors);
        }
    }
}

/* A bad link, or a core that is always wrong, spoils the receipts of the first sweep. The tests
 * that need no region can still tell those from work that was skipped. */
static void look_for_cause(struct pass_loop *loop)
{
    struct gv_worker *worker = loop->worker;
    const struct gv_device_result *result = gv_worker_lock(worker);
    bool may_tell = worker->gpu && !worker->recovery.is_resumed &&
                    result->outcome.cause == GPUVET_CAUSE_WORK_NOT_DONE &&
                    !gv_was_stopped_by_compiler(result);
    gv_worker_unlock(worker);
    if (!may_tell || !gv_publish_device(worker, false)) {
        return;
    }
    gv_fit_to_device(worker, loop->seconds);
    read_sensors(loop);
    for (size_t entry = 0; entry < worker->plan.entry_count; entry++) {
        const struct gv_suite *suite = worker->plan.entries[entry].suite;
        /* Where those have found a fault, the shader tests may add one of the driver. */
        bool can_tell = suite->kind == GV_KIND_LINK ||
                        (suite->kind == GV_KIND_COMPUTE &&
                         !gv_has_trait(suite->name, GV_TRAIT_READS_SHARED_CACHE)) ||
                        (suite->kind == GV_KIND_SHADER && gv_device_error_count(result) > 0);
        if (can_tell && run_entry(loop, entry, worker->settings.first_pass) >= GV_LOST) {
            break;
        }
    }
    read_sensors(loop);
}

void gv_job_test(struct gv_worker *worker)
{
    if (worker->recovery.is_over) {
        return;
    }
    struct pass_loop loop = {
        .worker = worker,
        .seconds = calloc(worker->plan.entry_count, sizeof *loop.seconds),
        .is_whole = true,
    };
    if (!loop.seconds) {
        record_no_memory(worker);
        return;
    }
    loop.monitor = gv_start_monitoring(worker);
    bool is_open = gv_open_device(worker, false);
    if (is_open && worker->plan.needs_region) {
        /* The driver clears the memory that it hands out, which would look like another program. */
        await_reading(&loop);
        is_open = gv_open_device(worker, true);
        struct gv_examination *examination = &gv_worker_lock(worker)->examination;
        examination->free_bytes = worker->size_remarks.free_bytes;
        examination->granted_bytes = worker->size_remarks.granted_bytes;
        gv_worker_unlock(worker);
    }
    if (!is_open) {
        look_for_cause(&loop);
    } else if (gv_publish_device(worker, worker->plan.needs_region)) {
        gv_fit_to_device(worker, loop.seconds);
        read_sensors(&loop);
        if (!worker->recovery.needs_control || gv_run_control(worker)) {
            run_passes(&loop);
        }
        read_sensors(&loop);
    }
    free_thread_states(&loop);
    gv_waiting_test_finish(&loop.waiting);
    gv_monitor_end(loop.monitor, SENSOR_STOP_TIMEOUT);
    gv_worker_lock(worker);
    worker->recovery.is_over |= atomic_load(&worker->watch.stop) == GV_STOP_NONE &&
                                worker->recovery.last.cause == GPUVET_CAUSE_NONE;
    gv_worker_unlock(worker);
    free(loop.seconds);
}
