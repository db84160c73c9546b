/* What the shape of the region's errors says about their cause. */
#include "diagnosis/rules.h"
#include "model/traits.h"

#include <inttypes.h>

enum {
    FEW_WORDS = 32,       /* at most this many are single cells */
    FEW_BITS = 4,         /* more wrong bits than this in a word are not single cells */
    MANY_WORDS = 8,       /* at least this many make a pattern */
    BURST_OF_WORDS = 256, /* what one upset on the bus can plausibly spoil */
    NAMED_RANGES = 4,
};

static const char at_stock_clocks[] =
    "Set the memory clock to its default or lower, check the cooling, and test again.";

/* A recheck may be answered by a cache, so failing most tests counts as well. */
static bool is_permanent(const struct gv_error_summary *errors)
{
    return errors->stuck > 0 ||
           (errors->came_back > 0 && errors->tests_failed >= errors->tests_passed);
}

static void describe_counts(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    GV_FORMAT(finding->evidence, "%s in ", gv_count_of(errors->word_errors, "wrong word").text);
    if (errors->tests_failed == 1) {
        GV_APPEND(finding->evidence, "%s.", errors->first_test->name);
    } else {
        GV_APPEND(finding->evidence, "%" PRIu32 " tests.", errors->tests_failed);
    }
}

static void describe_rechecks(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    if (errors->stuck > 0) {
        GV_APPEND(finding->evidence, " %" PRIu32 " sampled word%s failed again when rewritten.",
                  errors->stuck, gv_plural(errors->stuck));
    } else if (errors->cleared > 0) {
        GV_APPEND(finding->evidence, " %" PRIu32 " sampled word%s passed when rewritten.",
                  errors->cleared, gv_plural(errors->cleared));
    }
}

/* A fault that ignores the pause has half of its errors before it. */
static bool follows_pauses(const struct gv_error_summary *errors)
{
    uint64_t timed = errors->word_errors - errors->word_errors_among_pauses;
    return 3 * errors->word_errors_after_pause > 2 * timed;
}

static bool find_retention(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    /* An upset may fall into a pause by chance, but not into the recheck's pause as well. */
    if (!follows_pauses(errors) || errors->stuck + errors->came_back == 0) {
        return false;
    }
    finding->kind = GV_FINDING_RETENTION;
    GV_FORMAT(finding->summary, "Memory loses data that is left alone: it was right when written, "
                                "and wrong after a wait.");
    GV_APPEND(finding->evidence, " %s came after a pause.",
              gv_count(errors->word_errors_after_pause).text);
    GV_FORMAT(finding->advice,
              "Check the memory's cooling, since hot cells fade sooner, undo any change to its "
              "clock or timings, and test again. If it still fails, return the card.");
    return true;
}

/* The bit positions that are wrong more than once in a while. */
static uint32_t usual_bits(const struct gv_error_summary *errors)
{
    uint32_t mask = 0;
    for (uint32_t bit = 0; bit < GV_COUNT_OF(errors->bit_shares); bit++) {
        mask |= (uint32_t)(errors->bit_shares[bit] >= 0.01) << bit;
    }
    return mask;
}

static bool find_data_lane(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    uint32_t mask = usual_bits(errors);
    if (errors->word_count < MANY_WORDS || mask == 0 || gv_count_bits(mask) > 2) {
        return false;
    }
    uint32_t bit = gv_lowest_bit(mask);
    double share = errors->bit_shares[bit];
    char bits[32];
    if (gv_count_bits(mask) == 1) {
        GV_FORMAT(bits, "bit %" PRIu32 " is", bit);
    } else {
        uint32_t second = gv_lowest_bit(mask & (mask - 1));
        share += errors->bit_shares[second];
        GV_FORMAT(bits, "bits %" PRIu32 " and %" PRIu32 " are", bit, second);
    }
    finding->kind = GV_FINDING_DATA_LANE;
    GV_FORMAT(finding->summary,
              "A data line between the GPU and its memory is failing: %s wrong at many offsets.",
              bits);
    GV_APPEND(finding->evidence, " %.0f%% of the wrong bits are there", 100 * share);
    for (uint32_t i = 0; i < GV_BURST_WORDS; i++) {
        if (errors->burst_shares[i] >= 0.9) {
            GV_APPEND(finding->evidence, ", in word %" PRIu32 " of each 16 bytes", i);
        }
    }
    GV_APPEND(finding->evidence, ".");
    GV_FORMAT(finding->advice,
              "%s If it still fails, a memory chip or its solder joints are bad: return the card "
              "or have it repaired.",
              at_stock_clocks);
    return true;
}

