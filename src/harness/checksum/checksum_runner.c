#include "harness/checksum/checksum_runner.h"

#include "harness/checksum/compare.h"
#include "harness/pace.h"
#include "harness/pipelines.h"
#include "harness/resources.h"
#include "harness/ring.h"

#include <math.h>

enum {
    MIN_GROUPS = 4,   /* so that even a device that is held up tests more than one core */
    WIDE_GROUPS = 16, /* or two for each core */
    /* Enough to fill the largest device twice. A round gains groups up to here, then steps. */
    FULL_GROUPS = 4096,
    FILL_GROUPS = 256,
    MAX_COPIES = 512, /* of a wrong case: a few for each core of the largest device */
    GROUP_BYTES = GV_WORKLOAD_LANES * sizeof(struct gv_answer),
    SAMPLE_BYTES = GV_WORKLOAD_LANES * sizeof(struct gv_sample),
};

/* A round this long shows the device's speed, not the cost of starting it. */
#define MIN_TIMED_SECONDS 0.001

static const struct gv_layout plain_layout = GV_WORKLOAD_LAYOUT(GV_DESCRIPTOR_NONE);

struct gv_checksum_job {
    struct gv_checksum_runner *runner;
    struct gv_workload workload;
    const struct gv_pipeline *pipeline;
    struct gv_buffer *samples; /* of each round in flight; NULL if it takes none */
    uint32_t max_groups;
    struct gv_pace pace;
    bool has_pace;     /* the growing rounds are over */
    double best_speed; /* in units a second */
    double last_speed;
};

struct submission {
    struct gv_checksum_job *job;
    struct gv_round round;
    bool is_partial;
    struct gv_buffer *answers; /* of the round's groups, then of those that filled its set */
    uint32_t nonce;
    uint32_t fill_nonce;
};

struct gv_checksum_runner {
    struct gv_test_context *test;
    struct gv_ring ring;
    struct submission submissions[GV_ROUND_DEPTH];
    uint64_t random;
    enum gv_load load;
    double share;
    double work_seconds;
    double operations; /* of the rounds that count for the rate, like the next */
    double seconds;

    /* Of the round that is being checked. */
    struct submission *checking;
    struct gv_reference reference;
    struct gv_case_findings findings;
    uint32_t first_results[GV_CASE_SAMPLES];
    struct gv_suspects suspects;
    uint32_t suspect_results[GV_SUSPECTS];
    double seconds_of_round; /* when it last ran */
};

static double units_of(const struct gv_round *round)
{
    return (double)round->groups * round->steps;
}

/* A partial round has the steps of a full one, so that it cannot take longer. */
static struct gv_round plan_round(const struct gv_checksum_job *job, uint32_t key, double max_units,
                                  uint32_t min_groups, double share)
{
    const struct gv_workload *workload = &job->workload;
    double largest = (double)job->max_groups * workload->max_steps;
    uint32_t units = (uint32_t)gv_pace_next(&job->pace, (uint64_t)fmin(max_units, largest));
    uint32_t steps = gv_floor_power_of_two(units / GV_MIN(job->max_groups, FULL_GROUPS));

    struct gv_round round = {.workload = workload,
                             .number = job->runner->ring.submitted,
                             .key = key,
                             .load = job->runner->load};
    round.steps = GV_MIN(GV_MAX(steps, workload->min_steps), workload->max_steps);
    uint32_t groups = (uint32_t)(share * units / round.steps);
    round.groups = GV_MIN(GV_MAX(groups, min_groups), job->max_groups);
    round.variants = GV_MIN(workload->variants, GV_MAX(round.groups / workload->min_sharers, 1));
    round.sampler = gv_mix32(key) % round.groups;
    round.max_fill_groups = gv_floor_power_of_two(GV_MIN(job->max_groups, FILL_GROUPS));
    if (workload->plan_set) {
        workload->plan_set(&round);
    }
    return round;
}

