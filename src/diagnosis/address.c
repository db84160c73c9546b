/* Wrong values that belong at another offset, and memory that is not there. */
#include "diagnosis/memory_rules.h"

#include <inttypes.h>
#include <math.h>

/* One value spans two words, so this many words are more than one misplaced value. */
enum {
    MIN_WORDS = 3
};
/* Where the misplaced words follow no rule, this share of the region must be missing. */
#define MIN_MISSING_SHARE 0.2
/* A pattern's value stays right by chance now and then. */
#define COUNT_TOLERANCE 0.97

typedef uint64_t (*relation)(const struct gv_word_error *word);

static uint64_t distance_of(const struct gv_word_error *word)
{
    return GV_MAX(word->offset, word->source_offset) - GV_MIN(word->offset, word->source_offset);
}

static uint64_t xor_of(const struct gv_word_error *word)
{
    return word->offset ^ word->source_offset;
}

struct misplaced {
    const struct gv_word_error *words[GV_WORD_SAMPLES]; /* each offset once */
    uint32_t count;
    double wrong_bytes; /* in a sweep of the first test that misplaced any */
};

static void collect(struct misplaced *misplaced, const struct gv_error_details *details,
                    uint64_t region_bytes)
{
    for (uint32_t i = 0; i < details->word_count && misplaced->count < GV_WORD_SAMPLES; i++) {
        const struct gv_word_error *word = &details->words[i];
        bool wanted = word->has_source && xor_of(word) != 0 && word->source_offset < region_bytes;
        for (uint32_t j = 0; wanted && j < misplaced->count; j++) {
            wanted = misplaced->words[j]->offset != word->offset;
        }
        if (wanted) {
            misplaced->words[misplaced->count++] = word;
        }
    }
}

struct agreement {
    const struct gv_word_error *example;
    uint64_t value;
    uint32_t words;
};

static struct agreement commonest(const struct misplaced *misplaced, relation relate)
{
    struct agreement best = {0};
    for (uint32_t i = 0; i < misplaced->count; i++) {
        struct agreement next = {misplaced->words[i], relate(misplaced->words[i]), 0};
        for (uint32_t j = 0; j < misplaced->count; j++) {
            next.words += relate(misplaced->words[j]) == next.value;
        }
        if (next.words > best.words) {
            best = next;
        }
    }
    return best;
}

static struct misplaced find_misplaced(const struct gv_error_summary *errors)
{
    const struct gv_device_result *device = errors->device;
    struct misplaced misplaced = {.wrong_bytes = (double)INFINITY};
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        uint32_t before = misplaced.count;
        /* A copy adds its own distance. */
        if (test->details && (test->kind == GV_KIND_MEMORY || errors->moved)) {
            collect(&misplaced, test->details, device->tested_bytes);
        }
        if (before == 0 && misplaced.count > 0) {
            misplaced.wrong_bytes = 4 * (double)test->word_errors / gv_sweeps_of(device, test);
        }
    }
    return misplaced;
}

/* Each cell keeps what was written to it last, so all but `real` bytes of a pattern read wrong.
 * Returns that size, or 0 if the errors are not those of missing memory. */
static uint64_t real_bytes(const struct misplaced *misplaced, const struct agreement *best,
                           uint64_t region_bytes)
{
    uint64_t period = 0;
    uint64_t highest = 0;
    for (uint32_t i = 0; i < misplaced->count; i++) {
        const struct gv_word_error *word = misplaced->words[i];
        period = gv_common_divisor(period, distance_of(word));
        highest = GV_MAX(highest, GV_MIN(word->offset, word->source_offset));
    }
    /* If addresses wrap, the lower of two that meet lies anywhere in the first `missing` bytes. */
    double missing = (double)(region_bytes - period);
    if (misplaced->wrong_bytes >= COUNT_TOLERANCE * missing && (double)highest < missing &&
        missing >= MIN_MISSING_SHARE * (double)region_bytes) {
        return period;
    }
    /* The driver may hand out the card's pages in any order, and then only the count tells. */
    bool has_rule = 2 * best->words > misplaced->count;
    if (has_rule || misplaced->wrong_bytes < MIN_MISSING_SHARE * (double)region_bytes ||
        misplaced->wrong_bytes >= (double)region_bytes) {
        return 0;
    }
    return region_bytes - (uint64_t)misplaced->wrong_bytes;
}