static bool is_stuck(const struct gv_bad_word *word)
{
    return (word->rose & word->fell) == 0 && (word->stuck || word->came_back);
}

static bool find_stuck_bit(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    const struct gv_bad_word *first = NULL;
    uint32_t words = 0;
    for (uint32_t i = 0; i < errors->word_count; i++) {
        if (is_stuck(&errors->words[i]) && words++ == 0) {
            first = &errors->words[i];
        }
    }
    if (!first || 2 * words < errors->word_count || !is_permanent(errors) ||
        errors->word_count > FEW_WORDS || errors->words_per_sweep > (double)FEW_WORDS ||
        errors->bits_per_word > (double)FEW_BITS) {
        return false;
    }
    finding->kind = GV_FINDING_STUCK_BIT;
    uint32_t wrong = first->rose | first->fell;
    uint32_t bit = gv_lowest_bit(first->rose ? first->rose : first->fell);
    if (words == 1 && gv_count_bits(wrong) == 1) {
        GV_FORMAT(finding->summary, "A memory cell is stuck: ");
    } else {
        GV_FORMAT(finding->summary, "Memory cells in %" PRIu32 " word%s are stuck; for example, ",
                  words, gv_plural(words));
    }
    GV_APPEND(finding->summary,
              "bit %" PRIu32 " of the word at offset 0x%" PRIx64 " reads %d whatever is written.",
              bit, first->offset, first->rose != 0);
    GV_APPEND(finding->evidence, " The same bits were wrong each time, always the same way.");
    GV_FORMAT(finding->advice,
              "Return the card or have its memory replaced: a stuck cell does not heal. If it is "
              "overclocked, test once more at its default clocks first.");
    return true;
}

static bool is_dense(const struct gv_error_summary *errors, uint32_t bin)
{
    return bin < errors->bin_count && errors->density[bin] >= (double)MANY_WORDS;
}

static void describe_ranges(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    uint32_t ranges = 0;
    for (uint32_t bin = 0; bin < errors->bin_count; bin++) {
        uint32_t first = bin;
        while (is_dense(errors, bin)) {
            bin++;
        }
        if (bin > first && ++ranges <= NAMED_RANGES) {
            GV_APPEND(finding->summary, "%s0x%" PRIx64 " to 0x%" PRIx64, ranges > 1 ? ", " : "",
                      first * errors->bin_bytes, bin * errors->bin_bytes - 1);
        }
    }
    if (ranges > NAMED_RANGES) {
        GV_APPEND(finding->summary, " and %" PRIu32 " more", ranges - NAMED_RANGES);
    }
}

static bool find_bad_range(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    double inside = 0;
    double outside = 0;
    uint32_t bins = 0;
    for (uint32_t bin = 0; bin < errors->bin_count; bin++) {
        bins += is_dense(errors, bin);
        *(is_dense(errors, bin) ? &inside : &outside) += errors->density[bin];
    }
    /* Errors that are spread evenly leave few bins far below the average. */
    if (bins == 0 || bins == errors->bin_count || !is_permanent(errors) ||
        outside / (errors->bin_count - bins) > 0.05 * inside / bins) {
        return false;
    }
    finding->kind = GV_FINDING_BAD_RANGE;
    GV_FORMAT(finding->summary, "Part of the memory is bad: errors are dense within offsets ");
    describe_ranges(errors, finding);
    GV_APPEND(finding->summary, ".");
    GV_APPEND(finding->evidence,
              " They lie in %" PRIu32 " of the region's %" PRIu32
              " parts, with %.1f wrong bits a word.",
              bins, errors->bin_count, errors->bits_per_word);
    GV_FORMAT(finding->advice,
              "%s If it still fails, a row, a bank or a whole memory chip is bad: return the card "
              "or have it repaired.",
              at_stock_clocks);
    return true;
}

