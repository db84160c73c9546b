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

struct look {
    struct gv_worker *worker;
    struct gv_result_sink sink;
    struct gv_region region; /* the start of the worker's, which owns the allocations */
    struct gv_sweeper *sweeper;
};

static void run_memory_tests(struct look *look)
{
    struct gv_worker *worker = look->worker;
    struct gv_parameters parameters = worker->settings.parameters;
    parameters.shifts = 1;
    parameters.stress_seconds = GV_MIN(parameters.stress_seconds, MAX_STRESS_SECONDS);
    parameters.retention = GV_MIN(parameters.retention, MAX_RETENTION_SECONDS);
    parameters.inject = false;
    parameters.follow_errors = false;
    parameters.list_errors = false;
    double started = gv_gpu_now(worker->gpu);
    for (size_t entry = 0; entry < worker->plan.entry_count; entry++) {
        struct gv_suite_run run = gv_plan_suite_run(&worker->plan, entry);
        if (run.suite->kind != GV_KIND_MEMORY) {
            continue;
        }
        if (gv_gpu_poll(worker->gpu) != GV_OK || gv_gpu_now(worker->gpu) - started > MAX_SECONDS) {
            return;
        }
        struct gv_test_result of_pass = {0};
        run.gpu = worker->gpu;
        run.sweeper = look->sweeper;
        run.parameters = &parameters;
        run.pass = worker->settings.first_pass;
        run.sink = &look->sink;
        run.pass_results = &of_pass;
        (void)gv_run_suite(&run);
        free(of_pass.details);
    }
}

static void examine(struct look *look)
{
    struct gv_device_result *again = &look->sink.result;
    struct gv_test_context context = {
        .gpu = look->worker->gpu,
        .sweeper = look->sweeper,
        .seed = look->worker->settings.parameters.seed,
        .has_errors = true,
    };
    gv_plan_examination(again, &again->examination);
    if (again->examination.place_count + again->examination.coupling_count > 0) {
        gv_run_examination(&context, &look->region, &again->slow_memory, &again->examination,
                           &again->channels);
    }
}

/* No verdict rests on it, so only a device that has stopped working is a failure. */
static void take(struct look *look, enum gv_sweep_route route)
{
    struct gv_worker *worker = look->worker;
    char activity[GV_NAME_SIZE];
    GV_FORMAT(activity, "%s", look->sink.result.running_test);
    gv_set_activity(worker, "a second look at memory");
    if (route == GV_ROUTE_COPIES) {
        look->region.bytes = GV_MIN(look->region.bytes, MAX_COPIED_BYTES);
    }
    gv_begin_second_look(&look->sink.result, route, look->region.bytes);
    if (gv_sweeper_create(worker->gpu, &look->region, &look->sweeper) == GV_OK &&
        gv_sweeper_set_route(look->sweeper, route) == GV_OK) {
        run_memory_tests(look);
        if (!gv_sweeper_has_bad_copies(look->sweeper)) {
            examine(look);
            struct gv_second_look found = gv_judge_second_look(&look->sink.result);
            gv_worker_lock(worker)->second_look = found;
            gv_worker_unlock(worker);
        }
    }
    gv_sweeper_destroy(look->sweeper);
    if (gv_end_work(worker, &(struct gv_test_context){.gpu = worker->gpu}, GV_OK)) {
        gv_set_activity(worker, activity);
    }
}

void gv_take_second_look(struct gv_worker *worker, unsigned *taken)
{
    struct look look = {
        .worker = worker,
        .sink = {.started = worker->sink.started, .lock = worker->sink.lock},
        .region = worker->region,
    };
    if (!worker->plan.needs_region || gv_gpu_poll(worker->gpu) != GV_OK ||
        gv_gpu_health(worker->gpu) != GV_OK) {
        return;
    }
    const struct gv_device_result *result = gv_worker_lock(worker);
    bool may_be_due = gv_device_error_count(result) > 0 && result->second_look.finding_count == 0 &&
                      gv_device_result_copy(&look.sink.result, result);
    gv_worker_unlock(worker);
    if (!may_be_due) {
        return;
    }
    gv_diagnose(&look.sink.result);
    enum gv_sweep_route route = gv_choose_second_look(&look.sink.result);
    if (route != GV_ROUTE_SHADERS && !(*taken >> route & 1)) {
        *taken |= 1U << route;
        take(&look, route);
    }
    gv_device_result_finish(&look.sink.result);
}
