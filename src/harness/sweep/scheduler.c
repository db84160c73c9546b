/* Cuts sweeps into dispatches and submissions, and keeps the device supplied with them. */
#include "harness/sweep/sweeper_private.h"

#include <math.h>

/* A bound range of groups' results must be aligned. */
enum {
    GROUP_ALIGNMENT = GV_RANGE_ALIGNMENT / sizeof(struct gv_group_result)
};

enum {
    LAST_SUBMISSION_SPANS = 4096,
    /* Interleaved sweeps leave one slice of the region unchecked at a time. Each costs barriers. */
    MAX_SLICES = 16,
    MIN_SLICE_SPANS = 4,
};

/* A kernel's pace may rise only if it made up this much of the submission that was timed. */
#define MIN_TIMED_SHARE 0.25

struct scheduler {
    struct gv_sweeper *sweeper;
    const struct gv_region *region;
    struct gv_script_run *run;
    struct gv_ring *ring;
    struct gv_batch *batch;           /* of the open submission */
    struct gv_sweep_submission *open; /* being recorded, or NULL */
    bool needs_barrier;
    bool injected_word_is_fresh; /* written since it was last flipped */
    const struct gv_sweep *sampled;
    const struct gv_sweep *last;
    double progress;
};

static void learn_pace(const struct gv_sweep_submission *submission, double seconds)
{
    for (uint32_t i = 0; i < submission->dispatch_count; i++) {
        struct gv_kernel *kernel = submission->dispatches[i].kernel;
        double units = 0;
        double load = 0;
        bool is_first = true;
        for (uint32_t j = 0; is_first && j < submission->dispatch_count; j++) {
            const struct gv_sweep_dispatch *dispatch = &submission->dispatches[j];
            if (dispatch->kernel == kernel) {
                is_first = j >= i;
                units += dispatch->spans * gv_kernel_cost(&dispatch->sweep);
                load += dispatch->load;
            }
        }
        double share = load / submission->load;
        if (is_first && (share >= MIN_TIMED_SHARE || seconds > GV_PACE_SECONDS)) {
            gv_pace_observe(&kernel->pace, units / share, seconds);
        }
    }
}

static enum gv_status check_submission(void *user, uint64_t number, double seconds)
{
    struct scheduler *scheduler = user;
    struct gv_sweep_submission *submission =
        &scheduler->sweeper->submissions[number % GV_SWEEP_SUBMISSIONS];
    struct gv_script_run *run = scheduler->run;
    GV_TRY(gv_collect_submission(scheduler->region, submission, run));
    if (submission->holds_host_sample) {
        GV_TRY(gv_host_sample_check(scheduler->sweeper, run));
    }
    learn_pace(submission, seconds);
    if (submission->dispatches[0].sweep.timed) {
        run->timed_seconds += seconds;
    }
    if (run->reports_progress) {
        gv_report_progress(run->test, submission->progress);
    }
    return GV_OK;
}

static enum gv_status submit(struct scheduler *scheduler)
{
    struct gv_sweep_submission *submission = scheduler->open;
    if (!submission) {
        return GV_OK;
    }
    scheduler->open = NULL;
    if (submission->verifies) {
        struct gv_range used = {submission->breakdowns, 0,
                                submission->dispatch_count * sizeof(struct gv_breakdown)};
        gv_batch_barrier(scheduler->batch);
        gv_batch_copy(scheduler->batch, used, gv_buffer_whole(submission->breakdowns_copy));
    }
    submission->progress = scheduler->progress;
    return gv_ring_submit(scheduler->ring);
}

static uint32_t groups_left(const struct scheduler *scheduler)
{
    return scheduler->sweeper->submission_groups - scheduler->open->groups_used;
}

static bool has_room(const struct scheduler *scheduler, const struct gv_sweep *sweep)
{
    const struct gv_sweep_submission *submission = scheduler->open;
    return submission->load < 0.95 && submission->dispatch_count < GV_BATCH_DISPATCHES &&
           groups_left(scheduler) > 0 && submission->dispatches[0].sweep.timed == sweep->timed;
}

