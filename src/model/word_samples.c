/* Which wrong words a test keeps. A flood of errors of one kind must not crowd out a rare one, so
 * the sample is shared out among classes of words. */
#include "model/word_samples.h"

#include "model/test_result.h"

#include <string.h>

enum {
    /* Nor must a few bad words that are wrong in every sweep. */
    SAMPLES_PER_WORD = 4,

    /* Classes below these are the lowest wrong bit of a word with one or two. */
    FIRST_BYTE_CLASS = 32,
    CLASS_NOISY = FIRST_BYTE_CLASS + 4,
    CLASS_MISPLACED,
    CLASS_COUNT,
    NOISY_SHARE = 4, /* the last two get this many times the room of the others */
};

static uint32_t class_of(const struct gv_word_error *word)
{
    uint32_t wrong = word->expected ^ word->actual;
    if (word->has_source || wrong == 0 || gv_is_noise(wrong)) {
        return word->has_source ? CLASS_MISPLACED : CLASS_NOISY;
    }
    uint32_t lowest = gv_lowest_bit(wrong);
    return gv_has_over_two_bits(wrong) ? FIRST_BYTE_CLASS + lowest / 8 : lowest;
}

/* A hash: keeping the lowest gives a sample spread over sweeps and offsets. */
static uint64_t rank_of(const struct gv_word_error *word)
{
    uint64_t x = (word->offset ^ word->pass << 52 ^ (uint64_t)word->sweep << 40) *
                 UINT64_C(0x9e3779b97f4a7c15);
    return (x ^ x >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
}

/* Of a full sample and the new word, which has the index GV_WORD_SAMPLES: the one with the highest
 * rank in the most crowded class. The first error of all always stays. */
static uint32_t choose_dropped(const struct gv_word_error *kept, const struct gv_word_error *word)
{
    uint32_t classes[GV_WORD_SAMPLES + 1];
    uint32_t crowding[CLASS_COUNT] = {0};
    for (uint32_t i = 0; i <= GV_WORD_SAMPLES; i++) {
        classes[i] = class_of(i < GV_WORD_SAMPLES ? &kept[i] : word);
        crowding[classes[i]] += classes[i] < CLASS_NOISY ? NOISY_SHARE : 1;
    }
    uint32_t dropped = GV_WORD_SAMPLES;
    uint64_t highest = rank_of(word);
    for (uint32_t i = 1; i < GV_WORD_SAMPLES; i++) {
        uint32_t most = crowding[classes[dropped]];
        uint64_t rank = crowding[classes[i]] >= most ? rank_of(&kept[i]) : 0;
        if (crowding[classes[i]] > most || rank > highest) {
            highest = rank;
            dropped = i;
        }
    }
    return dropped;
}

void gv_test_sample_word(struct gv_test_result *test, const struct gv_word_error *word)
{
    struct gv_error_details *details = gv_test_details(test);
    if (!details) {
        return;
    }
    uint32_t same_word = 0;
    for (uint32_t i = 0; i < details->word_count; i++) {
        same_word += details->words[i].offset == word->offset;
    }
    if (same_word >= SAMPLES_PER_WORD) {
        return;
    }
    if (details->word_count == GV_WORD_SAMPLES) {
        uint32_t dropped = choose_dropped(details->words, word);
        if (dropped == GV_WORD_SAMPLES) {
            return;
        }
        details->word_count--;
        memmove(&details->words[dropped], &details->words[dropped + 1],
                (details->word_count - dropped) * sizeof *word);
    }
    details->words[details->word_count++] = *word;
}
