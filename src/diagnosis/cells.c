/* Single words that keep going wrong: cells that are stuck, fade, are disturbed, or are weak. */
#include "diagnosis/memory_rules.h"

#include <inttypes.h>

enum {
    /* Among more wrong words than this, one may be hit twice by chance. */
    MAX_QUIET_WORDS = 32,
    MAX_CELL_BITS = 4,
};

static uint32_t recurring_bits(const struct gv_bad_word *word)
{
    return word->wrong & (word->again | word->stuck | word->faded);
}

static bool recurs(const struct gv_bad_word *word)
{
    return recurring_bits(word) && gv_count_bits(word->wrong) <= MAX_CELL_BITS;
}

/* A fault that ignores the pause has half of its errors before it. An upset may fall into a pause
 * by chance, but not into a second one as well. */
static bool fades(const struct gv_bad_word *word)
{
    return recurring_bits(word) && 3 * word->samples_after_pause > 2 * word->samples &&
           (word->faded || !(word->wrong & word->stuck & ~word->held));
}

static bool fades_in_recheck(const struct gv_bad_word *word)
{
    return word->faded && fades(word);
}

static uint32_t one_way_bits(const struct gv_bad_word *word)
{
    return recurring_bits(word) & (word->rose ^ word->fell);
}

static bool is_stuck(const struct gv_bad_word *word)
{
    return (one_way_bits(word) & word->stuck & ~word->held) != 0;
}

bool gv_may_be_disturbed(const struct gv_bad_word *word)
{
    return recurs(word) && (word->again & word->wrong) && !is_stuck(word) && !fades(word);
}

/* Returns the word that the rest of the summary is to name. */
static const struct gv_bad_word *begin_summary(const struct gv_error_summary *errors,
                                               const struct gv_word_set *set, const char *state,
                                               struct gv_finding *finding)
{
    const struct gv_bad_word *first = &errors->words[set->indices[0]];
    if (set->count == 1 && gv_count_bits(recurring_bits(first)) == 1) {
        GV_FORMAT(finding->summary, "A memory cell is %s: ", state);
    } else {
        GV_FORMAT(finding->summary, "Memory cells in %s are %s; for example, ",
                  gv_count_of(set->count, "word").text, state);
    }
    return first;
}

static void blame_cells(struct gv_error_summary *errors, const struct gv_word_set *set,
                        const char *evidence, struct gv_finding *finding,
                        struct gv_device_result *device)
{
    gv_describe_words(errors, set, finding);
    GV_APPEND(finding->evidence, " %s", evidence);
    if (!finding->advice[0]) {
        GV_FORMAT(finding->advice,
                  "Return the card or have its memory replaced: a bad cell does not heal. If it is "
                  "overclocked, test once more at its default clocks first.");
    }
    gv_add_memory_finding(errors, set, finding, device);
    gv_explain_words(errors, set);
}

static void find_coupled(struct gv_error_summary *errors, struct gv_device_result *device)
{
    const struct gv_examination *examination = &device->examination;
    const struct gv_coupling *first = NULL;
    struct gv_word_set set = {.count = 0};
    for (uint32_t i = 0; i < errors->word_count; i++) {
        for (uint32_t j = 0; j < examination->coupling_count; j++) {
            const struct gv_coupling *coupling = &examination->couplings[j];
            if (coupling->victim == errors->words[i].offset && recurring_bits(&errors->words[i])) {
                first = first ? first : coupling;
                set.indices[set.count++] = (uint16_t)i;
            }
        }
    }
    if (!first) {
        return;
    }
    struct gv_finding finding = {.kind = GV_FINDING_COUPLED_CELLS};
    begin_summary(errors, &set, "disturbed from elsewhere", &finding);
    GV_APPEND(finding.summary,
              "writing the word at offset 0x%" PRIx64 " changes bit %" PRIu32
              " of the word at offset 0x%" PRIx64 ".",
              first->aggressor, gv_lowest_bit(first->bits), first->victim);
    blame_cells(errors, &set,
                "It went wrong each time that the other word alone was written, and never when "
                "nothing was.",
                &finding, device);
}

