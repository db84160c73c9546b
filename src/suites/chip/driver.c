#include "suites/chip/driver.h"

#include "suites/chip/judge.h"
#include "vk/batch.h"
#include "vk/pace.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum {
    SLOTS = 2,
    MIN_GROUPS = 4,   /* so that even a device that is held up tests more than one core */
    WIDE_GROUPS = 16, /* or two for each core, in a survey's last round */
    /* Enough to fill the largest device twice. A round gains groups up to here, then steps. */
    FULL_GROUPS = 4096,
    GROUP_BYTES = GV_WORKLOAD_LANES * sizeof(struct gv_answer),
};

/* A round this long shows the device's speed, not the cost of starting it. */
#define TELLING_SECONDS 0.001

struct slot {
    struct gv_batch *batch;
    struct gv_buffer *answers; /* of the round's groups, then of those that filled its set */
    uint32_t capacity;         /* in groups */
    struct gv_round round;
    uint32_t nonce;
    uint32_t fill_nonce;
};

struct gv_driver {
    const struct gv_trial *trial;
    const struct gv_workload *workload;
    struct gv_pipeline *pipeline;
    struct gv_judge judge;
    struct slot slots[SLOTS];
    uint64_t random;
    uint64_t queued; /* rounds, since the start */
    uint64_t judged;
    uint32_t least_groups;
    uint32_t most_groups;
    struct gv_pace pace;
    double units;
    double best_speed; /* in units a second */
    double last_speed;
    double last_seconds;
};

static double units_of(const struct gv_round *round)
{
    return (double)round->groups * round->steps;
}

static struct gv_round plan_round(const struct gv_driver *driver, uint32_t key, double most_units)
{
    const struct gv_workload *workload = driver->workload;
    double largest = (double)driver->most_groups * workload->most_steps;
    uint32_t units = (uint32_t)gv_pace_next(&driver->pace, (uint64_t)fmin(most_units, largest));
    uint32_t steps = gv_floor_power_of_two(units / GV_MIN(driver->most_groups, FULL_GROUPS));

    struct gv_round round = {.number = driver->queued, .key = key};
    round.steps = GV_MIN(GV_MAX(steps, workload->least_steps), workload->most_steps);
    round.groups = GV_MIN(GV_MAX(units / round.steps, driver->least_groups), driver->most_groups);
    round.variants = GV_MIN(workload->variants, round.groups);
    if (workload->plan_set) {
        workload->plan_set(workload, &round);
    }
    return round;
}

static enum gv_status make_room(struct gv_driver *driver, struct slot *slot)
{
    uint32_t groups = slot->round.groups + slot->round.fill_groups;
    if (groups <= slot->capacity) {
        return GV_OK;
    }
    gv_buffer_destroy(slot->answers);
    slot->answers = NULL;
    slot->capacity = 0;
    /* With room to spare, since the pace wavers and allocating holds the device up. */
    groups = GV_MIN(2 * slot->round.groups, driver->most_groups) + 2 * slot->round.fill_groups;
    GV_TRY(gv_buffer_create(driver->trial->gpu, GV_MEMORY_HOST, (uint64_t)groups * GROUP_BYTES,
                            &slot->answers));
    slot->capacity = groups;
    return GV_OK;
}

/* Returns the dispatch's nonce. */
static uint32_t record(const struct gv_driver *driver, const struct slot *slot, bool filling)
{
    const struct gv_round *round = &slot->round;
    uint32_t groups = filling ? round->fill_groups : round->groups;
    struct gv_workload_push push = {
        .nonce = gv_gpu_nonce(driver->trial->gpu),
        .key = round->key,
        .steps = filling ? round->fill_steps : round->steps,
        .variants = round->variants,
        .tiles = round->tiles,
        .inversion = round->inversion,
        .filling = filling,
    };
    struct gv_dispatch dispatch = {
        .pipeline = driver->pipeline,
        .bindings = {{slot->answers, filling ? (uint64_t)round->groups * GROUP_BYTES : 0,
                      (uint64_t)groups * GROUP_BYTES}},
        .push = &push,
        .push_bytes = sizeof push,
        .groups = {groups},
    };
    if (driver->workload->set) {
        dispatch.bindings[1] = gv_buffer_whole(driver->workload->set);
    }
    gv_batch_dispatch(slot->batch, &dispatch);
    return push.nonce;
}

