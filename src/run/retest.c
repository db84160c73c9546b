/* Runs the memory tests again, into a result of their own that serves only the diagnosis. */
#include "diagnosis/diagnosis.h"
#include "harness/sweep/sweeper.h"
#include "run/worker_private.h"

#include <stdlib.h>

/* More than any cache holds. The host compares far slower than a GPU. */
#define MAX_COPIED_BYTES GV_GIB
/* No further test begins after this long. */
#define MAX_SECONDS 40.0
#define MAX_STRESS_SECONDS 1.0
#define MAX_RETENTION_SECONDS 8.0

struct retest {
    struct gv_worker *worker;
    struct gv_result_sink sink;
    struct gv_region region; /* the start of the worker's, which owns the allocations */
    struct gv_sweeper *sweeper;
};

static void run_memory_tests(struct retest *retest)
{
    struct gv_worker *worker = retest->worker;
    struct gv_parameters parameters = worker->settings.parameters;
    parameters.shifts = 1;
    parameters.stress_seconds = GV_MIN(parameters.stress_seconds, MAX_STRESS_SECONDS);
    parameters.retention = GV_MIN(parameters.retention, MAX_RETENTION_SECONDS);
    parameters.idle_seconds = GV_MIN(parameters.idle_seconds, MAX_RETENTION_SECONDS);
    parameters.checks_before_writes = false;
    parameters.inject = false;
    parameters.follow_errors = false;
    parameters.list_errors = false;
    double started = gv_gpu_now(worker->gpu);
    for (size_t entry = 0; entry < worker->plan.entry_count; entry++) {
        struct gv_suite_run run = gv_worker_suite_run(worker, entry, worker->settings.first_pass);
        if (run.suite->kind != GV_KIND_MEMORY) {
            continue;
        }
        if (gv_gpu_poll(worker->gpu) != GV_OK || gv_gpu_now(worker->gpu) - started > MAX_SECONDS) {
            return;
        }
        struct gv_test_result of_pass = {0};
        run.sweeper = retest->sweeper;
        run.parameters = &parameters;
        run.sink = &retest->sink;
        run.pass_results = &of_pass;
        (void)gv_run_suite(&run);
        free(of_pass.details);
    }
}

static void examine(struct retest *retest)
{
    struct gv_device_result *again = &retest->sink.result;
    struct gv_test_context context = {
        .gpu = retest->worker->gpu,
        .sweeper = retest->sweeper,
        .seed = retest->worker->settings.parameters.seed,
        .has_errors = true,
    };
    gv_plan_examination(again, &again->examination);
    if (again->examination.place_count + again->examination.coupling_count > 0) {
        gv_run_examination(&context, &retest->region, &again->slow_memory, &again->examination,
                           &again->channels);
    }
}

/* No verdict rests on it, so only a device that has stopped working is a failure. */
static void take(struct retest *retest, enum gv_sweep_route route)
{
    struct gv_worker *worker = retest->worker;
    char activity[GV_NAME_SIZE];
    GV_FORMAT(activity, "%s", retest->sink.result.running_test);
    gv_set_activity(worker, "the retest of memory");
    if (route == GV_ROUTE_COPIES) {
        retest->region.bytes = GV_MIN(retest->region.bytes, MAX_COPIED_BYTES);
    }
    gv_begin_retest(&retest->sink.result, route, retest->region.bytes);
    if (gv_sweeper_create(worker->gpu, &retest->region, &retest->sweeper) == GV_OK &&
        gv_sweeper_set_route(retest->sweeper, route) == GV_OK) {
        run_memory_tests(retest);
        if (!gv_sweeper_has_bad_copies(retest->sweeper)) {
            examine(retest);
            struct gv_retest found = gv_judge_retest(&retest->sink.result);
            gv_worker_lock(worker)->retest = found;
            gv_worker_unlock(worker);
        }
    }
    gv_sweeper_destroy(retest->sweeper);
    if (gv_end_work(worker, &(struct gv_test_context){.gpu = worker->gpu}, GV_OK)) {
        gv_set_activity(worker, activity);
    }
}

void gv_retest_memory(struct gv_worker *worker, unsigned *taken)
{
    struct retest retest = {
        .worker = worker,
        .sink = {.started = worker->sink.started, .lock = worker->sink.lock},
        .region = worker->region,
    };
    if (!worker->plan.needs_region || gv_gpu_poll(worker->gpu) != GV_OK ||
        gv_gpu_health(worker->gpu) != GV_OK) {
        return;
    }
    const struct gv_device_result *result = gv_worker_lock(worker);
    bool may_be_due = gv_device_error_count(result) > 0 && result->retest.finding_count == 0 &&
                      gv_device_result_copy(&retest.sink.result, result);
    gv_worker_unlock(worker);
    if (!may_be_due) {
        return;
    }
    gv_diagnose(&retest.sink.result);
    enum gv_sweep_route route = gv_choose_retest(&retest.sink.result);
    if (route != GV_ROUTE_SHADERS && !(*taken >> route & 1)) {
        *taken |= 1U << route;
        take(&retest, route);
    }
    gv_device_result_finish(&retest.sink.result);
}
