/* Runs a plan on one device, pass after pass. */
#include "os/clock.h"
#include "run/jobs.h"
#include "run/tailoring.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

/* How long the sensors may take to answer: at first, and once the run has been told to stop. */
#define SENSOR_PATIENCE 5.0
#define SENSOR_HASTE 0.2

struct execution {
    struct gv_worker *worker;
    double *seconds; /* for each entry of the plan: estimated at first, then measured */
    bool is_whole;   /* no test has been cut short */
    bool sensors_are_mute;
};

/* ECC counters must be read before the first test, and again after the last. */
static void read_sensors(struct execution *execution)
{
    struct gv_worker *worker = execution->worker;
    uint32_t ticket = gv_monitor_request(worker->monitor);
    double asked = gv_now();
    bool stopping = false;
    while (!execution->sensors_are_mute && !gv_monitor_await(worker->monitor, ticket, 0.05)) {
        stopping = gv_gpu_poll(worker->gpu) != GV_OK;
        execution->sensors_are_mute =
            gv_now() - asked > (stopping ? SENSOR_HASTE : SENSOR_PATIENCE);
    }
    struct gv_device_result *result = gv_worker_lock(worker);
    gv_monitor_take(worker->monitor, &result->readings, gv_now() - worker->collector.started);
    if ((execution->sensors_are_mute && !stopping) ||
        gv_monitor_has_lapsed(worker->monitor, SENSOR_PATIENCE)) {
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

static void begin_entry(const struct execution *execution, size_t entry)
{
    struct gv_worker *worker = execution->worker;
    struct gv_device_result *result = gv_worker_lock(worker);
    const struct gv_plan_entry *planned = &worker->plan.entries[entry];
    if (planned->count == 1) {
        GV_FORMAT(result->running_test, "%s", result->tests[planned->first_test].name);
    } else {
        GV_FORMAT(result->running_test, "%s.*", planned->suite->name);
    }
    worker->collector.trial_fraction = 0;
    worker->schedule.current = execution->seconds[entry];
    worker->schedule.later = 0;
    worker->schedule.pass = 0;
    for (size_t i = 0; i < worker->plan.entry_count; i++) {
        worker->schedule.pass += execution->seconds[i];
        worker->schedule.later += i > entry ? execution->seconds[i] : 0;
    }
    gv_worker_unlock(worker);
}

/* Marks the tests of a trial that could not finish. In a family, those are the ones that have no
 * result yet, or else the first. */
static void mark_unfinished(const struct gv_trial *trial, struct gv_test_result *tests,
                            const char *reason)
{
    bool marked = false;
    for (uint32_t i = 0; i < trial->count; i++) {
        if (tests[i].status == GPUVET_TEST_NOT_RUN) {
            gv_test_raise(&tests[i], GPUVET_TEST_ERROR, reason);
        }
        marked = marked || tests[i].status == GPUVET_TEST_ERROR;
    }
    if (!marked) {
        gv_test_raise(&tests[0], GPUVET_TEST_ERROR, reason);
    }
}

static enum gv_status run_entry(struct execution *execution, size_t entry, uint64_t pass)
{
    struct gv_worker *worker = execution->worker;
    struct gv_trial trial = gv_trial_for(worker, entry, &worker->settings.parameters, pass);
    const struct gv_suite *suite = trial.suite;
    GV_TRY(gv_gpu_poll(worker->gpu));
    begin_entry(execution, entry);

    enum gv_status status = suite->prepare ? suite->prepare(&trial) : GV_OK;
    double started = gv_now();
    if (status == GV_OK) {
        status = suite->run(&trial);
    }
    double seconds = gv_now() - started;
    execution->seconds[entry] = seconds;
    struct gv_failure failure = gv_record_failure(worker, status);
    if (suite->member_count == 0 && failure.status == GV_OK) {
        gv_trial_finish(&trial, 0, seconds);
    }

    struct gv_device_result *result = gv_worker_lock(worker);
    struct gv_test_result *tests = &result->tests[trial.first_result];
    if (suite->member_count == 0 && failure.status != GV_OK) {
        tests->seconds += seconds;
    }
    if (failure.status > GV_STOPPED) {
        mark_unfinished(&trial, tests, failure.message);
    }
    if (failure.status != GV_STOPPED) {
        gv_log_tests(&worker->logger, result, trial.first_result, trial.count,
                     pass > worker->settings.first_pass);
    }
    gv_worker_unlock(worker);
    return failure.status;
}

/* Goes on after a test that could not finish, while the device lives: the others may tell why. */
static void run_pass(struct execution *execution, uint64_t pass)
{
    struct gv_worker *worker = execution->worker;
    gv_worker_lock(worker);
    worker->schedule.passes_begun++;
    gv_worker_unlock(worker);

    char first_failed[GV_NAME_SIZE] = "";
    for (size_t entry = 0; entry < worker->plan.entry_count; entry++) {
        enum gv_status status = run_entry(execution, entry, pass);
        execution->is_whole = execution->is_whole && status == GV_OK;
        if (status == GV_STOPPED || status >= GV_LOST) {
            return;
        }
        if (status != GV_OK && !first_failed[0]) {
            GV_FORMAT(first_failed, "%s", worker->collector.result.running_test);
        }
    }
    gv_set_activity(worker, first_failed);
}

static void run_passes(struct execution *execution)
{
    struct gv_worker *worker = execution->worker;
    const struct gv_settings *settings = &worker->settings;
    for (bool finished = false; execution->is_whole && !finished;) {
        run_pass(execution, settings->first_pass + worker->collector.result.passes);
        struct gv_device_result *result = gv_worker_lock(worker);
        result->passes += execution->is_whole;
        double elapsed = gv_now() - worker->collector.started;
        bool time_is_up = settings->duration > 0 && elapsed >= settings->duration;
        finished = result->passes > 0 && (result->passes == settings->passes || time_is_up);
        worker->finished = finished;
        gv_worker_unlock(worker);
    }
}

static bool publish_device(struct gv_worker *worker)
{
    struct gv_device_result *result = gv_worker_lock(worker);
    const struct gv_parameters *parameters = &worker->settings.parameters;
    bool fits = !parameters->inject || parameters->inject_offset < worker->region.bytes;
    if (worker->plan.needs_region) {
        result->tested_bytes = worker->region.bytes;
        result->allocations = worker->region.count;
        result->slow_memory = worker->slow_memory;
    }
    result->core_count = gv_gpu_capabilities(worker->gpu)->core_count;
    gv_log_device(&worker->logger, result);
    if (!fits) {
        char reason[GV_REASON_SIZE];
        GV_FORMAT(reason,
                  "the offset of --inject, %" PRIu64 ", lies outside the %s that can be tested",
                  parameters->inject_offset, gv_size_text(worker->region.bytes).text);
        gv_outcome_worsen(&result->outcome, GPUVET_CAUSE_OUT_OF_MEMORY, reason);
    }
    gv_worker_unlock(worker);
    return fits;
}

static void set_monitor(struct gv_worker *worker, struct gv_monitor *monitor)
{
    gv_worker_lock(worker);
    worker->monitor = monitor;
    gv_worker_unlock(worker);
}

void gv_job_test(struct gv_worker *worker)
{
    struct execution execution = {
        .worker = worker,
        .seconds = calloc(worker->plan.entry_count, sizeof *execution.seconds),
        .is_whole = true,
    };
    if (!execution.seconds) {
        gv_record_failure(worker, GV_OUT_OF_MEMORY);
        return;
    }
    const struct gv_identity *identity = &worker->adapter.identity;
    struct gv_monitor *monitor =
        identity->type == GPUVET_DEVICE_SOFTWARE ? NULL : gv_monitor_start(identity);
    set_monitor(worker, monitor);
    if (gv_open_device(worker, worker->plan.needs_region) && publish_device(worker)) {
        gv_tailor_run(worker, execution.seconds);
        read_sensors(&execution);
        run_passes(&execution);
        read_sensors(&execution);
    }
    set_monitor(worker, NULL);
    gv_monitor_end(monitor, SENSOR_HASTE);
    free(execution.seconds);
}
