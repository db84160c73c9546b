#include "harness/checksum/checksum_runner.h"

#include "harness/checksum/compare.h"
#include "harness/pace.h"
#include "harness/pipelines.h"
#include "harness/resources.h"
#include "harness/ring.h"

#include <math.h>

enum {
    DEPTH = 2,
    MIN_GROUPS = 4,   /* so that even a device that is held up tests more than one core */
    WIDE_GROUPS = 16, /* or two for each core, in a test's last round */
    /* Enough to fill the largest device twice. A round gains groups up to here, then steps. */
    FULL_GROUPS = 4096,
    GROUP_BYTES = GV_WORKLOAD_LANES * sizeof(struct gv_answer),
};

/* A round this long shows the device's speed, not the cost of starting it. */
#define MIN_TIMED_SECONDS 0.001

static const struct gv_layout layout = {
    {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER},
    sizeof(struct gv_workload_push),
};

struct submission {
    struct gv_buffer *answers; /* of the round's groups, then of those that filled its set */
    uint32_t capacity;         /* in groups */
    struct gv_round round;
    uint32_t nonce;
    uint32_t fill_nonce;
};

struct gv_checksum_runner {
    struct gv_test_context *test;
    struct gv_workload workload;
    const struct gv_pipeline *pipeline;
    struct gv_ring ring;
    struct submission submissions[DEPTH];
    uint64_t random;
    uint32_t min_groups;
    uint32_t max_groups;
    struct gv_pace pace;
    double units;
    double best_speed; /* in units a second */
    double last_speed;

    /* Of the round that is being checked. */
    struct submission *checking;
    struct gv_case_findings findings;
    uint32_t first_results[GV_CASE_SAMPLES];
    uint32_t expected[];
};

static double units_of(const struct gv_round *round)
{
    return (double)round->groups * round->steps;
}

static struct gv_round plan_round(const struct gv_checksum_runner *runner, uint32_t key,
                                  double max_units)
{
    const struct gv_workload *workload = &runner->workload;
    double largest = (double)runner->max_groups * workload->max_steps;
    uint32_t units = (uint32_t)gv_pace_next(&runner->pace, (uint64_t)fmin(max_units, largest));
    uint32_t steps = gv_floor_power_of_two(units / GV_MIN(runner->max_groups, FULL_GROUPS));

    struct gv_round round = {.workload = workload, .number = runner->ring.submitted, .key = key};
    round.steps = GV_MIN(GV_MAX(steps, workload->min_steps), workload->max_steps);
    round.groups = GV_MIN(GV_MAX(units / round.steps, runner->min_groups), runner->max_groups);
    round.variants = GV_MIN(workload->variants, round.groups);
    if (workload->plan_set) {
        workload->plan_set(&round);
    }
    return round;
}

static enum gv_status make_room(struct gv_checksum_runner *runner, struct submission *submission)
{
    const struct gv_round *round = &submission->round;
    if (round->groups + round->fill_groups <= submission->capacity) {
        return GV_OK;
    }
    gv_buffer_destroy(submission->answers);
    submission->capacity = 0;
    /* With room to spare, since the pace wavers and allocating holds the device up. */
    uint32_t groups = GV_MIN(2 * round->groups, runner->max_groups) + 2 * round->fill_groups;
    GV_TRY(gv_buffer_create(runner->test->gpu, GV_MEMORY_HOST, (uint64_t)groups * GROUP_BYTES,
                            &submission->answers));
    submission->capacity = groups;
    return GV_OK;
}

/* Returns the dispatch's nonce. */
static uint32_t add_dispatch(const struct gv_checksum_runner *runner,
                             const struct submission *submission, struct gv_batch *batch,
                             bool filling)
{
    const struct gv_round *round = &submission->round;
    uint32_t groups = filling ? round->fill_groups : round->groups;
    struct gv_workload_push push = {
        .nonce = gv_gpu_nonce(runner->test->gpu),
        .key = round->key,
        .steps = filling ? round->fill_steps : round->steps,
        .variants = round->variants,
        .tiles = round->tiles,
        .inversion = round->inversion,
        .filling = filling,
    };
    struct gv_dispatch dispatch = {
        .pipeline = runner->pipeline,
        .bindings = {{submission->answers, filling ? (uint64_t)round->groups * GROUP_BYTES : 0,
                      (uint64_t)groups * GROUP_BYTES}},
        .push = &push,
        .groups = {groups},
    };
    if (runner->workload.set) {
        dispatch.bindings[1] = gv_buffer_whole(runner->workload.set);
    }
    gv_batch_dispatch(batch, &dispatch);
    return push.nonce;
}

