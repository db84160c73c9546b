/* How a test's wrong words are spread over bits and addresses. */
#ifndef GV_MODEL_EVIDENCE_H
#define GV_MODEL_EVIDENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GV_DENSITY_BINS = 256,
    GV_BURST_WORDS = 4,
    GV_WEIGHT_CLASSES = 6,
    GV_LONG_BURST_WORDS = 16, /* 64 bytes */
    GV_ADDRESS_BITS = 48,
};

/* Counts over every wrong word, not only the sampled ones. */
struct gv_evidence {
    uint64_t rose[32]; /* by bit position: read as 1 where 0 was expected */
    uint64_t fell[32];
    uint64_t words_by_burst_position[GV_BURST_WORDS]; /* by word index modulo 4 */
    uint64_t words_by_weight[GV_WEIGHT_CLASSES]; /* 1, 2, 3-4, 5-8, 9-16 and 17-32 wrong bits */
    /* These two are all zeros in reports of earlier versions. The first sums to the number of
     * words that the second has counted. */
    uint64_t words_by_burst_word[GV_LONG_BURST_WORDS]; /* by word index modulo 16 */
    uint64_t words_by_address_bit[GV_ADDRESS_BITS]; /* those whose byte offset has that bit set */
    /* All of the above pass through device memory. This is set, and they fall short of the
     * totals, if some did not add up to the counts that reached the host directly. */
    bool incomplete;
    uint64_t bin_bytes;
    uint32_t bin_count;                /* 0 if the test gathers no evidence */
    uint64_t density[GV_DENSITY_BINS]; /* wrong words in each bin_bytes of the region */
};

void gv_add_counts(uint64_t *totals, const uint64_t *counts, size_t count);

void gv_evidence_add(struct gv_evidence *total, const struct gv_evidence *part);

/* Adds `words` to the count of each address bit that is set in `offset`. */
void gv_evidence_count_address(struct gv_evidence *evidence, uint64_t offset, uint64_t words);

#endif
