/* Proves that a verify pipeline can see errors, before its silence is taken for a pass. */
#include "harness/sweep/sweeper_private.h"

#include "base/bits.h"

#include <stdlib.h>
#include <string.h>

/* The first third of the scratch buffer is right, each span of the second has one wrong bit, and
 * the last is wrong in all but a few words. */
enum {
    PARTS = 3,
    WIDE_PART_SPANS = 16, /* so many groups spread over the cores */
};

/* Puts the carry between the halves of a 64-bit vector index inside the scratch buffer. */
#define ORIGIN (64 * GV_GIB - GV_SPAN_BYTES * 3 / 2)

struct planted {
    uint64_t part_bytes;
    uint64_t lone_offset; /* within a span */
    uint64_t bits;
    uint64_t words;
    struct gv_evidence evidence; /* by address alone */
};

static uint32_t planted_at(const struct planted *planted, uint64_t offset)
{
    uint64_t part = offset / planted->part_bytes;
    offset %= GV_SPAN_BYTES;
    /* The words before a power of two stay right, so that no two address bits count alike. */
    if (part == 2 && gv_count_bits(offset + 4) > 1) {
        return gv_mix32((uint32_t)offset) | UINT32_C(1) << offset / 4 % 32;
    }
    return part == 1 && offset == planted->lone_offset ? UINT32_C(1) << 31 : 0;
}

static struct planted plant(const struct gv_sweep *sweep, uint32_t *words)
{
    struct planted planted = {sweep->bytes / PARTS, .lone_offset = GV_SPAN_BYTES - 4};
    while (!gv_sweep_touches(sweep, planted.part_bytes + planted.lone_offset)) {
        planted.lone_offset -= 4;
    }
    gv_sweep_expect(sweep, 0, words, (size_t)(sweep->bytes / 4));
    for (uint64_t offset = planted.part_bytes; offset < sweep->bytes; offset += 4) {
        uint32_t flips = planted_at(&planted, offset);
        words[offset / 4] ^= flips;
        if (flips != 0 && gv_sweep_touches(sweep, offset)) {
            planted.words++;
            planted.evidence.words_by_burst_word[offset / 4 % GV_LONG_BURST_WORDS]++;
            gv_evidence_count_address(&planted.evidence, offset, 1);
            planted.bits += gv_count_bits(flips);
        }
    }
    return planted;
}

static bool is_located(const struct planted *planted, const struct gv_error_details *details)
{
    bool found_lone = false;
    for (uint32_t i = 0; details && i < details->word_count; i++) {
        const struct gv_word_error *word = &details->words[i];
        if ((word->expected ^ word->actual) != planted_at(planted, word->offset)) {
            return false;
        }
        found_lone = found_lone || word->offset / planted->part_bytes == 1;
    }
    return found_lone;
}

/* Incomplete evidence passed through bad memory, and says nothing of the kernel. */
static bool is_misplaced(const struct gv_evidence *planted, const struct gv_evidence *found)
{
    return !found->incomplete && (memcmp(found->words_by_burst_word, planted->words_by_burst_word,
                                         sizeof found->words_by_burst_word) != 0 ||
                                  memcmp(found->words_by_address_bit, planted->words_by_address_bit,
                                         sizeof found->words_by_address_bit) != 0);
}

static enum gv_status find_planted(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                   const struct gv_sweep *sweep, uint32_t part_spans,
                                   bool *groups_disagree)
{
    /* In host memory, so that a fault of the device's memory is not taken for one of its logic. */
    struct gv_allocation scratch = {.bytes = GV_SPAN_BYTES * PARTS * part_spans};
    GV_TRY(gv_buffer_create(sweeper->gpu, GV_MEMORY_HOST, scratch.bytes, &scratch.buffer));
    struct gv_region region = {&scratch, 1, .bytes = scratch.bytes};

    struct gv_sweep check = *sweep;
    check.offset = 0;
    check.bytes = scratch.bytes;
    check.pattern.origin = ORIGIN;
    struct planted planted = plant(&check, gv_buffer_data(scratch.buffer));

    struct gv_script script = {.sweeps = &check, .count = 1};
    struct gv_script_run run = {
        .script = &script, .test = test, .is_private = true, .alike_spans = part_spans};
    enum gv_status status = gv_schedule_script(sweeper, &region, &run);
    if (status == GV_OK) {
        bool agrees = run.found.word_errors == planted.words &&
                      is_located(&planted, run.found.details) &&
                      !is_misplaced(&planted.evidence, &run.found.details->evidence);
        status = gv_require_self_check(
            test, (struct gv_self_check){"wrong bit", planted.bits, run.found.bit_errors, agrees});
    }
    *groups_disagree = run.groups_disagree;
    free(run.found.details);
    gv_buffer_destroy(scratch.buffer);
    return status;
}

enum gv_status gv_self_check_kernel(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                    const struct gv_sweep *sweep)
{
    bool groups_disagree = false;
    return find_planted(sweeper, test, sweep, 1, &groups_disagree);
}

bool gv_kernel_fails_everywhere(struct gv_sweeper *sweeper, const struct gv_test_context *test,
                                const struct gv_sweep *sweep)
{
    /* Groups are compared within one dispatch. */
    struct gv_pace *pace = &sweeper->kernels[gv_kernel_index(sweep)].pace;
    pace->units = (double)(PARTS * WIDE_PART_SPANS + 1) * gv_kernel_cost(sweep);
    /* With a modulus that divides a span, every span keeps the same words. */
    struct gv_sweep alike = *sweep;
    alike.modulus = sweep->modulus ? 16 : 0;
    alike.residue = 0;
    struct gv_test_context trial = *test;
    bool groups_disagree = false;
    return find_planted(sweeper, &trial, &alike, WIDE_PART_SPANS, &groups_disagree) ==
               GV_WORK_NOT_DONE &&
           !groups_disagree;
}
