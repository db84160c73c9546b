/* Runs a script with no shader: copies move all data, and the host makes and compares it. All that
 * is written is also copied within the host's memory, which shows whether copies can be trusted. */
#include "harness/sweep/sweeper_private.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIECE_SPANS = GV_PIECE_BYTES / GV_SPAN_BYTES,
    READ_SPANS = 512, /* what the slowest device copies within itself in one submission */
};

/* A submission's parts of the staging buffer. */
enum part {
    OUTGOING,
    ECHO,
    INCOMING,
    PARTS
};
_Static_assert(GV_STAGING_BYTES == GV_PIECE_BYTES * PARTS * GV_SWEEP_SUBMISSIONS, "all fit");
_Static_assert(GV_BATCH_DISPATCHES * sizeof(struct gv_breakdown) == GV_SPAN_BYTES,
               "a submission's breakdowns have room for a span");

struct copier {
    struct gv_sweeper *sweeper;
    struct gv_script_run *run;
    struct gv_sweep_dispatch pieces[GV_SWEEP_SUBMISSIONS];
    uint32_t markers[GV_SWEEP_SUBMISSIONS];
    uint32_t expected[GV_SPAN_WORDS];
};

static struct gv_range range_of(const struct gv_sweeper *sweeper, uint64_t number, enum part part,
                                uint64_t bytes)
{
    uint64_t index = number % GV_SWEEP_SUBMISSIONS * PARTS + part;
    return (struct gv_range){sweeper->staging, index * GV_PIECE_BYTES, bytes};
}

static uint32_t *words_of(const struct gv_sweeper *sweeper, uint64_t number, enum part part)
{
    uint32_t *words = gv_buffer_data(sweeper->staging);
    return words + range_of(sweeper, number, part, 0).offset / 4;
}

static enum gv_status check_piece(void *user, uint64_t number, double seconds)
{
    (void)seconds;
    struct copier *copier = user;
    struct gv_sweeper *sweeper = copier->sweeper;
    const struct gv_sweep_dispatch *piece = &copier->pieces[number % GV_SWEEP_SUBMISSIONS];
    if (gv_sweep_writes(&piece->sweep) &&
        memcmp(words_of(sweeper, number, OUTGOING), words_of(sweeper, number, ECHO),
               (size_t)(piece->spans * GV_SPAN_BYTES)) != 0) {
        sweeper->has_bad_copies = true;
        return gv_fail_test(copier->run->test, GV_WORK_NOT_DONE, "a copy changed its data");
    }
    struct gv_group_result groups[PIECE_SPANS];
    struct gv_sample samples[PIECE_SPANS][GV_SPAN_SAMPLES];
    struct gv_breakdown breakdown = {0};
    struct gv_dispatch_output output = {piece, groups, samples[0], &breakdown, 0, 0, 0};
    for (uint32_t span = 0; gv_sweep_verifies(&piece->sweep) && span < piece->spans; span++) {
        const uint32_t *actual = words_of(sweeper, number, INCOMING) + (size_t)span * GV_SPAN_WORDS;
        bool is_marked = actual[0] == copier->markers[number % GV_SWEEP_SUBMISSIONS];
        GV_TRY(gv_require_copy(copier->run->test, is_marked, 1, GV_FROM_DEVICE));
        gv_pattern_fill(&piece->sweep.pattern, piece->offset + span * GV_SPAN_BYTES,
                        copier->expected, GV_SPAN_WORDS);
        groups[span] = gv_compare_span(copier->expected, actual, samples[span], &breakdown);
        gv_add_to_totals(&output, span);
    }
    gv_count_output(&output, sweeper->region->bytes, copier->run);
    return GV_OK;
}

