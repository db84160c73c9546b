/* Bit positions that are wrong at many addresses: data lines, and whole byte lanes. */
#include "diagnosis/memory_rules.h"
#include "diagnosis/spread.h"

#include <inttypes.h>
#include <math.h>

enum {
    MIN_WORDS = 8,
    MIN_PAGES = 4,
    MIN_LANE_LINES = 6,  /* of the eight */
    MAX_LIGHT_BITS = 16, /* more in a word that fails its recheck are no lines */
    QUIET_BITS = 8,      /* this many positions set the level of all other errors */
};

/* What the samples and the counts say of each bit position. */
struct bit_counts {
    double words[32];
    double words_by_byte[4];
    double stuck_words[32];
    double errors[32]; /* but for those that a few bad cells can explain */
};

bool gv_may_show_lines(const struct gv_bad_word *word)
{
    return !gv_is_noise(word->wrong) ||
           ((word->wrong & ~word->stuck) == 0 &&
            gv_count_bits(word->rose | word->fell) <= MAX_LIGHT_BITS && word->rose != word->fell);
}

static struct bit_counts count_by_bit(const struct gv_error_summary *errors)
{
    struct bit_counts counts = {0};
    double recurring[32] = {0};
    struct gv_word_set set;
    gv_select_words(errors, gv_may_show_lines, &set);
    for (uint32_t i = 0; i < set.count; i++) {
        const struct gv_bad_word *word = &errors->words[set.indices[i]];
        for (uint32_t byte = 0; byte < 4; byte++) {
            counts.words_by_byte[byte] += (word->wrong >> 8 * byte & 0xff) != 0;
        }
        for (uint32_t bit = 0; bit < 32; bit++) {
            counts.words[bit] += word->wrong >> bit & 1;
            counts.stuck_words[bit] += (word->wrong & word->stuck) >> bit & 1;
            recurring[bit] += (word->wrong & (word->stuck | word->again)) >> bit & 1;
        }
    }
    for (uint32_t bit = 0; bit < 32; bit++) {
        counts.errors[bit] = fmax(0, errors->errors_by_bit[bit] - recurring[bit] * errors->sweeps);
    }
    return counts;
}

/* The positions whose counts lie further above those of the quiet ones than chance would put them.
 */
static uint32_t outstanding(const double counts[32])
{
    double level = 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        uint32_t lower = 0;
        for (uint32_t other = 0; other < 32; other++) {
            lower += counts[other] < counts[bit];
        }
        level = lower < QUIET_BITS ? fmax(level, counts[bit]) : level;
    }
    uint32_t mask = 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        mask |= (uint32_t)(counts[bit] >= (double)MIN_WORDS + 2 * level + 6 * sqrt(level)) << bit;
    }
    return mask;
}

static uint32_t often_wrong_bits(const struct gv_error_summary *errors)
{
    struct bit_counts counts = count_by_bit(errors);
    uint32_t lines = outstanding(counts.stuck_words);
    /* A moved word need not lie where it went wrong, so one bad cell may look like a line. */
    if (errors->moved || errors->needs_rechecks) {
        return lines;
    }
    /* The sample holds each position about equally, however the errors are shared. */
    uint32_t often_wrong = outstanding(counts.errors);
    for (uint32_t bit = 0; bit < 32; bit++) {
        lines |= often_wrong & (uint32_t)(counts.words[bit] >= (double)MIN_WORDS) << bit;
    }
    /* The words of a byte lane share one part of the sample, and each has only some bits wrong. */
    for (uint32_t first = 0; first < 32; first += 8) {
        uint32_t of_byte = often_wrong & UINT32_C(0xff) << first;
        bool is_lane = gv_count_bits(of_byte) >= MIN_LANE_LINES &&
                       counts.words_by_byte[first / 8] >= (double)MIN_WORDS;
        lines |= is_lane ? of_byte : 0;
    }
    return lines | outstanding(counts.words);
}

static void select_by_bits(const struct gv_error_summary *errors, uint32_t mask,
                           struct gv_word_set *set)
{
    set->count = 0;
    for (uint32_t i = 0; i < errors->word_count; i++) {
        if ((errors->words[i].wrong & mask) && gv_may_show_lines(&errors->words[i])) {
            set->indices[set->count++] = (uint16_t)i;
        }
    }
}

/* A line serves addresses all through the region, and one channel. Errors in all channels that no
 * recheck saw again come from something that they share, such as a core. */