static const char false_size_advice[] =
    "the card: its firmware probably states more memory than is fitted, as that of fake "
    "cards does. If you changed the firmware yourself, restore the original.";

static void blame_size(const struct misplaced *misplaced, uint64_t real, uint64_t region_bytes,
                       struct gv_finding *finding)
{
    finding->kind = GV_FINDING_FALSE_SIZE;
    GV_FORMAT(finding->summary,
              "The card has less memory than it claims: only %s of the %s that were tested are "
              "real.",
              gv_size_text(real).text, gv_size_text(region_bytes).text);
    GV_FORMAT(finding->evidence,
              "Different addresses reach the same memory: the data of %s was overwritten in each "
              "sweep, and offset 0x%" PRIx64 " held that of offset 0x%" PRIx64 ".",
              gv_size_text(region_bytes - real).text, misplaced->words[0]->offset,
              misplaced->words[0]->source_offset);
    GV_FORMAT(finding->advice, "Return %s A break in the highest address line looks the same.",
              false_size_advice);
}

static void blame_address_line(const struct misplaced *misplaced, const struct agreement *by_xor,
                               const struct agreement *best, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_ADDRESS_FAULT;
    GV_FORMAT(finding->summary, "Different addresses reach the same memory: data turns up ");
    if (best == by_xor) {
        GV_APPEND(finding->summary, "at its own offset XOR 0x%" PRIx64 ".", best->value);
    } else {
        GV_APPEND(finding->summary, "%s (0x%" PRIx64 " bytes) from where it was written.",
                  gv_size_text(best->value).text, best->value);
    }
    GV_FORMAT(finding->evidence,
              "%" PRIu32 " of %" PRIu32 " misplaced words in the sample agree; offset 0x%" PRIx64
              " held the data of offset 0x%" PRIx64 ".",
              best->words, misplaced->count, best->example->offset, best->example->source_offset);
    if (by_xor->words == misplaced->count && gv_count_bits(by_xor->value) == 1) {
        GV_APPEND(finding->evidence, " The offsets always differ in bit %" PRIu32 " alone.",
                  gv_lowest_bit(by_xor->value));
    }
    GV_FORMAT(finding->advice,
              "Return the card or have it repaired: an address line is broken, or it has less "
              "memory than it claims. If its firmware was changed, restore the original first.");
}

/* What foreign data looks like to the tests that cannot decode it. */
static bool is_foreign(const struct gv_bad_word *word)
{
    return gv_is_noise(word->wrong) && !gv_may_show_lines(word);
}

void gv_find_address_faults(struct gv_error_summary *errors, struct gv_device_result *device)
{
    struct misplaced misplaced = find_misplaced(errors);
    if (misplaced.count < MIN_WORDS) {
        return;
    }
    struct agreement by_distance = commonest(&misplaced, distance_of);
    struct agreement by_xor = commonest(&misplaced, xor_of);
    const struct agreement *best = by_xor.words > by_distance.words ? &by_xor : &by_distance;
    uint64_t real = errors->moved ? 0 : real_bytes(&misplaced, best, device->tested_bytes);
    struct gv_word_set set;
    gv_select_words(errors, is_foreign, &set);
    struct gv_finding finding = {0};
    if (real > 0) {
        blame_size(&misplaced, real, device->tested_bytes, &finding);
    } else if (best->words >= MIN_WORDS) {
        blame_address_line(&misplaced, &by_xor, best, &finding);
    } else {
        return;
    }
    gv_add_memory_finding(errors, &set, &finding, device);
    gv_explain_words(errors, &set);
}

bool gv_find_refused_memory(const struct gv_device_result *device, struct gv_finding *finding)
{
    const struct gv_examination *seen = &device->examination;
    if (seen->free_bytes == 0) {
        return false;
    }
    finding->kind = GV_FINDING_FALSE_SIZE;
    GV_FORMAT(finding->summary,
              "The card may have less memory than it claims: only %s of its %s could be allocated.",
              gv_size_text(seen->granted_bytes).text,
              gv_size_text(device->identity.heap_bytes).text);
    GV_FORMAT(finding->evidence, "The driver called %s free, and refused the rest.",
              gv_size_text(seen->free_bytes).text);
    GV_FORMAT(finding->advice,
              "Close other programs that use the GPU, lift any limit that a container or virtual "
              "machine sets on its memory, and test again. If the figure stays the same, return %s",
              false_size_advice);
    return true;
}