static enum gv_status submit(const struct gv_driver *driver, struct slot *slot)
{
    GV_TRY(gv_batch_begin(slot->batch));
    if (slot->round.fill_groups) {
        slot->fill_nonce = record(driver, slot, true);
        gv_batch_barrier(slot->batch);
    }
    slot->nonce = record(driver, slot, false);
    return gv_batch_submit(slot->batch);
}

static enum gv_status await_receipts(const struct gv_driver *driver, const struct slot *slot,
                                     double *seconds)
{
    GV_TRY(gv_batch_wait(slot->batch, seconds));
    const struct gv_round *round = &slot->round;
    const struct gv_answer *answers = gv_buffer_data(slot->answers);
    uint32_t work = driver->workload->fixed_work + round->steps * driver->workload->step_work;
    uint32_t missing = gv_missing_receipts(answers, round->groups, slot->nonce, work) +
                       gv_missing_receipts(&answers[(size_t)round->groups * GV_WORKLOAD_LANES],
                                           round->fill_groups, slot->fill_nonce, round->fill_work);
    if (missing) {
        return gv_gpu_fail(driver->trial->gpu, GV_WORK_NOT_DONE,
                           "%" PRIu32 " of %" PRIu32 " invocations left no receipt for their work",
                           missing, (round->groups + round->fill_groups) * GV_WORKLOAD_LANES);
    }
    return GV_OK;
}

static enum gv_status run_again(const struct gv_driver *driver, struct slot *slot,
                                const struct gv_suspects *suspects)
{
    GV_TRY(submit(driver, slot));
    GV_TRY(await_receipts(driver, slot, NULL));
    gv_judge_repeat(suspects, gv_buffer_data(slot->answers), gv_trial_lock(driver->trial, 0));
    gv_trial_unlock(driver->trial, 0);
    return GV_OK;
}

static enum gv_status judge_oldest(struct gv_driver *driver)
{
    struct slot *slot = &driver->slots[driver->judged++ % SLOTS];
    const struct gv_round *round = &slot->round;
    GV_TRY(await_receipts(driver, slot, &driver->last_seconds));

    gv_pace_observe(&driver->pace, units_of(round), driver->last_seconds);
    driver->last_speed = units_of(round) / fmax(driver->last_seconds, 1e-6);
    driver->best_speed = fmax(driver->best_speed, driver->last_speed);

    driver->workload->expect(driver->workload, round, driver->judge.expected);
    double at = gv_trial_clock(driver->trial);
    struct gv_suspects suspects = gv_judge_round(
        &driver->judge, round, gv_buffer_data(slot->answers), at, gv_trial_lock(driver->trial, 0));
    gv_trial_unlock(driver->trial, 0);
    return suspects.count ? run_again(driver, slot, &suspects) : GV_OK;
}

static enum gv_status queue_units(struct gv_driver *driver, double most_units)
{
    struct slot *slot = &driver->slots[driver->queued % SLOTS];
    uint32_t key = gv_random32(&driver->random);
    for (;;) {
        slot->round = plan_round(driver, key, most_units);
        enum gv_status status = make_room(driver, slot);
        if (status == GV_OK) {
            break;
        }
        if (status != GV_OUT_OF_MEMORY || slot->round.groups == 1) {
            return status;
        }
        driver->most_groups = slot->round.groups / 2;
    }
    GV_TRY(submit(driver, slot));
    driver->queued++;
    driver->units += units_of(&slot->round);
    return GV_OK;
}