static struct gv_range samples_of(const struct submission *submission)
{
    uint64_t bytes = (uint64_t)submission->job->workload.samples * SAMPLE_BYTES;
    return (struct gv_range){submission->job->samples,
                             submission->round.number % GV_ROUND_DEPTH * bytes, bytes};
}

static struct gv_round_output output_of(const struct submission *submission)
{
    struct gv_range samples = samples_of(submission);
    const struct gv_sample *all = samples.buffer ? gv_buffer_data(samples.buffer) : NULL;
    return (struct gv_round_output){gv_buffer_data(submission->answers),
                                    all ? &all[samples.offset / sizeof *all] : NULL};
}

/* If this fails, the submission keeps the room that it had. */
static enum gv_status resize_answers(struct gv_gpu *gpu, struct submission *submission,
                                     uint32_t groups)
{
    struct gv_buffer *answers = NULL;
    GV_TRY(gv_buffer_create(gpu, GV_MEMORY_HOST, (uint64_t)groups * GROUP_BYTES, &answers));
    gv_buffer_destroy(submission->answers);
    submission->answers = answers;
    return GV_OK;
}

static enum gv_status make_room(struct submission *submission)
{
    const struct gv_round *round = &submission->round;
    uint64_t bytes = (uint64_t)(round->groups + round->fill_groups) * GROUP_BYTES;
    if (bytes <= gv_buffer_whole(submission->answers).bytes) {
        return GV_OK;
    }
    /* With room to spare, since the pace wavers and allocating holds the device up. */
    return resize_answers(submission->job->runner->test->gpu, submission,
                          GV_MIN(2 * round->groups, submission->job->max_groups) +
                              2 * round->fill_groups);
}

static void add_round(struct submission *submission, struct gv_batch *batch)
{
    const struct gv_round *round = &submission->round;
    const struct gv_workload *workload = round->workload;
    struct gv_gpu *gpu = submission->job->runner->test->gpu;
    submission->nonce = gv_gpu_nonce(gpu);
    struct gv_workload_push push = {
        .nonce = submission->nonce,
        .key = round->key,
        .steps = round->steps,
        .variants = round->variants,
        .tiles = round->tiles,
        .inversion = round->inversion,
        .sampler = round->sampler,
    };
    struct gv_range answers = {submission->answers, 0, (uint64_t)round->groups * GROUP_BYTES};
    struct gv_range samples = samples_of(submission);
    /* A binding that a shader names must be valid, even where it is not used. */
    struct gv_dispatch dispatch = {
        .pipeline = submission->job->pipeline,
        .bindings = {answers, workload->set ? gv_buffer_whole(workload->set) : answers,
                     samples.bytes ? samples : answers},
        .push = &push,
        .groups = {round->groups},
    };
    if (workload->record) {
        workload->record(round, batch, &dispatch);
    }
    if (round->fill_groups) {
        struct gv_workload_push fill_push = push;
        fill_push.nonce = submission->fill_nonce = gv_gpu_nonce(gpu);
        fill_push.steps = round->fill_steps;
        fill_push.filling = true;
        struct gv_dispatch fill = dispatch;
        fill.bindings[0] = (struct gv_range){submission->answers, answers.bytes,
                                             (uint64_t)round->fill_groups * GROUP_BYTES};
        fill.push = &fill_push;
        fill.groups[0] = round->fill_groups;
        gv_batch_dispatch(batch, &fill);
        gv_batch_barrier(batch);
    }
    gv_batch_dispatch(batch, &dispatch);
}

/* Groups that ran, and miscounted while others with the same code counted rightly, have computed
 * wrongly. If all miscount, the driver may have cut their loops short. */
