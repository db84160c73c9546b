/* A worker's short jobs: starting up, single sweeps and closing. */
#include "harness/sweep/sweeper.h"
#include "run/worker_private.h"

#include <stdlib.h>

void gv_set_activity(struct gv_worker *worker, const char *activity)
{
    GV_FORMAT(gv_worker_lock(worker)->running_test, "%s", activity);
    gv_worker_unlock(worker);
}

struct gv_suite_run gv_worker_suite_run(struct gv_worker *worker, size_t entry, uint64_t pass)
{
    struct gv_suite_run run = gv_plan_suite_run(&worker->plan, entry);
    run.pass_results = worker->pass_results;
    run.gpu = worker->gpu;
    run.sweeper = worker->sweeper;
    run.parameters = &worker->settings.parameters;
    run.pass = pass;
    run.sink = &worker->sink;
    return run;
}

static bool refuse(struct gv_worker *worker, gpuvet_cause cause, const char *reason)
{
    gv_outcome_worsen(&gv_worker_lock(worker)->outcome, cause, reason);
    gv_worker_unlock(worker);
    return false;
}

static gpuvet_cause cause_of(enum gv_status status, bool has_begun)
{
    switch (status) {
    case GV_OUT_OF_MEMORY:
        return GPUVET_CAUSE_OUT_OF_MEMORY;
    case GV_NOT_COMPILED:
    case GV_CALL_FAILED:
        return has_begun ? GPUVET_CAUSE_WORK_NOT_DONE : GPUVET_CAUSE_NO_DRIVER;
    case GV_LOST:
        return GPUVET_CAUSE_LOST;
    case GV_HUNG:
        return GPUVET_CAUSE_HUNG;
    default:
        return GPUVET_CAUSE_WORK_NOT_DONE;
    }
}

void gv_record_failure(struct gv_worker *worker, const struct gv_failure *failure)
{
    if (failure->status <= GV_STOPPED) {
        return;
    }
    struct gv_device_result *result = gv_worker_lock(worker);
    char reason[sizeof result->outcome.reason];
    GV_FORMAT(reason, "%s, during %s", failure->message, result->running_test);
    gpuvet_cause cause = cause_of(failure->status, worker->schedule.passes_begun > 0);
    if (failure->status >= GV_LOST) {
        gv_note_incident(worker, cause, failure->message, false);
    }
    gv_device_record_stop(result, cause, reason, failure->status == GV_NOT_COMPILED);
    if (worker->gpu) {
        gv_gpu_describe_fault(worker->gpu, result->fault, sizeof result->fault);
    }
    worker->wants_checkpoint = true;
    gv_worker_unlock(worker);
}

bool gv_end_work(struct gv_worker *worker, struct gv_test_context *context, enum gv_status status)
{
    struct gv_failure failure = {status, "the host is out of memory"};
    if (context->gpu) {
        failure = gv_test_failure(context, GV_MAX(status, gv_gpu_health(context->gpu)));
    }
    gv_record_failure(worker, &failure);
    return failure.status == GV_OK;
}

void gv_job_discover(struct gv_worker *worker)
{
    struct gv_outcome failure = {0};
    gv_set_activity(worker, "the search for devices");
    gv_begin_slow_call(&worker->watch, GV_CALL_SET_UP);
    worker->instance = gv_instance_create(&failure);
    gv_end_slow_call(&worker->watch, GV_CALL_SET_UP);
    if (!worker->instance) {
        refuse(worker, failure.cause, failure.reason);
    }
}

static enum gv_status set_up_region(struct gv_worker *worker)
{
    gv_set_activity(worker, "allocation");
    GV_TRY(gv_sweeper_create(worker->gpu, &worker->region, &worker->sweeper));
    return gv_allocate_region(worker->gpu, worker->adapter.identity.pci, &worker->settings.size,
                              &worker->region, &worker->size_remarks);
}

bool gv_open_device(struct gv_worker *worker, bool needs_region)
{
    if (worker->adapter.unsupported[0]) {
        return refuse(worker, GPUVET_CAUSE_UNSUPPORTED, worker->adapter.unsupported);
    }
    gv_set_activity(worker, "start-up");
    enum gv_status status = GV_OK;
    if (!worker->gpu) {
        status = gv_gpu_create(worker->instance, worker->adapter.identity.index, &worker->watch,
                               &worker->gpu);
    }
    struct gv_test_context context = {.gpu = worker->gpu};
    if (status == GV_OK && needs_region && !worker->sweeper) {
        status = set_up_region(worker);
    }
    if (!gv_end_work(worker, &context, status)) {
        return false;
    }
    const struct gv_outcome *refusal = &worker->size_remarks.refusal;
    if (refusal->cause != GPUVET_CAUSE_NONE) {
        return refuse(worker, refusal->cause, refusal->reason);
    }
    return !needs_region || gv_inspect_region(worker, false);
}

void gv_job_open(struct gv_worker *worker)
{
    gv_open_device(worker, true);
}

static void sweep_constant(struct gv_worker *worker, enum gv_sweep_action action)
{
    struct gv_sweep sweep = {
        .action = action,
        .pattern = gv_pattern_constant(worker->constant_sweep.word),
        .bytes = worker->region.bytes,
        .number = 1,
    };
    struct gv_test_context context = {.gpu = worker->gpu};
    struct gv_script_run run;
    gv_set_activity(worker, "a sweep with a constant");
    gv_end_work(worker, &context, gv_sweeper_run_one(worker->sweeper, &context, &sweep, &run));
    worker->constant_sweep.bit_errors = run.found.bit_errors;
    free(run.found.details);
}

void gv_job_write_constant(struct gv_worker *worker)
{
    sweep_constant(worker, GV_ACTION_WRITE);
}

void gv_job_verify_constant(struct gv_worker *worker)
{
    sweep_constant(worker, GV_ACTION_VERIFY);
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