uint32_t gv_bad_lines(const struct gv_error_summary *errors)
{
    uint32_t lines = often_wrong_bits(errors);
    struct gv_word_set set;
    select_by_bits(errors, lines, &set);
    bool is_confirmed = false;
    for (uint32_t i = 0; i < set.count; i++) {
        is_confirmed |= (errors->words[set.indices[i]].stuck & lines) != 0;
    }
    struct gv_distribution region = gv_spread_over_region(errors, &set);
    bool is_local = region.spread == GV_SPREAD_CONFINED ||
                    (region.pages < MIN_PAGES && 2 * region.holding <= region.parts);
    bool is_shared =
        !is_confirmed && gv_spread_over_channels(errors, &set).spread == GV_SPREAD_EVERYWHERE;
    return is_local || is_shared ? 0 : lines;
}

/* Appends "bit 5", "bits 5 and 21" or "bits 0 to 7, 12 and 13". */
static void name_bits(uint32_t mask, char text[GV_REASON_SIZE])
{
    gv_append(text, GV_REASON_SIZE, "bit%s ", gv_plural(gv_count_bits(mask)));
    for (uint64_t left = mask; left != 0;) {
        uint32_t first = gv_lowest_bit(left);
        uint32_t run = gv_lowest_bit(~(left >> first));
        run = run < 3 ? 1 : run;
        const char *joint = left >> (first + run) ? ", " : " and ";
        gv_append(text, GV_REASON_SIZE, "%s%" PRIu32, left == mask ? "" : joint, first);
        if (run > 1) {
            gv_append(text, GV_REASON_SIZE, " to %" PRIu32, first + run - 1);
        }
        left &= UINT64_MAX << (first + run);
    }
}

static void describe_shares(const struct gv_error_summary *errors, uint32_t mask,
                            struct gv_finding *finding)
{
    double there = 0;
    double bits = 0;
    for (uint32_t bit = 0; bit < 32; bit++) {
        there += mask >> bit & 1 ? errors->errors_by_bit[bit] : 0;
        bits += errors->errors_by_bit[bit];
    }
    GV_APPEND(finding->evidence, " %.0f%% of the wrong bits are there",
              100 * there / fmax(bits, 1));
    for (uint32_t burst = GV_LONG_BURST_WORDS; burst >= GV_BURST_WORDS; burst /= 2) {
        double by_word[GV_LONG_BURST_WORDS] = {0};
        double words = 0;
        for (uint32_t i = 0; i < GV_LONG_BURST_WORDS; i++) {
            by_word[i % burst] += errors->words_by_burst_word[i];
            words += errors->words_by_burst_word[i];
        }
        for (uint32_t i = 0; i < burst; i++) {
            if (by_word[i] > 0.9 * words) {
                GV_APPEND(finding->evidence, ", in word %" PRIu32 " of each %" PRIu32 " bytes.", i,
                          4 * burst);
                return;
            }
        }
    }
    GV_APPEND(finding->evidence, ".");
}

static void blame_lines(const struct gv_error_summary *errors, uint32_t mask,
                        enum gv_finding_kind kind, struct gv_device_result *device)
{
    struct gv_word_set set;
    select_by_bits(errors, mask, &set);
    struct gv_finding finding = {.kind = kind};
    bool is_one_line = gv_count_bits(mask) == 1;
    const char *what = is_one_line ? "A data line" : "Data lines";
    GV_FORMAT(finding.summary, "%s between the GPU and its memory %s failing: ",
              kind == GV_FINDING_BYTE_LANE ? "A byte lane" : what,
              kind == GV_FINDING_BYTE_LANE || is_one_line ? "is" : "are");
    name_bits(mask, finding.summary);
    GV_APPEND(finding.summary, " %s wrong at many offsets.", is_one_line ? "is" : "are");
    gv_describe_words(errors, &set, &finding);
    describe_shares(errors, mask, &finding);
    struct gv_distribution channels = gv_spread_over_channels(errors, &set);
    gv_describe_channels(&channels, &finding);
    GV_FORMAT(finding.advice,
              GV_AT_STOCK_CLOCKS " If it still fails, a memory chip or its solder joints are bad: "
                                 "return the card or have it repaired.");
    gv_allow_for_untested_cores(errors, &set, &finding);
    gv_add_memory_finding(errors, &set, &finding, device);
}

void gv_find_bad_lanes(struct gv_error_summary *errors, struct gv_device_result *device)
{
    uint32_t lines = gv_bad_lines(errors);
    uint32_t lanes = 0;
    for (uint32_t byte = 0xff; byte != 0; byte <<= 8) {
        lanes |= gv_count_bits(lines & byte) >= MIN_LANE_LINES ? byte : 0;
    }
    if (lanes) {
        blame_lines(errors, lanes, GV_FINDING_BYTE_LANE, device);
    }
    if (lines & ~lanes) {
        blame_lines(errors, lines & ~lanes, GV_FINDING_DATA_LANE, device);
    }
    for (uint32_t i = 0; i < errors->word_count; i++) {
        errors->words[i].wrong &= ~(lines | lanes);
    }
}
