#include "run/budget.h"

#include <math.h>

#define RETENTION_SECONDS 8.0
#define SOFTWARE_RETENTION_SECONDS 0.5

/* Enough to warm a card. A smaller region, which is only a quick look, gets its share of that. */
#define STRESS_SECONDS 12.0
#define MIN_STRESS_SECONDS 0.05
#define FULL_STRESS_BYTES (512.0 * GV_MIB)

#define UNIT_SHARE_OF_STRESS 0.025
#define BRIEF_UNIT_SECONDS 0.006

#define BUDGET_SECONDS 300.0
#define SOFTWARE_BUDGET_SECONDS 100.0

/* For estimates, where no region was timed. */
#define ASSUMED_SPEED 100e9
#define ASSUMED_SOFTWARE_SPEED 1e9

enum {
    MAX_WALKING_SHIFTS = 32
};

static bool is_software(const struct gv_budget_input *input)
{
    return gv_gpu_capabilities(input->gpu)->type == GPUVET_DEVICE_SOFTWARE;
}

static double stress_seconds(const struct gv_budget_input *input)
{
    double bytes = (double)GV_MAX(input->region_bytes, input->settings->size.bytes);
    if (bytes == 0) {
        bytes = is_software(input) ? FULL_STRESS_BYTES / 8 : FULL_STRESS_BYTES;
    }
    double seconds = STRESS_SECONDS * fmin(1, bytes / FULL_STRESS_BYTES);
    /* The first pass always completes, so its two stress tests should fit in a short run. */
    if (input->settings->duration > 0) {
        seconds = fmin(seconds, input->settings->duration / 2);
    }
    return fmax(seconds, MIN_STRESS_SECONDS);
}

static double estimate_pass(const struct gv_budget_input *input,
                            const struct gv_parameters *parameters, double *estimates)
{
    double assumed = is_software(input) ? ASSUMED_SOFTWARE_SPEED : ASSUMED_SPEED;
    double speed = input->write_speed > 0 ? input->write_speed : assumed;
    double total = 0;
    for (size_t i = 0; i < input->plan->entry_count; i++) {
        struct gv_suite_run run = gv_plan_suite_run(input->plan, i);
        run.gpu = input->gpu;
        run.sweeper = input->sweeper;
        run.parameters = parameters;
        run.pass = input->settings->first_pass;
        estimates[i] =
            run.suite->estimate ? run.suite->estimate(&run, speed) : run.suite->estimated_seconds;
        total += estimates[i];
    }
    return total;
}

/* Never covers less of the region. Returns whether shifts had to be left out. */
static bool fit_shifts(const struct gv_budget_input *input, struct gv_parameters *parameters,
                       double *estimates)
{
    double budget = is_software(input) ? SOFTWARE_BUDGET_SECONDS : BUDGET_SECONDS;
    /* A long wait that the user asked for is no reason to test less. */
    struct gv_parameters trying = *parameters;
    trying.retention = fmin(trying.retention, RETENTION_SECONDS);
    uint32_t all = GV_MAX(MAX_WALKING_SHIFTS, parameters->modulus);
    for (trying.shifts = all; trying.shifts > 1; trying.shifts /= 2) {
        if (estimate_pass(input, &trying, estimates) <= budget) {
            break;
        }
    }
    parameters->shifts = trying.shifts;
    return trying.shifts < all;
}

struct gv_budget gv_fit_budget(const struct gv_budget_input *input, double *estimates)
{
    struct gv_budget budget = {.parameters = input->settings->parameters};
    struct gv_parameters *parameters = &budget.parameters;
    parameters->stress_seconds = stress_seconds(input);
    parameters->unit_seconds = fmin(parameters->stress_seconds * UNIT_SHARE_OF_STRESS,
                                    input->plan->is_brief ? BRIEF_UNIT_SECONDS : HUGE_VAL);
    if (!input->settings->has_retention) {
        parameters->retention = is_software(input) ? SOFTWARE_RETENTION_SECONDS : RETENTION_SECONDS;
    }
    budget.is_shortened = input->plan->has_budget && parameters->shifts == 0 &&
                          fit_shifts(input, parameters, estimates);
    budget.pass_seconds = estimate_pass(input, parameters, estimates);
    return budget;
}
