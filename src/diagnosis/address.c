/* Wrong values that belong at another offset. */
#include "diagnosis/rules.h"

#include <inttypes.h>

/* One value spans two words, so this many words are more than one misplaced value. */
enum {
    MIN_WORDS = 3
};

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

bool gv_find_address_fault(const struct gv_device_result *device, struct gv_finding *finding)
{
    struct misplaced misplaced = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].details) {
            collect(&misplaced, device->tests[i].details, device->tested_bytes);
        }
    }
    struct agreement by_distance = commonest(&misplaced, distance_of);
    struct agreement by_xor = commonest(&misplaced, xor_of);
    bool use_xor = by_xor.words > by_distance.words;
    struct agreement best = use_xor ? by_xor : by_distance;
    if (best.words < MIN_WORDS) {
        return false;
    }
    finding->kind = GV_FINDING_ADDRESS_FAULT;
    GV_FORMAT(finding->summary, "Different addresses reach the same memory: data turns up ");
    if (use_xor) {
        GV_APPEND(finding->summary, "at its own offset XOR 0x%" PRIx64 ".", best.value);
    } else {
        GV_APPEND(finding->summary, "%s (0x%" PRIx64 " bytes) from where it was written.",
                  gv_size_text(best.value).text, best.value);
    }
    GV_FORMAT(finding->evidence,
              "%" PRIu32 " of %" PRIu32 " misplaced words in the sample agree; offset 0x%" PRIx64
              " held the data of offset 0x%" PRIx64 ".",
              best.words, misplaced.count, best.example->offset, best.example->source_offset);
    if (by_xor.words == misplaced.count && gv_count_bits(by_xor.value) == 1) {
        GV_APPEND(finding->evidence, " The offsets always differ in bit %" PRIu32 " alone.",
                  gv_lowest_bit(by_xor.value));
    }
    GV_FORMAT(finding->advice,
              "Return the card or have it repaired: an address line is broken, or it has less "
              "memory than it claims. If its firmware was changed, restore the original first.");
    return true;
}
