/* Compares a sample of the region on the host, in case writing and verifying are wrong alike. */
#include "harness/sweep/sweeper_private.h"

#include <string.h>

#define BLOCK_BYTES (UINT64_C(4) * GV_HOST_BLOCK_WORDS)

enum {
    SAMPLE_WORDS = GV_HOST_BLOCKS * GV_HOST_BLOCK_WORDS
};

void gv_host_sample_take(struct gv_sweeper *sweeper, const struct gv_script_run *run,
                         struct gv_batch *batch, const struct gv_sweep *sweep)
{
    struct gv_host_sample *sample = &sweeper->host_sample;
    uint64_t seed = run->sample_seed;
    sample->sweep = *sweep;
    sample->marker = gv_fresh_marker(run->test);
    gv_fill_words(gv_buffer_data(sample->buffer), SAMPLE_WORDS, sample->marker);
    /* One block from each of equal stretches, so that the far end is always looked at. */
    uint64_t stretch = sweep->bytes / BLOCK_BYTES / GV_HOST_BLOCKS;
    for (size_t block = 0; block < GV_HOST_BLOCKS; block++) {
        uint64_t place = block * stretch + gv_random64(&seed) % stretch;
        sample->offsets[block] = sweep->offset + place * BLOCK_BYTES;
        gv_sweep_expect(sweep, sample->offsets[block], sample->expected[block],
                        GV_HOST_BLOCK_WORDS);
        gv_batch_copy(batch, gv_region_from(sweeper->region, sample->offsets[block]),
                      (struct gv_range){sample->buffer, block * BLOCK_BYTES, BLOCK_BYTES});
    }
}

static void check_block(const struct gv_host_sample *sample, size_t block,
                        struct gv_script_run *run)
{
    const uint32_t *words = gv_buffer_data(sample->buffer);
    for (size_t i = 0; i < GV_HOST_BLOCK_WORDS; i++) {
        uint64_t offset = sample->offsets[block] + 4 * i;
        if (!gv_sweep_touches(&sample->sweep, offset)) {
            continue;
        }
        uint32_t difference = words[block * GV_HOST_BLOCK_WORDS + i] ^ sample->expected[block][i];
        run->found.host_words++;
        run->found.host_word_errors += difference != 0;
        if (difference != 0 && gv_result_so_far(run->test)->word_errors == 0) {
            struct gv_word_error word =
                gv_sweep_word_error(run, &sample->sweep, offset, difference);
            word.seen_by_host = true;
            gv_test_sample_word(&run->found, &word);
        }
    }
}

enum gv_status gv_host_sample_check(struct gv_sweeper *sweeper, struct gv_script_run *run)
{
    const struct gv_host_sample *sample = &sweeper->host_sample;
    const uint32_t *words = gv_buffer_data(sample->buffer);
    if (memcmp(words, sample->expected, sizeof sample->expected) == 0) {
        run->found.host_words += SAMPLE_WORDS;
    } else {
        GV_TRY(gv_require_copy(run->test, gv_count_equal(words, SAMPLE_WORDS, sample->marker),
                               SAMPLE_WORDS, GV_FROM_DEVICE));
        for (size_t block = 0; block < GV_HOST_BLOCKS; block++) {
            check_block(sample, block, run);
        }
    }
    gv_record(run->test, &run->found);
    return GV_OK;
}
