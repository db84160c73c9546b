/* Which wrong words a test keeps. */
#include "model/test_result.h"

#include <string.h>

/* A few bad words, wrong in every sweep, must not crowd the others out of the sample. */
enum {
    SAMPLES_PER_WORD = 4
};

/* A hash: keeping the lowest gives a sample spread over sweeps and offsets. */
static uint64_t rank_of(const struct gv_word_error *word)
{
    uint64_t x = (word->offset ^ word->pass << 52 ^ (uint64_t)word->sweep << 40) *
                 UINT64_C(0x9e3779b97f4a7c15);
    return (x ^ x >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
}

void gv_test_sample_word(struct gv_test_result *test, const struct gv_word_error *word)
{
    struct gv_error_details *details = gv_test_details(test);
    if (!details) {
        return;
    }
    uint32_t same_word = 0;
    uint32_t dropped = GV_WORD_SAMPLES;
    uint64_t highest = rank_of(word);
    for (uint32_t i = 0; i < details->word_count; i++) {
        uint64_t rank = rank_of(&details->words[i]);
        same_word += details->words[i].offset == word->offset;
        /* The first error of all always stays. */
        if (i > 0 && rank > highest) {
            highest = rank;
            dropped = i;
        }
    }
    bool full = details->word_count == GV_WORD_SAMPLES;
    if (same_word >= SAMPLES_PER_WORD || (full && dropped == GV_WORD_SAMPLES)) {
        return;
    }
    if (full) {
        details->word_count--;
        memmove(&details->words[dropped], &details->words[dropped + 1],
                (details->word_count - dropped) * sizeof *word);
    }
    details->words[details->word_count++] = *word;
}
