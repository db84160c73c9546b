/* Errors at many addresses and in any bit: those that last, and those that never come back. */
#include "diagnosis/memory_rules.h"
#include "diagnosis/spread.h"
#include "model/traits.h"

#include <inttypes.h>

enum {
    MIN_DEAD_WORDS = 4,
    MAX_BAD_CELLS = 32,   /* words; more are a fault of what they have in common */
    MIN_ROW_WORDS = 8,    /* the same for sampled words in one page */
    MIN_UPSET_PAGES = 4,  /* that no single upset explains */
    BURST_OF_WORDS = 256, /* what upsets on the bus can plausibly spoil in a sweep */
};
/* More wrong words than this share are not those of one channel. */
#define MAX_CHANNEL_SHARE 0.6

static void blame_range(const struct gv_error_summary *errors, const struct gv_word_set *set,
                        struct gv_distribution *channels, struct gv_finding *finding)
{
    /* A range that spans many pages also spans all channels, whatever broke it. */
    if (channels->spread == GV_SPREAD_EVERYWHERE) {
        channels->spread = GV_SPREAD_UNKNOWN;
    }
    finding->kind = GV_FINDING_BAD_RANGE;
    GV_FORMAT(finding->summary, "Part of the memory is bad: errors are dense within offsets ");
    gv_describe_ranges(errors, set, finding);
    GV_APPEND(finding->summary, ".");
    GV_FORMAT(finding->advice,
              GV_AT_STOCK_CLOCKS " If it still fails, a row, a bank or a whole memory chip is bad: "
                                 "return the card or have it repaired.");
}

static void blame_channel(const struct gv_distribution *channels, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_MEMORY_CHANNEL;
    GV_FORMAT(finding->summary, "A memory chip or its wiring is bad: ");
    if (channels->spread == GV_SPREAD_CONFINED) {
        GV_APPEND(finding->summary, "the errors lie in %" PRIu32 " of %" PRIu32 " channels.",
                  channels->holding, channels->parts);
    } else {
        GV_APPEND(finding->summary,
                  "the same words are always wrong, all through the memory, between sound ones.");
    }
    GV_FORMAT(finding->advice,
              GV_AT_STOCK_CLOCKS " If it still fails, return the card or have it repaired. To find "
                                 "the chip, run --follow-errors and cool or press each in turn.");
}

static void blame_all_memory(const struct gv_distribution *channels, const char *how,
                             struct gv_finding *finding)
{
    finding->kind = GV_FINDING_UNSTABLE_MEMORY;
    GV_FORMAT(finding->summary, "%s is unstable: %s.",
              channels->spread == GV_SPREAD_EVERYWHERE
                  ? "The memory as a whole"
                  : "One memory chip, or the memory as a whole,",
              how);
    GV_FORMAT(finding->advice,
              GV_AT_STOCK_CLOCKS " Undo any change to its voltage or timings too. If it still "
                                 "fails, the card is bad: return it.");
}

/* Whether a sixteenth of the region in one piece has no error, though the rest has plenty. */
static bool has_sound_stretch(const struct gv_error_summary *errors)
{
    uint32_t run = 0;
    for (uint32_t bin = 0; bin < errors->bin_count && 16 * run < errors->bin_count; bin++) {
        run = errors->density[bin] > 0 ? 0 : run + 1;
    }
    return 16 * run >= errors->bin_count &&
           errors->words_per_sweep >= (double)BURST_OF_WORDS * errors->bin_count;
}

static void blame_lasting_errors(struct gv_error_summary *errors, const struct gv_word_set *set,
                                 struct gv_device_result *device)
{
    struct gv_distribution region = gv_spread_over_region(errors, set);
    struct gv_distribution channels = gv_spread_over_channels(errors, set);
    double share = 4 * errors->words_per_sweep / (double)device->tested_bytes;
    struct gv_finding finding = {0};
    /* Channels are interleaved finely, so that every part of the region has its share of each. */
    if (region.spread != GV_SPREAD_EVERYWHERE || region.holding + 1 < region.parts ||
        has_sound_stretch(errors)) {
        blame_range(errors, set, &channels, &finding);
    } else if (channels.spread == GV_SPREAD_EVERYWHERE ||
               (channels.spread == GV_SPREAD_UNKNOWN && share > MAX_CHANNEL_SHARE &&
                2 * set->count > errors->word_count)) {
        blame_all_memory(&channels, "it is wrong everywhere, and again when rewritten", &finding);
    } else {
        blame_channel(&channels, &finding);
    }
    gv_describe_words(errors, set, &finding);
    GV_APPEND(finding.evidence, " Up to %s of all words were wrong in a sweep.",
              share < 0.001 ? "0.1%" : gv_percent((uint64_t)(1e6 * share), 1000000).text);
    gv_describe_channels(&channels, &finding);
    gv_add_memory_finding(errors, set, &finding, device);
    gv_explain_words(errors, set);
}