static uint32_t count_unfinished(const struct submission *submission,
                                 const struct gv_answer *answers)
{
    const struct gv_round *round = &submission->round;
    struct gv_plain_receipt receipt = {submission->nonce, gv_round_work(round)};
    size_t count = (size_t)round->groups * GV_WORKLOAD_LANES;
    uint32_t missing = gv_count_missing_receipts(answers, sizeof *answers, count, receipt);
    uint32_t spoilt_groups = 0;
    for (size_t i = 0; missing > 0 && i < count; i++) {
        if (answers[i].receipt.nonce != receipt.nonce) {
            return missing;
        }
        spoilt_groups +=
            i % GV_WORKLOAD_LANES == 0 &&
            gv_count_missing_receipts(&answers[i], sizeof *answers, GV_WORKLOAD_LANES, receipt) > 0;
    }
    return 2 * spoilt_groups > round->groups ? missing : 0;
}

static enum gv_status check_receipts(const struct gv_checksum_runner *runner)
{
    const struct submission *submission = runner->checking;
    const struct gv_round *round = &submission->round;
    const struct gv_answer *answers = output_of(submission).answers;
    size_t count = (size_t)round->groups * GV_WORKLOAD_LANES;
    size_t fill_count = (size_t)round->fill_groups * GV_WORKLOAD_LANES;
    struct gv_plain_receipt fill_receipt = {submission->fill_nonce, round->fill_work};
    uint32_t missing =
        count_unfinished(submission, answers) +
        gv_count_missing_receipts(answers + count, sizeof *answers, fill_count, fill_receipt);
    return gv_require_receipts(runner->test, missing, count + fill_count, "invocation");
}

static enum gv_status check_sample_receipts(const struct gv_checksum_runner *runner)
{
    const struct submission *submission = runner->checking;
    const struct gv_sample *samples = output_of(submission).samples;
    size_t count = samples ? (size_t)submission->round.workload->samples * GV_WORKLOAD_LANES : 0;
    uint32_t missing = 0;
    for (size_t i = 0; i < count; i++) {
        missing += samples[i].nonce != submission->nonce;
    }
    return gv_require_receipts(runner->test, missing, count, "sample");
}

static enum gv_status repeat_round(struct gv_checksum_runner *runner)
{
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin_rerun(&runner->ring, &batch));
    add_round(runner->checking, batch);
    GV_TRY(gv_batch_run(batch, &runner->seconds_of_round));
    return check_receipts(runner);
}

static uint32_t result_of_sample(const struct gv_checksum_runner *runner, uint32_t sample)
{
    return output_of(runner->checking).answers[runner->findings.sampled[sample]].result;
}

static enum gv_status run_again(void *user)
{
    struct gv_checksum_runner *runner = user;
    for (uint32_t i = 0; i < runner->findings.sample_count; i++) {
        runner->first_results[i] = result_of_sample(runner, i);
    }
    return repeat_round(runner);
}

static bool is_same(void *user, uint32_t sample)
{
    const struct gv_checksum_runner *runner = user;
    return result_of_sample(runner, sample) == runner->first_results[sample];
}

static enum gv_status run_copies(void *user, struct gv_copies copies[GV_SUSPECTS])
{
    struct gv_checksum_runner *runner = user;
    GV_TRY(repeat_round(runner));
    for (uint32_t i = 0; i < runner->suspects.count; i++) {
        copies[i] = gv_compare_copies(&runner->checking->round, output_of(runner->checking).answers,
                                      &runner->reference, runner->suspects.cases[i],
                                      runner->suspect_results[i]);
    }
    return GV_OK;
}

/* A group's data does not depend on how many there are, so a wider round only has more copies. */
static enum gv_status move_suspects(struct gv_checksum_runner *runner)
{
    struct submission *submission = runner->checking;
    struct gv_round *round = &submission->round;
    uint32_t least = GV_MIN_COPIES * round->variants;
    double fitting = gv_units_for_copies(round->groups, runner->seconds_of_round);
    uint32_t groups = (uint32_t)fmin(fmax(fitting, least), MAX_COPIES * round->variants);
    round->groups = GV_MIN(groups, submission->job->max_groups);
    enum gv_status status = round->groups < least ? GV_OUT_OF_MEMORY : make_room(submission);
    if (status != GV_OK) {
        return status == GV_OUT_OF_MEMORY ? gv_gpu_health(runner->test->gpu) : status;
    }
    return gv_move_suspects(
        runner->test,
        (struct gv_move){round->workload->origin, runner->suspects.count, run_copies, runner});
}