static void add_round(const struct gv_checksum_runner *runner, struct submission *submission,
                      struct gv_batch *batch)
{
    if (submission->round.fill_groups) {
        submission->fill_nonce = add_dispatch(runner, submission, batch, true);
        gv_batch_barrier(batch);
    }
    submission->nonce = add_dispatch(runner, submission, batch, false);
}

static enum gv_status check_receipts(const struct gv_checksum_runner *runner)
{
    const struct submission *submission = runner->checking;
    const struct gv_round *round = &submission->round;
    const struct gv_answer *answers = gv_buffer_data(submission->answers);
    size_t count = (size_t)round->groups * GV_WORKLOAD_LANES;
    size_t fill_count = (size_t)round->fill_groups * GV_WORKLOAD_LANES;
    struct gv_plain_receipt receipt = {
        submission->nonce, runner->workload.fixed_work + round->steps * runner->workload.step_work};
    struct gv_plain_receipt fill_receipt = {submission->fill_nonce, round->fill_work};
    uint32_t missing =
        gv_count_missing_receipts(answers, sizeof *answers, count, receipt) +
        gv_count_missing_receipts(answers + count, sizeof *answers, fill_count, fill_receipt);
    return gv_require_receipts(runner->test, missing, count + fill_count, "invocation");
}

static uint32_t result_of_sample(const struct gv_checksum_runner *runner, uint32_t sample)
{
    const struct gv_answer *answers = gv_buffer_data(runner->checking->answers);
    return answers[runner->findings.sampled[sample]].result;
}

static enum gv_status run_again(void *user)
{
    struct gv_checksum_runner *runner = user;
    for (uint32_t i = 0; i < runner->findings.sample_count; i++) {
        runner->first_results[i] = result_of_sample(runner, i);
    }
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin_rerun(&runner->ring, &batch));
    add_round(runner, runner->checking, batch);
    GV_TRY(gv_batch_run(batch, NULL));
    return check_receipts(runner);
}

static bool is_same(void *user, uint32_t sample)
{
    const struct gv_checksum_runner *runner = user;
    return result_of_sample(runner, sample) == runner->first_results[sample];
}

static enum gv_status check_round(void *user, uint64_t number, double seconds)
{
    struct gv_checksum_runner *runner = user;
    runner->checking = &runner->submissions[number % DEPTH];
    const struct gv_round *round = &runner->checking->round;
    GV_TRY(check_receipts(runner));

    gv_pace_observe(&runner->pace, units_of(round), seconds);
    runner->last_speed = units_of(round) / fmax(seconds, 1e-6);
    runner->best_speed = fmax(runner->best_speed, runner->last_speed);

    runner->workload.expect(round, runner->expected);
    runner->findings.sample_count = 0;
    gv_compare_round(runner->test, round, runner->expected,
                     gv_buffer_data(runner->checking->answers), &runner->findings);
    return gv_record_and_rerun(
        runner->test, &runner->findings,
        (struct gv_rerun){.run = run_again, .is_same = is_same, .user = runner});
}

enum gv_status gv_checksum_queue(struct gv_checksum_runner *runner, double seconds)
{
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin(&runner->ring, &batch));
    struct submission *submission = &runner->submissions[runner->ring.submitted % DEPTH];
    uint32_t key = gv_random32(&runner->random);
    double max_units = isinf(seconds) ? seconds : fmax(seconds, 0) * runner->best_speed;
    for (;;) {
        submission->round = plan_round(runner, key, max_units);
        enum gv_status status = make_room(runner, submission);
        if (status == GV_OK) {
            break;
        }
        if (status != GV_OUT_OF_MEMORY || submission->round.groups == 1) {
            return status;
        }
        runner->max_groups = submission->round.groups / 2;
    }
    add_round(runner, submission, batch);
    runner->units += units_of(&submission->round);
    return gv_ring_submit(&runner->ring);
}

enum gv_status gv_checksum_wait(struct gv_checksum_runner *runner)
{
    return gv_ring_wait(&runner->ring, 0);
}