/* Leaves a submission open that can take at least one span of the sweep. */
static enum gv_status open_submission(struct scheduler *scheduler, const struct gv_sweep *sweep)
{
    if (scheduler->open && has_room(scheduler, sweep)) {
        return GV_OK;
    }
    GV_TRY(submit(scheduler));
    GV_TRY(gv_ring_begin(scheduler->ring, &scheduler->batch));
    struct gv_sweep_submission *submission =
        &scheduler->sweeper->submissions[scheduler->ring->submitted % GV_SWEEP_SUBMISSIONS];
    submission->dispatch_count = 0;
    submission->groups_used = 0;
    submission->load = 0;
    submission->verifies = false;
    submission->holds_host_sample = false;
    scheduler->open = submission;
    scheduler->needs_barrier = false;
    return GV_OK;
}

/* The bytes from `offset` to the end of its allocation, or back to its start. */
static uint64_t room_in_allocation(const struct gv_region *region, uint64_t offset, bool backwards)
{
    return backwards ? gv_region_from(region, offset - 1).offset + 1
                     : gv_region_from(region, offset).bytes;
}

/* Places the next dispatch of a sweep of which `done` bytes are recorded, and `end` are to be. */
static void size_dispatch(const struct scheduler *scheduler, struct gv_sweep_dispatch *dispatch,
                          uint64_t done, uint64_t end)
{
    const struct gv_sweep *sweep = &dispatch->sweep;
    bool backwards = sweep->order == GV_ORDER_DESCENDING;
    uint64_t edge = backwards ? sweep->offset + sweep->bytes - done : sweep->offset + done;
    uint64_t bytes = GV_MIN(end - done, room_in_allocation(scheduler->region, edge, backwards));
    if (sweep->action == GV_ACTION_COPY) {
        bytes = GV_MIN(bytes, room_in_allocation(scheduler->region, sweep->source + done, false));
    }
    bytes = GV_MIN(bytes, gv_gpu_capabilities(scheduler->sweeper->gpu)->max_range_bytes);

    const struct gv_sweep_submission *submission = scheduler->open;
    uint64_t spans = GV_MIN(bytes / GV_SPAN_BYTES, groups_left(scheduler));
    double spans_per_submission = dispatch->kernel->pace.units / gv_kernel_cost(sweep);
    dispatch->spans =
        (uint32_t)fmax(1, fmin((double)spans, (1 - submission->load) * spans_per_submission));
    dispatch->load = dispatch->spans / spans_per_submission;
    dispatch->offset = backwards ? edge - dispatch->spans * GV_SPAN_BYTES : edge;
}

static struct gv_range spans_at(const struct gv_region *region, uint64_t offset, uint32_t spans)
{
    struct gv_range range = gv_region_from(region, offset);
    range.bytes = spans * GV_SPAN_BYTES;
    return range;
}

static struct gv_range elements(struct gv_buffer *buffer, uint64_t first, uint64_t count,
                                size_t element_bytes)
{
    return (struct gv_range){buffer, first * element_bytes, count * element_bytes};
}