enum gv_status gv_driver_queue(struct gv_driver *driver, double seconds)
{
    if (driver->queued - driver->judged == SLOTS) {
        GV_TRY(judge_oldest(driver));
    }
    return queue_units(driver, fmax(seconds, 0) * driver->best_speed);
}

enum gv_status gv_driver_drain(struct gv_driver *driver)
{
    while (driver->judged < driver->queued) {
        GV_TRY(judge_oldest(driver));
    }
    return GV_OK;
}

static void destroy(struct gv_driver *driver)
{
    if (!driver) {
        return;
    }
    for (size_t i = 0; i < SLOTS; i++) {
        gv_batch_destroy(driver->slots[i].batch);
        gv_buffer_destroy(driver->slots[i].answers);
    }
    gv_pipeline_destroy(driver->pipeline);
    free(driver->judge.expected);
    free(driver);
}

enum gv_status gv_driver_finish(struct gv_driver *driver, enum gv_status status)
{
    while (status == GV_STOPPED && driver && driver->judged < driver->queued) {
        enum gv_status judged = judge_oldest(driver);
        status = GV_MAX(status, judged);
    }
    destroy(driver);
    return status;
}

/* The first round says little: some drivers compile the shader only when it is first used. */
static enum gv_status find_speed(struct gv_driver *driver)
{
    bool largest = false;
    while (driver->judged < 2 || (driver->last_seconds < TELLING_SECONDS && !largest)) {
        largest = driver->pace.units >= (double)driver->most_groups * driver->workload->most_steps;
        GV_TRY(queue_units(driver, HUGE_VAL));
        GV_TRY(gv_driver_drain(driver));
    }
    return GV_OK;
}

enum gv_status gv_driver_start(const struct gv_trial *trial, const struct gv_workload *workload,
                               struct gv_driver **driver)
{
    struct gv_driver *made = calloc(1, sizeof *made);
    *driver = made;
    if (made) {
        made->judge.expected = calloc(workload->variants, GV_WORKLOAD_LANES * sizeof(uint32_t));
    }
    if (!made || !made->judge.expected) {
        return gv_gpu_out_of_host_memory(trial->gpu);
    }
    made->trial = trial;
    made->workload = workload;
    made->judge.workload = workload;
    made->judge.pass = trial->pass;
    made->random = gv_trial_seed(trial, 0);
    made->least_groups = MIN_GROUPS;
    made->most_groups = workload->most_groups;
    made->pace.units = workload->least_steps;

    GV_TRY(gv_pipeline_create(trial->gpu, workload->shader, workload->constants,
                              workload->constant_count, &made->pipeline));
    for (size_t i = 0; i < SLOTS; i++) {
        GV_TRY(gv_batch_create(trial->gpu, &made->slots[i].batch));
    }
    return find_speed(made);
}

double gv_driver_work_seconds(const struct gv_driver *driver)
{
    return driver->units / driver->best_speed;
}

double gv_driver_speed(const struct gv_driver *driver)
{
    return driver->last_speed;
}

static enum gv_status run_survey(struct gv_driver *driver, struct gv_survey survey)
{
    for (uint32_t round = 0; round < survey.rounds; round++) {
        if (round + 1 == survey.rounds) {
            /* Rounds that were sized by time alone may never have reached some cores. */
            uint32_t cores = gv_gpu_capabilities(driver->trial->gpu)->core_count;
            driver->least_groups = GV_MAX(WIDE_GROUPS, 2 * cores);
        }
        GV_TRY(gv_driver_queue(driver, survey.seconds / survey.rounds));
        gv_trial_progress(driver->trial, (double)round / survey.rounds);
    }
    return gv_driver_drain(driver);
}

enum gv_status gv_driver_survey(const struct gv_trial *trial, const struct gv_workload *workload,
                                struct gv_survey survey)
{
    struct gv_driver *driver = NULL;
    enum gv_status status = gv_driver_start(trial, workload, &driver);
    if (status == GV_OK) {
        status = run_survey(driver, survey);
    }
    return gv_driver_finish(driver, status);
}