void gv_find_dead_memory(struct gv_error_summary *errors, struct gv_device_result *device)
{
    uint32_t lines = gv_bad_lines(errors);
    struct gv_word_set set = {.count = 0};
    for (uint32_t i = 0; i < errors->word_count; i++) {
        if (gv_is_noise(errors->words[i].deaf & ~lines)) {
            set.indices[set.count++] = (uint16_t)i;
        }
    }
    if (set.count >= MIN_DEAD_WORDS && errors->bin_count > 0) {
        blame_lasting_errors(errors, &set, device);
    }
}

static bool is_stuck(const struct gv_bad_word *word)
{
    return (word->wrong & word->stuck & ~word->held) != 0;
}

void gv_find_many_bad_cells(struct gv_error_summary *errors, struct gv_device_result *device)
{
    struct gv_word_set set;
    gv_select_words(errors, is_stuck, &set);
    bool are_neighbours = gv_spread_over_region(errors, &set).pages * MIN_ROW_WORDS <= set.count;
    if (errors->bin_count > 0 && (set.count > MAX_BAD_CELLS || (set.count > 0 && are_neighbours))) {
        blame_lasting_errors(errors, &set, device);
    }
}

/* Words that moved are not rechecked, but tests that passed have covered them all. */
static bool is_upset(const struct gv_bad_word *word)
{
    return (word->wrong & word->held) || word->last_test->kind == GV_KIND_BANDWIDTH;
}

static bool is_light_upset(const struct gv_bad_word *word)
{
    return is_upset(word) && !gv_is_noise(word->wrong);
}

/* Copies carry one wrong bit to several offsets, so only different bits are different upsets. */
static bool are_many(const struct gv_error_summary *errors, const struct gv_word_set *set)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        bits |= UINT32_C(1) << gv_lowest_bit(errors->words[set->indices[i]].wrong);
    }
    return gv_spread_over_region(errors, set).pages >= MIN_UPSET_PAGES &&
           (!errors->moved || gv_count_bits(bits) >= MIN_UPSET_PAGES);
}

static void blame_many_upsets(struct gv_error_summary *errors, const struct gv_word_set *set,
                              struct gv_device_result *device)
{
    struct gv_distribution channels = gv_spread_over_channels(errors, set);
    struct gv_finding finding = {0};
    if (!errors->moved && gv_spread_over_region(errors, set).spread == GV_SPREAD_CONFINED) {
        blame_range(errors, set, &channels, &finding);
    } else if (channels.spread == GV_SPREAD_CONFINED) {
        blame_channel(&channels, &finding);
    } else {
        blame_all_memory(&channels, "errors keep appearing at new addresses", &finding);
    }
    gv_allow_for_untested_cores(errors, set, &finding);
    gv_describe_words(errors, set, &finding);
    gv_describe_channels(&channels, &finding);
    gv_add_memory_finding(errors, set, &finding, device);
}

static void blame_chance(struct gv_error_summary *errors, const struct gv_word_set *set,
                         struct gv_device_result *device)
{
    struct gv_finding finding = {.kind = GV_FINDING_TRANSIENT};
    const struct gv_bad_word *word = &errors->words[set->indices[0]];
    if (errors->has_tests_left) {
        GV_FORMAT(finding.summary, "Data was wrong, but right when the same words were tested "
                                   "again; not all tests have run, so the cause may be the memory "
                                   "or a core.");
        GV_FORMAT(finding.advice,
                  GV_AT_STOCK_CLOCKS " Let the run go to its end: the other tests tell which.");
    } else if (word->samples_after_pause > 0 && word->samples_after_pause == word->samples) {
        GV_FORMAT(finding.summary, "Data was wrong after one wait but not after another, so the "
                                   "cause may be a one-off bit flip, or a cell that barely fades.");
        GV_FORMAT(finding.advice,
                  "Test again with a longer wait, such as --test %s --retention 2m, "
                  "while the card is warm. If the error comes back, return the card.",
                  gv_trait_pattern(GV_TRAIT_WAITS).text);
    } else {
        GV_FORMAT(finding.summary, "Memory gave wrong data, but the error did not come back when "
                                   "the same words were tested again.");
        GV_FORMAT(finding.advice, GV_AT_STOCK_CLOCKS
                  " Use --profile soak for some hours: one error can be a stray particle, but "
                  "errors that go on at default clocks mean a bad card.");
    }
    gv_describe_words(errors, set, &finding);
    gv_add_memory_finding(errors, set, &finding, device);
}

void gv_find_upsets(struct gv_error_summary *errors, struct gv_device_result *device)
{
    if (errors->needs_rechecks || (errors->moved && errors->tests_passed == 0)) {
        return;
    }
    /* Whole blocks of foreign data are what aliasing looks like to a test that cannot decode them,
     * so much noise counts only beside single bits. */
    struct gv_word_set set;
    gv_select_words(errors, is_light_upset, &set);
    if (errors->words_per_sweep <= (double)BURST_OF_WORDS || are_many(errors, &set)) {
        gv_select_words(errors, is_upset, &set);
    }
    if (are_many(errors, &set)) {
        blame_many_upsets(errors, &set, device);
    } else if (set.count > 0 && device->finding_count == errors->earlier_findings &&
               errors->words_per_sweep <= (double)BURST_OF_WORDS &&
               (!errors->moved || errors->tests_failed == 1)) {
        blame_chance(errors, &set, device);
    }
}