static void record_dispatch(struct scheduler *scheduler, const struct gv_sweep_dispatch *dispatch)
{
    struct gv_sweep_submission *submission = scheduler->open;
    const struct gv_sweep *sweep = &dispatch->sweep;
    struct gv_dispatch command = {
        .pipeline = dispatch->kernel->pipeline,
        .bindings[GV_BINDING_REGION] =
            spans_at(scheduler->region, dispatch->offset, dispatch->spans),
        .bindings[GV_BINDING_GROUP_RESULTS] =
            elements(submission->groups, dispatch->first_group, dispatch->spans,
                     sizeof(struct gv_group_result)),
        .push = &dispatch->push,
        .groups = {dispatch->spans},
    };
    if (sweep->action == GV_ACTION_COPY) {
        uint64_t source = sweep->source + (dispatch->offset - sweep->offset);
        command.bindings[GV_BINDING_SOURCE] = spans_at(scheduler->region, source, dispatch->spans);
    }
    if (gv_sweep_verifies(sweep)) {
        command.bindings[GV_BINDING_BREAKDOWN] = elements(
            submission->breakdowns, submission->dispatch_count, 1, sizeof(struct gv_breakdown));
        command.bindings[GV_BINDING_SAMPLES] =
            elements(submission->samples, dispatch->first_group, dispatch->spans,
                     sizeof(struct gv_sample[GV_SPAN_SAMPLES]));
        if (!submission->verifies) {
            gv_batch_fill(scheduler->batch, gv_buffer_whole(submission->breakdowns), 0);
            submission->verifies = true;
            scheduler->needs_barrier = true;
        }
    }
    if (scheduler->needs_barrier) {
        gv_batch_barrier(scheduler->batch);
        scheduler->needs_barrier = false;
    }
    gv_batch_dispatch(scheduler->batch, &command);
}

/* `share` is the whole sweep's part of the script's progress. */
static enum gv_status schedule_slice(struct scheduler *scheduler, const struct gv_sweep *sweep,
                                     struct gv_slice slice, double share)
{
    for (uint64_t done = slice.begin; done < slice.end;) {
        GV_TRY(open_submission(scheduler, sweep));
        struct gv_sweep_submission *submission = scheduler->open;
        struct gv_sweep_dispatch *dispatch = &submission->dispatches[submission->dispatch_count];
        dispatch->sweep = *sweep;
        dispatch->kernel = &scheduler->sweeper->kernels[gv_kernel_index(sweep)];
        dispatch->first_group = submission->groups_used;
        size_dispatch(scheduler, dispatch, done, slice.end);
        dispatch->push = gv_kernel_push(sweep, dispatch->offset, dispatch->spans,
                                        gv_gpu_nonce(scheduler->sweeper->gpu));
        record_dispatch(scheduler, dispatch);

        uint64_t bytes = dispatch->spans * GV_SPAN_BYTES;
        submission->dispatch_count++;
        submission->groups_used +=
            (dispatch->spans + GROUP_ALIGNMENT - 1) / GROUP_ALIGNMENT * GROUP_ALIGNMENT;
        submission->load += dispatch->load;
        scheduler->progress += share * (double)bytes / (double)sweep->bytes;
        if (sweep == scheduler->sampled && done == 0) {
            gv_host_sample_take(scheduler->sweeper, scheduler->run, scheduler->batch, sweep);
        }
        done += bytes;
        /* The host's sample is checked after the device's own count of the same data. */
        submission->holds_host_sample |= sweep == scheduler->sampled && done == sweep->bytes;
        /* The device idles while the host checks the last submission, so they get smaller. */
        uint64_t spans_left = (sweep->bytes - done) / GV_SPAN_BYTES;
        if (sweep == scheduler->last && spans_left >= LAST_SUBMISSION_SPANS &&
            submission->groups_used >= 2 * spans_left) {
            GV_TRY(submit(scheduler));
        }
    }
    scheduler->needs_barrier = true;
    return GV_OK;
}

/* Flips the chosen bit once between the writes of its word and the verify that follows them. */
static enum gv_status inject_before(struct scheduler *scheduler, const struct gv_sweep *sweep,
                                    struct gv_slice slice)
{
    const struct gv_script_run *run = scheduler->run;
    const struct gv_parameters *parameters = run->test->parameters;
    if ((run->is_private && !run->script->follows_errors) || !parameters->inject ||
        parameters->inject_offset - (sweep->offset + slice.begin) >= slice.end - slice.begin ||
        !gv_sweep_touches(sweep, parameters->inject_offset)) {
        return GV_OK;
    }
    if (scheduler->injected_word_is_fresh && gv_sweep_verifies(sweep)) {
        uint64_t within_span = parameters->inject_offset % GV_SPAN_BYTES;
        struct gv_sweep flip = {
            .action = GV_ACTION_FLIP,
            .pattern.key = {(uint32_t)(within_span / 4), UINT32_C(1) << parameters->inject_bit},
            .offset = parameters->inject_offset - within_span,
            .bytes = GV_SPAN_BYTES,
            .number = sweep->number,
            .timed = sweep->timed,
        };
        GV_TRY(schedule_slice(scheduler, &flip, (struct gv_slice){0, flip.bytes}, 0));
        scheduler->injected_word_is_fresh = false;
    }
    scheduler->injected_word_is_fresh |= gv_sweep_writes(sweep);
    return GV_OK;
}

