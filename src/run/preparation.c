/* What a worker settles and says between opening its device and the first test. */
#include "run/budget.h"
#include "run/replay.h"
#include "run/worker_private.h"

#include <inttypes.h>

bool gv_publish_device(struct gv_worker *worker, bool tests_region)
{
    struct gv_device_result *result = gv_worker_lock(worker);
    const struct gv_parameters *parameters = &worker->settings.parameters;
    bool fits = !parameters->inject || parameters->inject_offset < worker->region.bytes;
    if (tests_region) {
        result->tested_bytes = worker->region.bytes;
        result->allocations = worker->region.count;
    }
    result->core_count = gv_gpu_capabilities(worker->gpu)->core_count;
    result->compute_units = gv_gpu_capabilities(worker->gpu)->compute_units;
    if (!worker->recovery.is_resumed) {
        gv_log_device(&worker->logger, result);
    }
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

void gv_fit_to_device(struct gv_worker *worker, double *estimates)
{
    struct gv_budget_input input = {&worker->plan,   &worker->settings,    worker->gpu,
                                    worker->sweeper, worker->region.bytes, worker->write_speed};
    struct gv_budget budget = gv_fit_budget(&input, estimates);

    struct gv_device_result *result = gv_worker_lock(worker);
    worker->settings.parameters = budget.parameters;
    if (!gv_set_replay_base(result, worker->pin, &worker->settings)) {
        gv_outcome_worsen(&result->outcome, GPUVET_CAUSE_OUT_OF_MEMORY,
                          "the host is out of memory");
    }
    worker->schedule.pass = budget.pass_seconds;
    if (worker->plan.shard_count > 1) {
        char note[GV_REASON_SIZE];
        GV_FORMAT(note, "this run is only shard %" PRIu32 " of %" PRIu32 " of the selected tests",
                  worker->plan.shard, worker->plan.shard_count);
        gv_worker_note(worker, note);
    }
    if (budget.shortening[0]) {
        gv_worker_note(worker, budget.shortening);
    }
    if (worker->plan.needs_region && worker->size_remarks.warning[0]) {
        gv_worker_warn(worker, worker->size_remarks.warning);
    }
    if (worker->plan.needs_region && worker->size_remarks.note[0]) {
        gv_worker_note(worker, worker->size_remarks.note);
    }
    if (worker->plan.needs_region && worker->region.bytes < GV_GIB &&
        result->identity.type != GPUVET_DEVICE_SOFTWARE) {
        gv_worker_note(worker, "with less than 1 GiB under test, the GPU's caches may have "
                               "answered in place of its memory");
    }
    gv_worker_unlock(worker);
}