static void observe(struct gv_checksum_job *job, const struct gv_round *round, double seconds)
{
    gv_pace_observe(&job->pace, units_of(round), seconds);
    job->last_speed = units_of(round) / seconds;
    job->best_speed = fmax(job->best_speed, job->last_speed);

    struct gv_checksum_runner *runner = job->runner;
    if (job->has_pace && job->workload.step_operations > 0) {
        runner->operations += units_of(round) * job->workload.step_operations;
        runner->seconds += seconds;
        runner->findings.found.operations_per_second = runner->operations / runner->seconds;
    }
}

static enum gv_status check_round(void *user, uint64_t number, double seconds)
{
    struct gv_checksum_runner *runner = user;
    runner->checking = &runner->submissions[number % GV_ROUND_DEPTH];
    const struct gv_round *round = &runner->checking->round;
    GV_TRY(check_receipts(runner));
    GV_TRY(check_sample_receipts(runner));
    runner->seconds_of_round = seconds;
    if (!runner->checking->is_partial) {
        observe(runner->checking->job, round, fmax(seconds, 1e-6));
    }

    struct gv_round_output output = output_of(runner->checking);
    gv_find_reference(round, output, &runner->reference);
    runner->findings.sample_count = 0;
    runner->suspects =
        gv_compare_round(runner->test, round, output, &runner->reference, &runner->findings);
    for (uint32_t i = 0; i < runner->suspects.count; i++) {
        runner->suspect_results[i] = output.answers[runner->suspects.cases[i]].result;
    }
    GV_TRY(gv_record_and_rerun(
        runner->test, &runner->findings,
        (struct gv_rerun){.run = run_again, .is_same = is_same, .user = runner}));
    bool moves = runner->suspects.count > 0 && gv_wants_move(runner->test, round->workload->origin);
    return moves ? move_suspects(runner) : GV_OK;
}

static enum gv_status queue(struct gv_checksum_job *job, double seconds, uint32_t min_groups)
{
    struct gv_checksum_runner *runner = job->runner;
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin(&runner->ring, &batch));
    struct submission *submission = &runner->submissions[runner->ring.submitted % GV_ROUND_DEPTH];
    submission->job = job;
    submission->is_partial = runner->share < 1;
    uint32_t key = gv_random32(&runner->random);
    double max_units = isinf(seconds) ? seconds : fmax(seconds, 0) * job->best_speed;
    for (;;) {
        submission->round = plan_round(job, key, max_units, min_groups, runner->share);
        enum gv_status status = make_room(submission);
        if (status == GV_OK) {
            break;
        }
        if (status != GV_OUT_OF_MEMORY) {
            return status;
        }
        /* This ends, since gv_checksum_start() made room for a wide round and its fill. */
        uint32_t groups = GV_MAX(submission->round.groups, submission->round.fill_groups);
        job->max_groups = GV_MAX(groups / 2, WIDE_GROUPS);
    }
    add_round(submission, batch);
    runner->work_seconds += job->has_pace ? units_of(&submission->round) / job->best_speed : 0;
    return gv_ring_submit(&runner->ring);
}

enum gv_status gv_checksum_queue(struct gv_checksum_job *job, double seconds)
{
    return queue(job, seconds, MIN_GROUPS);
}

enum gv_status gv_checksum_queue_wide(struct gv_checksum_job *job, double seconds)
{
    return queue(job, seconds,
                 GV_MAX(WIDE_GROUPS, 2 * job->runner->test->capabilities->core_count));
}

enum gv_status gv_checksum_wait(struct gv_checksum_runner *runner)
{
    return gv_ring_wait(&runner->ring, 0);
}