/* One of the sweeps that verify the script's own data and leave it in place, or NULL. */
static const struct gv_sweep *choose_sampled_sweep(const struct gv_script_run *run)
{
    uint64_t random = run->sample_seed;
    const struct gv_sweep *chosen = NULL;
    uint64_t candidates = 0;
    for (size_t i = 0; run->takes_host_sample && i < run->script->count; i++) {
        const struct gv_sweep *sweep = &run->script->sweeps[i];
        if (gv_sweep_verifies(sweep) && !gv_sweep_writes(sweep) && !sweep->checks_earlier_data &&
            gv_random64(&random) % ++candidates == 0) {
            chosen = sweep;
        }
    }
    return chosen;
}

/* One sweep, and those that are interleaved with it. */
static enum gv_status schedule_sweeps(struct scheduler *scheduler, const struct gv_sweep *sweeps,
                                      size_t count, double share)
{
    uint64_t spans = sweeps->bytes / GV_SPAN_BYTES;
    uint64_t slices = count > 1 ? GV_MAX(GV_MIN(spans / MIN_SLICE_SPANS, MAX_SLICES), 1) : 1;
    for (uint64_t i = 0; i < slices; i++) {
        struct gv_slice slice = gv_slice_of(sweeps->bytes, i, slices);
        for (size_t j = 0; j < count; j++) {
            GV_TRY(inject_before(scheduler, &sweeps[j], slice));
            GV_TRY(schedule_slice(scheduler, &sweeps[j], slice, share));
        }
    }
    return GV_OK;
}

static enum gv_status schedule_all(struct scheduler *scheduler)
{
    struct gv_script_run *run = scheduler->run;
    const struct gv_script *script = run->script;
    scheduler->sampled = choose_sampled_sweep(run);
    double share = 1.0 / (double)script->count;
    for (size_t i = 0, count = 0; i < script->count; i += count) {
        const struct gv_sweep *sweep = &script->sweeps[i];
        count = 1;
        while (i + count < script->count && sweep[count].is_interleaved) {
            count++;
        }
        /* The errors of half a sweep would look like a bad range, so it ends only between them. */
        if (i > 0 && sweep->number != sweep[-1].number) {
            GV_TRY(gv_gpu_poll(run->test->gpu));
        }
        if (sweep->action == GV_ACTION_PAUSE) {
            GV_TRY(submit(scheduler));
            GV_TRY(gv_ring_wait(scheduler->ring, 0));
            GV_TRY(gv_sweeper_pause(scheduler->sweeper, run->test, sweep->pause_seconds,
                                    GV_STOP_NONE));
            scheduler->progress += share;
            continue;
        }
        run->last_begun = &sweep[count - 1];
        scheduler->last = i + 1 == script->count ? sweep : NULL;
        GV_TRY(schedule_sweeps(scheduler, sweep, count, share));
    }
    return GV_OK;
}

enum gv_status gv_schedule_script(struct gv_sweeper *sweeper, const struct gv_region *region,
                                  struct gv_script_run *run)
{
    struct scheduler scheduler = {
        .sweeper = sweeper, .region = region, .run = run, .ring = &sweeper->ring};
    gv_ring_start(&sweeper->ring, run->test, check_submission, &scheduler);
    enum gv_status status = schedule_all(&scheduler);
    enum gv_status submitted = status <= GV_STOPPED ? submit(&scheduler) : status;
    return gv_ring_finish(&sweeper->ring, GV_MAX(status, submitted));
}
