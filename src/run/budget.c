#include "run/budget.h"

#include <inttypes.h>
#include <math.h>

#define RETENTION_SECONDS 8.0
#define SOFTWARE_RETENTION_SECONDS 0.5

/* Enough to warm a card. A smaller region, which is only a quick look, gets its share of that. */
#define STRESS_SECONDS 12.0
#define MIN_STRESS_SECONDS 0.05
#define FULL_STRESS_BYTES (512.0 * GV_MIB)

/* In the standard profile, unless --retention is given. Its two waits make stress.compute longer by
 * more than this takes from stress.memory. The longest pause is still 2 s, in which clocks fall. */
#define STANDARD_STRESS_SHARE 0.75
#define STANDARD_IDLE_SHARE 0.5

#define UNIT_SHARE_OF_STRESS 0.025
#define BRIEF_UNIT_SECONDS 0.006

/* For a card with memory of its own, and for a phone, an integrated GPU or a software device. */
#define CARD_BUDGET_SECONDS 300.0
#define SHARED_BUDGET_SECONDS 90.0

/* For estimates, where no region was timed. */
#define ASSUMED_SPEED 100e9
#define ASSUMED_SOFTWARE_SPEED 1e9

enum {
    MAX_WALKING_SHIFTS = 32
};

/* Ways to shorten a pass, the mildest first. None leaves out a test, or any of the region. */
static const struct step {
    uint32_t shifts; /* 0 for all */
    double divisor;  /* of the times for which tests load the device, or wait */
    uint32_t copies; /* 0 for all */
} steps[] = {{0, 1, 0}, {16, 1, 0}, {8, 1, 0}, {4, 1, 0},
             {4, 2, 4}, {2, 2, 4},  {1, 2, 4}, {1, 4, 2}};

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
    for (size_t i = 0; i < input->plan->entry_count; i++) {
        struct gv_suite_run run = gv_plan_suite_run(input->plan, i);
        run.gpu = input->gpu;
        run.sweeper = input->sweeper;
        run.parameters = parameters;
        run.pass = input->settings->first_pass;
        estimates[i] =
            run.suite->estimate ? run.suite->estimate(&run, speed) : run.suite->estimated_seconds;
        if (i > 0 && gv_plan_loads_waits(input->plan, i - 1)) {
            estimates[i - 1] = fmax(estimates[i - 1], estimates[i]);
            estimates[i] = 0;
        }
    }
    double total = 0;
    for (size_t i = 0; i < input->plan->entry_count; i++) {
        total += estimates[i];
    }
    return total;
}

static struct gv_parameters shortened(const struct gv_budget_input *input,
                                      struct gv_parameters parameters, struct step step)
{
    parameters.shifts = step.shifts ? step.shifts : GV_MAX(MAX_WALKING_SHIFTS, parameters.modulus);
    parameters.stress_seconds = fmax(parameters.stress_seconds / step.divisor, MIN_STRESS_SECONDS);
    parameters.copies = step.copies;
    parameters.unit_seconds /= step.divisor;
    if (!input->settings->has_retention) {
        parameters.retention /= step.divisor;
        parameters.idle_seconds /= step.divisor;
    }
    return parameters;
}

static double budget_seconds(const struct gv_budget_input *input)
{
    bool is_integrated = gv_gpu_capabilities(input->gpu)->type == GPUVET_DEVICE_INTEGRATED;
    return is_integrated || is_software(input) ? SHARED_BUDGET_SECONDS : CARD_BUDGET_SECONDS;
}

/* The first step that fits, or else the last. */
static struct step choose_step(const struct gv_budget_input *input, struct gv_parameters parameters,
                               double *estimates)
{
    /* A long wait that the user asked for is no reason to test less. */
    parameters.retention = fmin(parameters.retention, RETENTION_SECONDS);
    parameters.idle_seconds = fmin(parameters.idle_seconds, RETENTION_SECONDS);
    size_t i = 0;
    for (; i + 1 < GV_COUNT_OF(steps); i++) {
        struct gv_parameters trying = shortened(input, parameters, steps[i]);
        if (estimate_pass(input, &trying, estimates) <= budget_seconds(input)) {
            break;
        }
    }
    return steps[i];
}

static void describe(struct gv_budget *budget, const struct gv_parameters *full)
{
    const struct gv_parameters *now = &budget->parameters;
    GV_FORMAT(budget->shortening,
              "to finish in reasonable time on this device, the walking and modulo tests run "
              "at most %" PRIu32 " of their shifts, over the whole region",
              now->shifts);
    if (now->copies > 0) {
        GV_APPEND(budget->shortening, "; bandwidth.copy makes only %" PRIu32 " copies",
                  now->copies);
    }
    if (now->stress_seconds < full->stress_seconds) {
        GV_APPEND(budget->shortening, "; the stress and unit tests get %.0f%% of their usual time",
                  100 * now->stress_seconds / full->stress_seconds);
    }
    if (now->retention < full->retention) {
        GV_APPEND(budget->shortening, "; --retention is %s, not %s",
                  gv_duration(now->retention).text, gv_duration(full->retention).text);
    }
    GV_APPEND(budget->shortening, "; --shifts 32 runs everything in full");
}

struct gv_budget gv_fit_budget(const struct gv_budget_input *input, double *estimates)
{
    struct gv_budget budget = {.parameters = input->settings->parameters};
    struct gv_parameters *parameters = &budget.parameters;
    parameters->checks_before_writes = input->plan->checks_before_writes;
    parameters->stress_seconds = stress_seconds(input);
    parameters->unit_seconds = fmin(parameters->stress_seconds * UNIT_SHARE_OF_STRESS,
                                    input->plan->is_brief ? BRIEF_UNIT_SECONDS : HUGE_VAL);
    if (!input->settings->has_retention) {
        parameters->retention = is_software(input) ? SOFTWARE_RETENTION_SECONDS : RETENTION_SECONDS;
    }
    parameters->idle_seconds = parameters->retention;
    if (input->plan->has_budget && !input->settings->has_retention) {
        parameters->stress_seconds =
            fmax(parameters->stress_seconds * STANDARD_STRESS_SHARE, MIN_STRESS_SECONDS);
        parameters->idle_seconds *= STANDARD_IDLE_SHARE;
    }
    if (input->plan->has_budget && parameters->shifts == 0) {
        const struct gv_parameters full = *parameters;
        struct step step = choose_step(input, full, estimates);
        *parameters = shortened(input, full, step);
        if (step.shifts > 0) {
            describe(&budget, &full);
        }
    }
    budget.pass_seconds = estimate_pass(input, parameters, estimates);
    return budget;
}