/* The first round says little: some drivers compile the shader only when it is first used. */
static enum gv_status find_pace(struct gv_checksum_job *job)
{
    const struct gv_ring *ring = &job->runner->ring;
    bool largest = false;
    for (uint32_t rounds = 0; rounds < 2 || (ring->last_seconds < MIN_TIMED_SECONDS && !largest);
         rounds++) {
        largest = job->pace.units >= (double)job->max_groups * job->workload.max_steps;
        GV_TRY(gv_checksum_queue(job, HUGE_VAL));
        GV_TRY(gv_checksum_wait(job->runner));
    }
    job->has_pace = true;
    return GV_OK;
}

static struct gv_workload with_defaults(struct gv_workload workload)
{
    workload.variants = GV_OR_DEFAULT(workload.variants, 17);
    workload.min_sharers = GV_OR_DEFAULT(workload.min_sharers, 4);
    workload.min_steps = GV_OR_DEFAULT(workload.min_steps, 1024);
    workload.max_steps = GV_OR_DEFAULT(workload.max_steps, 1024);
    workload.max_groups = GV_OR_DEFAULT(workload.max_groups, 2048);
    workload.step_work = GV_OR_DEFAULT(workload.step_work, 1);
    return workload;
}

struct gv_pipeline_spec gv_workload_pipeline(const struct gv_capabilities *device,
                                             const struct gv_workload *workload)
{
    return (struct gv_pipeline_spec){
        .shader = workload->shaders[device->core_ids],
        .layout = workload->layout ? workload->layout : &plain_layout,
        .constants = workload->constants,
        .full_subgroups = workload->full_subgroups,
    };
}

enum gv_status gv_checksum_add(struct gv_checksum_runner *runner,
                               const struct gv_workload *workload, struct gv_checksum_job **job)
{
    struct gv_test_context *test = runner->test;
    struct gv_checksum_job *made = gv_allocate(test, sizeof *made);
    *job = made;
    if (!made) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    made->runner = runner;
    made->workload = with_defaults(*workload);
    uint64_t bytes = (uint64_t)workload->samples * SAMPLE_BYTES * GV_ROUND_DEPTH;
    if (bytes > 0) {
        GV_TRY(gv_allocate_exact_buffer(test, GV_MEMORY_HOST, bytes, &made->samples));
    }
    if (workload->set_up) {
        GV_TRY(workload->set_up(test, &made->workload));
    }
    made->max_groups = made->workload.max_groups;
    made->pace.units = made->workload.min_steps;
    GV_TRY(gv_get_pipeline(test, gv_workload_pipeline(test->capabilities, &made->workload),
                           &made->pipeline));
    return find_pace(made);
}

enum gv_status gv_checksum_start(struct gv_test_context *test, struct gv_checksum_runner **runner)
{
    struct gv_checksum_runner *made = gv_allocate(test, sizeof *made);
    *runner = made;
    if (!made) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    made->test = test;
    made->random = test->seed;
    made->share = 1;
    /* Now, for on a shared heap the test's own buffers may take all that is left. */
    for (size_t i = 0; i < GV_ROUND_DEPTH; i++) {
        GV_TRY(resize_answers(test->gpu, &made->submissions[i], 2 * WIDE_GROUPS));
    }
    gv_ring_start(&made->ring, test, check_round, made);
    return gv_ring_create(&made->ring, test->gpu, GV_ROUND_DEPTH);
}

enum gv_status gv_checksum_finish(struct gv_checksum_runner *runner, enum gv_status status)
{
    if (!runner) {
        return status;
    }
    enum gv_status finished = gv_ring_finish(&runner->ring, status);
    gv_ring_destroy(&runner->ring);
    for (size_t i = 0; i < GV_ROUND_DEPTH; i++) {
        gv_buffer_destroy(runner->submissions[i].answers);
    }
    return finished;
}

void gv_checksum_set_load(struct gv_checksum_runner *runner, enum gv_load load, double share)
{
    runner->load = load;
    runner->share = share;
}

double gv_checksum_work_seconds(const struct gv_checksum_runner *runner)
{
    return runner->work_seconds;
}

double gv_checksum_speed(const struct gv_checksum_job *job)
{
    return job->last_speed;
}
