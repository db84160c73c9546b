/* Looks again at wrong words, to tell a stored fault from a passing one. */
#include "harness/sweep/sweeper_private.h"

#include "harness/result_sink.h"

#include <stdlib.h>
#include <string.h>

/* More than any GPU's caches hold. */
#define EVICTION_BYTES GV_GIB

struct recheck {
    struct gv_sweeper *sweeper;
    struct gv_test_context *test;
    struct gv_sweep eviction;
    struct gv_word_error suspects[GV_WORD_SAMPLES];
    uint32_t count;
    uint32_t words[GV_WORD_SAMPLES]; /* as last read */
};

enum gv_status gv_evict_caches(struct gv_sweeper *sweeper, struct gv_test_context *test,
                               struct gv_sweep verify)
{
    verify.offset = 0;
    verify.bytes = GV_MIN(sweeper->region->bytes, EVICTION_BYTES);
    if (sweeper->route == GV_ROUTE_COPIES) {
        return gv_read_by_copies(sweeper, test, verify.bytes);
    }
    struct gv_script_run run;
    enum gv_status status = gv_sweeper_run_one(sweeper, test, &verify, &run);
    free(run.found.details);
    return status;
}

static struct gv_word_error *find_suspect(struct recheck *recheck, uint64_t offset)
{
    for (uint32_t i = 0; i < recheck->count; i++) {
        if (recheck->suspects[i].offset == offset) {
            return &recheck->suspects[i];
        }
    }
    return NULL;
}

/* Takes the latest error of each word that has not been looked at. */
static void gather(struct recheck *recheck)
{
    const struct gv_error_details *details = gv_result_so_far(recheck->test)->details;
    for (uint32_t i = 0; details && i < details->word_count; i++) {
        const struct gv_word_error *error = &details->words[i];
        if (error->recheck == GV_RECHECK_NONE && error->pass == recheck->test->pass &&
            !error->seen_by_host) {
            struct gv_word_error *suspect = find_suspect(recheck, error->offset);
            suspect = suspect ? suspect : &recheck->suspects[recheck->count++];
            *suspect = *error;
            suspect->recheck = GV_RECHECK_GONE;
        }
    }
}

static struct gv_range word_of(const struct recheck *recheck, uint32_t suspect)
{
    struct gv_range range =
        gv_region_from(recheck->sweeper->region, recheck->suspects[suspect].offset);
    range.bytes = 4;
    return range;
}

static enum gv_status begin(struct recheck *recheck, struct gv_batch **batch)
{
    gv_ring_start(&recheck->sweeper->ring, recheck->test, NULL, NULL);
    return gv_ring_begin(&recheck->sweeper->ring, batch);
}

static enum gv_status read_words(struct recheck *recheck)
{
    struct gv_buffer *buffer = recheck->sweeper->host_sample.buffer;
    uint32_t marker = gv_fresh_marker(recheck->test);
    gv_fill_words(gv_buffer_data(buffer), recheck->count, marker);
    struct gv_batch *batch = NULL;
    GV_TRY(begin(recheck, &batch));
    for (uint32_t i = 0; i < recheck->count; i++) {
        gv_batch_copy(batch, word_of(recheck, i), (struct gv_range){buffer, UINT64_C(4) * i, 4});
    }
    GV_TRY(gv_ring_run(&recheck->sweeper->ring));
    memcpy(recheck->words, gv_buffer_data(buffer), recheck->count * sizeof *recheck->words);
    return gv_require_copy(recheck->test, gv_count_equal(recheck->words, recheck->count, marker),
                           recheck->count, GV_FROM_DEVICE);
}

/* Writes each word's expected value XOR `invert`, and reads it back from memory, not a cache. */
static enum gv_status rewrite_and_read(struct recheck *recheck, uint32_t invert,
                                       double pause_seconds)
{
    struct gv_batch *batch = NULL;
    GV_TRY(begin(recheck, &batch));
    for (uint32_t i = 0; i < recheck->count; i++) {
        gv_batch_fill(batch, word_of(recheck, i), recheck->suspects[i].expected ^ invert);
    }
    GV_TRY(gv_ring_run(&recheck->sweeper->ring));

    GV_TRY(gv_evict_caches(recheck->sweeper, recheck->test, recheck->eviction));
    GV_TRY(gv_sweeper_pause(recheck->sweeper, recheck->test, pause_seconds, GV_STOP_SOON));
    GV_TRY(read_words(recheck));
    for (uint32_t i = 0; i < recheck->count; i++) {
        struct gv_word_error *suspect = &recheck->suspects[i];
        uint32_t written = suspect->expected ^ invert;
        uint32_t failed_before = suspect->rose_in_recheck | suspect->fell_in_recheck;
        suspect->fades_in_recheck =
            pause_seconds > 0 && ((recheck->words[i] ^ written) & ~failed_before &
                                  (suspect->expected ^ suspect->actual)) != 0;
        suspect->rose_in_recheck |= recheck->words[i] & ~written;
        suspect->fell_in_recheck |= written & ~recheck->words[i];
        if (recheck->words[i] != written) {
            suspect->recheck = GV_RECHECK_STUCK;
        }
    }
    return GV_OK;
}

enum gv_status gv_recheck_words(struct gv_sweeper *sweeper, const struct gv_script_run *run)
{
    /* Every script ends with a verify, which reads without writing. */
    struct recheck recheck = {
        .sweeper = sweeper,
        .test = run->test,
        .eviction = run->script->sweeps[run->script->count - 1],
    };
    gather(&recheck);
    if (recheck.count == 0 || !run->last_begun) {
        return GV_OK;
    }
    GV_TRY(read_words(&recheck));
    /* Only another wait tells a cell that fades from an upset that fell into the first. */
    double pause_seconds = 0;
    for (uint32_t i = 0; i < recheck.count; i++) {
        const struct gv_word_error *error = &recheck.suspects[i];
        if (error->after_pause) {
            pause_seconds = run->test->parameters->retention;
        }
        bool is_in_place =
            error->sweep == run->last_begun->number && !gv_sweep_writes(run->last_begun);
        if (is_in_place && recheck.words[i] != error->expected) {
            recheck.suspects[i].recheck = GV_RECHECK_STORED;
        }
    }
    GV_TRY(rewrite_and_read(&recheck, UINT32_MAX, 0));
    GV_TRY(rewrite_and_read(&recheck, 0, 0));
    if (pause_seconds > 0) {
        GV_TRY(rewrite_and_read(&recheck, 0, pause_seconds));
    }
    for (uint32_t i = 0; i < recheck.count; i++) {
        gv_sink_note_recheck(run->test, &recheck.suspects[i]);
    }
    return GV_OK;
}
