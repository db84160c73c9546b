#include "model/evidence.h"

#include "base/bits.h"
#include "base/macros.h"

void gv_add_counts(uint64_t *totals, const uint64_t *counts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        totals[i] += counts[i];
    }
}

void gv_evidence_add(struct gv_evidence *total, const struct gv_evidence *part)
{
    gv_add_counts(total->rose, part->rose, GV_COUNT_OF(part->rose));
    gv_add_counts(total->fell, part->fell, GV_COUNT_OF(part->fell));
    gv_add_counts(total->words_by_burst_position, part->words_by_burst_position, GV_BURST_WORDS);
    gv_add_counts(total->words_by_weight, part->words_by_weight, GV_WEIGHT_CLASSES);
    gv_add_counts(total->words_by_burst_word, part->words_by_burst_word, GV_LONG_BURST_WORDS);
    gv_add_counts(total->words_by_address_bit, part->words_by_address_bit, GV_ADDRESS_BITS);
    gv_add_counts(total->density, part->density, part->bin_count);
    total->incomplete |= part->incomplete;
    total->bin_bytes = GV_MAX(total->bin_bytes, part->bin_bytes);
    total->bin_count = GV_MAX(total->bin_count, part->bin_count);
}

void gv_evidence_count_address(struct gv_evidence *evidence, uint64_t offset, uint64_t words)
{
    for (offset %= UINT64_C(1) << GV_ADDRESS_BITS; offset != 0; offset &= offset - 1) {
        evidence->words_by_address_bit[gv_lowest_bit(offset)] += words;
    }
}