static enum gv_status submit_piece(struct copier *copier, const struct gv_sweep *sweep,
                                   uint64_t offset, struct gv_range place)
{
    struct gv_sweeper *sweeper = copier->sweeper;
    struct gv_batch *batch = NULL;
    GV_TRY(gv_ring_begin(&sweeper->ring, &batch));
    uint64_t number = sweeper->ring.submitted;
    uint32_t spans = (uint32_t)(place.bytes / GV_SPAN_BYTES);
    copier->pieces[number % GV_SWEEP_SUBMISSIONS] =
        (struct gv_sweep_dispatch){.sweep = *sweep, .offset = offset, .spans = spans};
    if (gv_sweep_verifies(sweep)) {
        uint32_t marker = gv_fresh_marker(copier->run->test);
        copier->markers[number % GV_SWEEP_SUBMISSIONS] = marker;
        for (size_t span = 0; span < spans; span++) {
            words_of(sweeper, number, INCOMING)[span * GV_SPAN_WORDS] = marker;
        }
        gv_batch_copy(batch, place, range_of(sweeper, number, INCOMING, place.bytes));
        gv_batch_barrier(batch);
    }
    if (gv_sweep_writes(sweep)) {
        struct gv_pattern pattern = sweep->pattern;
        pattern.inverted ^= sweep->action == GV_ACTION_INVERT;
        gv_pattern_fill(&pattern, offset, words_of(sweeper, number, OUTGOING),
                        (size_t)(place.bytes / 4));
        struct gv_range outgoing = range_of(sweeper, number, OUTGOING, place.bytes);
        gv_batch_copy(batch, outgoing, place);
        gv_batch_copy(batch, outgoing, range_of(sweeper, number, ECHO, place.bytes));
    }
    return gv_ring_submit(&sweeper->ring);
}

static struct gv_range piece_at(const struct gv_region *region, uint64_t offset, uint64_t end)
{
    struct gv_range place = gv_region_from(region, offset);
    place.bytes = GV_MIN(GV_MIN(place.bytes, GV_PIECE_BYTES), end - offset);
    return place;
}

static enum gv_status run_sweep(struct copier *copier, const struct gv_sweep *sweep)
{
    struct gv_sweeper *sweeper = copier->sweeper;
    struct gv_test_context *test = copier->run->test;
    GV_TRY(gv_gpu_poll(test->gpu));
    if (sweep->action == GV_ACTION_PAUSE) {
        GV_TRY(gv_ring_wait(&sweeper->ring, 0));
        return gv_sweeper_pause(sweeper, test, sweep->pause_seconds, GV_STOP_NONE);
    }
    if (sweep->action > GV_ACTION_INVERT) {
        return gv_fail_test(test, GV_WORK_NOT_DONE, "the test needs shaders");
    }
    copier->run->last_begun = sweep;
    uint64_t end = sweep->offset + sweep->bytes;
    for (uint64_t offset = sweep->offset; offset < end;) {
        struct gv_range place = piece_at(sweeper->region, offset, end);
        GV_TRY(submit_piece(copier, sweep, offset, place));
        offset += place.bytes;
    }
    return GV_OK;
}

enum gv_status gv_run_script_by_copies(struct gv_sweeper *sweeper, struct gv_script_run *run)
{
    struct copier *copier = malloc(sizeof *copier);
    if (!copier) {
        return gv_gpu_out_of_host_memory(sweeper->gpu);
    }
    copier->sweeper = sweeper;
    copier->run = run;
    gv_ring_start(&sweeper->ring, run->test, check_piece, copier);
    enum gv_status status = GV_OK;
    for (size_t i = 0; status == GV_OK && i < run->script->count; i++) {
        status = run_sweep(copier, &run->script->sweeps[i]);
    }
    status = gv_ring_finish(&sweeper->ring, status);
    free(copier);
    return status;
}

enum gv_status gv_read_by_copies(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                 uint64_t bytes)
{
    /* No shader needs it on this route. It is small, since where addresses wrap, what is written
     * to it may land in the region. */
    struct gv_range scratch = gv_buffer_whole(sweeper->submissions[0].breakdowns);
    gv_ring_start(&sweeper->ring, test, NULL, NULL);
    for (uint64_t offset = 0; offset < bytes;) {
        struct gv_batch *batch = NULL;
        GV_TRY(gv_ring_begin(&sweeper->ring, &batch));
        for (int i = 0; i < READ_SPANS && offset < bytes; i++) {
            gv_batch_copy(batch, gv_region_from(sweeper->region, offset), scratch);
            gv_batch_barrier(batch);
            offset += GV_SPAN_BYTES;
        }
        GV_TRY(gv_ring_run(&sweeper->ring));
    }
    return GV_OK;
}