/* The first round says little: some drivers compile the shader only when it is first used. */
static enum gv_status find_speed(struct gv_checksum_runner *runner)
{
    bool largest = false;
    while (runner->ring.checked < 2 ||
           (runner->ring.last_seconds < MIN_TIMED_SECONDS && !largest)) {
        largest = runner->pace.units >= (double)runner->max_groups * runner->workload.max_steps;
        GV_TRY(gv_checksum_queue(runner, HUGE_VAL));
        GV_TRY(gv_checksum_wait(runner));
    }
    return GV_OK;
}

static struct gv_workload with_defaults(struct gv_workload workload)
{
    workload.variants = GV_OR_DEFAULT(workload.variants, 17);
    workload.min_steps = GV_OR_DEFAULT(workload.min_steps, 1024);
    workload.max_steps = GV_OR_DEFAULT(workload.max_steps, 1024);
    workload.max_groups = GV_OR_DEFAULT(workload.max_groups, 2048);
    workload.step_work = GV_OR_DEFAULT(workload.step_work, 1);
    return workload;
}

enum gv_status gv_checksum_start(struct gv_test_context *test, const struct gv_workload *workload,
                                 struct gv_checksum_runner **runner)
{
    struct gv_workload complete = with_defaults(*workload);
    struct gv_checksum_runner *made =
        gv_allocate(test, sizeof *made + complete.variants * sizeof(uint32_t[GV_WORKLOAD_LANES]));
    *runner = made;
    if (!made) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    made->test = test;
    made->workload = complete;
    made->random = test->seed;
    made->min_groups = MIN_GROUPS;
    made->max_groups = complete.max_groups;
    made->pace.units = complete.min_steps;

    struct gv_pipeline_spec spec = {.shader = workload->shaders[test->capabilities->core_ids],
                                    .layout = &layout,
                                    .constants = workload->constants};
    GV_TRY(gv_get_pipeline(test, spec, &made->pipeline));
    GV_TRY(gv_ring_create(&made->ring, test->gpu, DEPTH));
    gv_ring_start(&made->ring, test, check_round, made);
    return find_speed(made);
}

enum gv_status gv_checksum_finish(struct gv_checksum_runner *runner, enum gv_status status)
{
    if (!runner) {
        return status;
    }
    enum gv_status finished = gv_ring_finish(&runner->ring, status);
    gv_ring_destroy(&runner->ring);
    for (size_t i = 0; i < DEPTH; i++) {
        gv_buffer_destroy(runner->submissions[i].answers);
    }
    return finished;
}

double gv_checksum_work_seconds(const struct gv_checksum_runner *runner)
{
    return runner->units / runner->best_speed;
}

double gv_checksum_speed(const struct gv_checksum_runner *runner)
{
    return runner->last_speed;
}

static double seconds_of(const struct gv_checksum_test *definition)
{
    return GV_OR_DEFAULT(definition->seconds, 0.03);
}

/* Compiling and the host's reference take longer than the rounds. */
double gv_checksum_test_estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return 3.5 * seconds_of(run->suite->data);
}

/* No gv_gpu_poll() here: the rounds are few, and it takes them all to show which cores err. */
static enum gv_status run_rounds(struct gv_checksum_runner *runner,
                                 const struct gv_checksum_test *definition)
{
    uint32_t rounds = GV_OR_DEFAULT(definition->rounds, 3);
    for (uint32_t round = 0; round < rounds; round++) {
        if (round + 1 == rounds) {
            /* Rounds that were sized by time alone may never have reached some cores. */
            runner->min_groups = GV_MAX(WIDE_GROUPS, 2 * runner->test->capabilities->core_count);
        }
        GV_TRY(gv_checksum_queue(runner, seconds_of(definition) / rounds));
        gv_report_progress(runner->test, (double)round / rounds);
    }
    return GV_OK;
}

enum gv_status gv_checksum_test_run(struct gv_test_context *test)
{
    const struct gv_checksum_test *definition = test->suite->data;
    struct gv_workload workload = definition->workload;
    if (definition->set_up) {
        GV_TRY(definition->set_up(test, &workload));
    }
    struct gv_checksum_runner *runner = NULL;
    enum gv_status status = gv_checksum_start(test, &workload, &runner);
    if (status == GV_OK) {
        status = run_rounds(runner, definition);
    }
    return gv_checksum_finish(runner, status);
}