/* Whole blocks of foreign data are what aliasing looks like to a test that cannot decode them. */
static bool is_garbled(const struct gv_error_summary *errors)
{
    return errors->word_errors > BURST_OF_WORDS && errors->bits_per_word > (double)FEW_BITS;
}

static bool find_transient(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    /* Copied words are not rechecked, but a test that passed has covered them all. */
    bool retested =
        errors->moved ? errors->tests_passed > 0 && errors->tests_failed == 1 : errors->cleared > 0;
    if (!retested || errors->stuck > 0 || errors->came_back > 0 || is_garbled(errors) ||
        follows_pauses(errors)) {
        return false;
    }
    finding->kind = GV_FINDING_TRANSIENT;
    if (errors->has_tests_left) {
        GV_FORMAT(finding->summary,
                  "Data was wrong, but right when the same words were tested again. "
                  "Not all tests have run, so the cause may be the memory or a core.");
        GV_FORMAT(finding->advice, "%s Let the run go to its end: the other tests tell which.",
                  at_stock_clocks);
        return true;
    }
    GV_FORMAT(finding->summary, "Memory gave wrong data, but the error did not come back when the "
                                "same words were tested again.");
    GV_FORMAT(finding->advice,
              "%s Use --profile soak for some hours: one error can be a stray particle, but errors "
              "that go on at default clocks mean a bad card.",
              at_stock_clocks);
    return true;
}

static void describe_unknown(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_UNKNOWN;
    if (follows_pauses(errors)) {
        GV_FORMAT(finding->summary, "Data was wrong after a wait but not after another, so the "
                                    "cause may be a cell that barely fades, or a stray upset.");
        GV_FORMAT(finding->advice,
                  "Test again with a longer wait, such as --test %s --retention 2m, "
                  "while the card is warm. If the error comes back, return the card.",
                  gv_trait_pattern(GV_TRAIT_WAITS).text);
        return;
    }
    if (errors->moved) {
        GV_FORMAT(finding->summary,
                  "Data was wrong only after it had been copied, which does not show where.");
    } else if (errors->word_count == 1 && errors->came_back) {
        GV_FORMAT(finding->summary,
                  "The word at offset 0x%" PRIx64 " keeps going wrong, but not as a stuck cell "
                  "would.",
                  errors->words[0].offset);
    } else {
        GV_FORMAT(finding->summary, "Memory gave wrong data, in no pattern that shows the cause.");
    }
    GV_FORMAT(finding->advice,
              "%s The whole standard profile gives the most evidence. If it fails at default "
              "clocks, return the card.",
              at_stock_clocks);
}

bool gv_find_memory_fault(const struct gv_error_summary *errors, struct gv_finding *finding)
{
    if (errors->tests_failed == 0) {
        return false;
    }
    describe_counts(errors, finding);
    /* A moved word need not lie where it went wrong, unless it is wrong again when rewritten. */
    bool located = errors->moved
                       ? errors->stuck > 0 &&
                             (find_data_lane(errors, finding) || find_stuck_bit(errors, finding))
                       : find_retention(errors, finding) || find_data_lane(errors, finding) ||
                             find_stuck_bit(errors, finding) || find_bad_range(errors, finding);
    if (!located && !find_transient(errors, finding)) {
        describe_unknown(errors, finding);
    }
    describe_rechecks(errors, finding);
    return true;
}