static void find_fading(struct gv_error_summary *errors, struct gv_device_result *device)
{
    struct gv_word_set set;
    /* Among another fault's many wrong words, some happen to be sampled only after pauses. */
    bool needs_recheck = errors->needs_rechecks || device->finding_count > errors->earlier_findings;
    gv_select_words(errors, needs_recheck ? fades_in_recheck : fades, &set);
    if (set.count == 0) {
        return;
    }
    struct gv_finding finding = {.kind = GV_FINDING_RETENTION};
    GV_FORMAT(finding.summary, "Memory loses data that is left alone: it was right when written, "
                               "and wrong after a wait.");
    GV_FORMAT(finding.advice,
              "Check the memory's cooling, since hot cells fade sooner, undo any change to its "
              "clock or timings, and test again. If it still fails, return the card.");
    char evidence[GV_REASON_SIZE];
    GV_FORMAT(evidence,
              "%s went wrong after more than one pause, the first at offset 0x%" PRIx64 ".",
              gv_count_of(set.count, "word").text, errors->words[set.indices[0]].offset);
    blame_cells(errors, &set, evidence, &finding, device);
}

static void find_stuck(struct gv_error_summary *errors, struct gv_device_result *device)
{
    struct gv_word_set set = {.count = 0};
    for (uint32_t i = 0; i < errors->word_count; i++) {
        const struct gv_bad_word *word = &errors->words[i];
        /* A recheck may be answered by a cache, so failing most tests counts as well. */
        bool fails_most = one_way_bits(word) && !errors->moved && !errors->needs_rechecks &&
                          word->tests > 1 && !(word->stuck & word->wrong) &&
                          2U * word->tests >= errors->tests_failed + errors->tests_passed;
        if (recurs(word) && (is_stuck(word) || fails_most)) {
            set.indices[set.count++] = (uint16_t)i;
        }
    }
    if (set.count == 0) {
        return;
    }
    struct gv_finding finding = {.kind = GV_FINDING_STUCK_BIT};
    const struct gv_bad_word *word = begin_summary(errors, &set, "stuck", &finding);
    uint32_t bit = gv_lowest_bit(one_way_bits(word));
    GV_APPEND(finding.summary, "bit %" PRIu32 " of the word at offset 0x%" PRIx64 " reads %d %s.",
              bit, word->offset, (int)(word->rose >> bit & 1),
              is_stuck(word) ? "whatever is written" : "in most tests");
    blame_cells(errors, &set, "The same bits were wrong each time, always the same way.", &finding,
                device);
}

static void find_weak(struct gv_error_summary *errors, struct gv_device_result *device)
{
    struct gv_word_set set = {.count = 0};
    for (uint32_t i = 0; i < errors->word_count; i++) {
        const struct gv_bad_word *word = &errors->words[i];
        if (recurs(word) && (errors->word_count <= MAX_QUIET_WORDS || word->tests > 2) &&
            ((word->stuck & word->wrong) || (!errors->needs_rechecks && !errors->moved))) {
            set.indices[set.count++] = (uint16_t)i;
        }
    }
    if (set.count == 0) {
        return;
    }
    struct gv_finding finding = {.kind = GV_FINDING_WEAK_CELL};
    const struct gv_bad_word *word = begin_summary(errors, &set, "unreliable", &finding);
    GV_APPEND(finding.summary,
              "bit %" PRIu32 " of the word at offset 0x%" PRIx64 " keeps going wrong.",
              gv_lowest_bit(recurring_bits(word)), word->offset);
    GV_FORMAT(finding.advice, GV_AT_STOCK_CLOCKS " If the error comes back, return the card.");
    gv_allow_for_untested_cores(errors, &set, &finding);
    blame_cells(errors, &set, "It is not stuck: it was right at other times, or wrong both ways.",
                &finding, device);
}

void gv_find_bad_cells(struct gv_error_summary *errors, struct gv_device_result *device)
{
    find_coupled(errors, device);
    find_fading(errors, device);
    gv_find_many_bad_cells(errors, device);
    find_stuck(errors, device);
    find_weak(errors, device);
}
