#include "run/tailoring.h"

#include "run/replay.h"

#include <inttypes.h>
#include <math.h>

#define RETENTION_SECONDS 8.0
#define SOFTWARE_RETENTION_SECONDS 0.5

/* Enough to warm a card. A smaller region, which is only a trial, gets its share of that. */
#define STRESS_SECONDS 12.0
#define MIN_STRESS_SECONDS 0.05
#define FULL_STRESS_BYTES (512.0 * GV_MIB)

#define BUDGET_SECONDS 300.0
#define SOFTWARE_BUDGET_SECONDS 100.0

/* For estimates, where no region was timed. */
#define ASSUMED_SPEED 100e9
#define ASSUMED_SOFTWARE_SPEED 1e9

enum {
    MAX_WALKING_SHIFTS = 32
};

struct gv_trial gv_trial_for(struct gv_worker *worker, size_t entry,
                             const struct gv_parameters *parameters, uint64_t pass)
{
    const struct gv_plan_entry *planned = &worker->plan.entries[entry];
    return (struct gv_trial){
        .suite = planned->suite,
        .gpu = worker->gpu,
        .sweeper = worker->sweeper,
        .parameters = parameters,
        .pass = pass,
        .members = &worker->plan.members[planned->first_test],
        .count = planned->count,
        .collector = &worker->collector,
        .first_result = planned->first_test,
    };
}

static bool is_software(const struct gv_worker *worker)
{
    return worker->adapter.identity.type == GPUVET_DEVICE_SOFTWARE;
}

static double stress_seconds(const struct gv_worker *worker)
{
    double bytes = (double)GV_MAX(worker->region.bytes, worker->settings.size.bytes);
    if (bytes == 0) {
        bytes = is_software(worker) ? FULL_STRESS_BYTES / 8 : FULL_STRESS_BYTES;
    }
    double seconds = STRESS_SECONDS * fmin(1, bytes / FULL_STRESS_BYTES);
    /* The first pass always completes, so its two stress tests should fit in a short run. */
    if (worker->settings.duration > 0) {
        seconds = fmin(seconds, worker->settings.duration / 2);
    }
    return fmax(seconds, MIN_STRESS_SECONDS);
}

static double estimate_pass(struct gv_worker *worker, const struct gv_parameters *parameters,
                            double *estimates)
{
    double assumed = is_software(worker) ? ASSUMED_SOFTWARE_SPEED : ASSUMED_SPEED;
    double speed = worker->write_speed > 0 ? worker->write_speed : assumed;
    double total = 0;
    for (size_t i = 0; i < worker->plan.entry_count; i++) {
        struct gv_trial trial = gv_trial_for(worker, i, parameters, worker->settings.first_pass);
        estimates[i] = trial.suite->estimate ? trial.suite->estimate(&trial, speed) : 1;
        total += estimates[i];
    }
    return total;
}

/* Never covers less of the region. Returns whether shifts had to be left out. */
static bool fit_budget(struct gv_worker *worker, struct gv_parameters *parameters,
                       double *estimates)
{
    double budget = is_software(worker) ? SOFTWARE_BUDGET_SECONDS : BUDGET_SECONDS;
    /* A long wait that the user asked for is no reason to test less. */
    struct gv_parameters trying = *parameters;
    trying.retention = fmin(trying.retention, RETENTION_SECONDS);
    uint32_t all = GV_MAX(MAX_WALKING_SHIFTS, parameters->modulus);
    for (trying.shifts = all; trying.shifts > 1; trying.shifts /= 2) {
        if (estimate_pass(worker, &trying, estimates) <= budget) {
            break;
        }
    }
    parameters->shifts = trying.shifts;
    return trying.shifts < all;
}

void gv_tailor_run(struct gv_worker *worker, double *estimates)
{
    struct gv_parameters parameters = worker->settings.parameters;
    parameters.stress_seconds = stress_seconds(worker);
    if (!worker->settings.has_retention) {
        parameters.retention = is_software(worker) ? SOFTWARE_RETENTION_SECONDS : RETENTION_SECONDS;
    }
    bool shortened = worker->plan.has_budget && parameters.shifts == 0 &&
                     fit_budget(worker, &parameters, estimates);
    double pass = estimate_pass(worker, &parameters, estimates);

    struct gv_device_result *result = gv_worker_lock(worker);
    worker->settings.parameters = parameters;
    if (!gv_set_replay_base(result, worker->pin, &worker->settings)) {
        gv_outcome_worsen(&result->outcome, GPUVET_CAUSE_OUT_OF_MEMORY,
                          "the host is out of memory");
    }
    worker->schedule.pass = pass;
    char note[GV_REASON_SIZE];
    if (shortened) {
        GV_FORMAT(note,
                  "to finish in reasonable time on this device, the walking and modulo tests run "
                  "at most %" PRIu32 " of their shifts, over the whole region; --shifts 32 runs "
                  "them all",
                  parameters.shifts);
        gv_worker_note(worker, note);
    }
    if (worker->plan.needs_region && worker->region.bytes < GV_GIB && !is_software(worker)) {
        gv_worker_note(worker, "with less than 1 GiB under test, the GPU's caches may have "
                               "answered in place of its memory");
    }
    gv_worker_unlock(worker);
}
