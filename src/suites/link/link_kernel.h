/* The two ends of a transfer: shaders/link/transfer.comp on the device, and its twin on the host.
 */
#ifndef GV_SUITES_LINK_LINK_KERNEL_H
#define GV_SUITES_LINK_LINK_KERNEL_H

#include "harness/receipts.h"
#include "harness/ring.h"

/* A transfer is a number of blocks. A group handles a block, and each of its lanes a column. */
enum {
    GV_LINK_LANES = 128,
    GV_LINK_ROWS = 256,
    GV_LINK_BLOCK_WORDS = GV_LINK_LANES * GV_LINK_ROWS,
    GV_LINK_BLOCK_BYTES = GV_LINK_BLOCK_WORDS * sizeof(uint32_t),
};

/* The device fills its buffer with the marker; or compares it with the stream that was to arrive,
 * and replaces it with the stream that is to leave. */
struct gv_link_push {
    uint32_t nonce;
    uint32_t comparing;
    uint32_t marker;
    uint32_t arriving_key;
    uint32_t leaving_key;
};
_Static_assert(offsetof(struct gv_link_push, leaving_key) == 16, "must match transfer.comp");

/* What one invocation found. */
struct gv_link_lane_result {
    struct gv_plain_receipt receipt;
    uint32_t marked_words; /* among the wrong ones */
    uint32_t wrong_words;
    uint32_t wrong_bits;
    uint32_t wrong_index; /* of the last of them */
    uint32_t wrong_value;
    uint32_t written_sum;
};
_Static_assert(offsetof(struct gv_link_lane_result, wrong_value) == 24 &&
                   sizeof(struct gv_link_lane_result) == 32,
               "must match transfer.comp");

enum {
    GV_LINK_RESULT_BYTES = GV_LINK_LANES * sizeof(struct gv_link_lane_result) /* of a block */
};
_Static_assert(GV_LINK_RESULT_BYTES % GV_RANGE_ALIGNMENT == 0, "results are bound by the block");

/* What one end found in a whole transfer. Starts zeroed; the caller frees the details. */
struct gv_link_findings {
    uint64_t marked_words;
    uint32_t sweep; /* for the samples; 0 keeps none */
    struct gv_test_result found;
};

enum gv_status gv_link_get_pipeline(struct gv_test_context *test,
                                    const struct gv_pipeline **pipeline);

void gv_link_write(uint32_t *words, uint32_t count, uint32_t key);
void gv_link_compare(const uint32_t *words, uint32_t count, uint32_t key, uint32_t marker,
                     struct gv_link_findings *findings);
void gv_link_compare_word(uint32_t word, uint32_t index, uint32_t key, uint32_t marker,
                          struct gv_link_findings *findings);

/* Adds a dispatch on the whole of `data` to the batch, and gives it its nonce. */
void gv_link_dispatch(struct gv_gpu *gpu, struct gv_batch *batch,
                      const struct gv_pipeline *pipeline, struct gv_link_push *push,
                      struct gv_range data, struct gv_range results);

/* Checks the receipts of a dispatch that has ended, and adds up its results. */
enum gv_status gv_link_collect(struct gv_test_context *test, const struct gv_link_push *push,
                               struct gv_range results, struct gv_link_findings *findings);

/* Of a dispatch that compared: whether it left all its receipts and saw no wrong word; and whether
 * the words that its cores computed were those of the leaving stream. */
bool gv_link_found_nothing(const struct gv_link_push *push, struct gv_range results);
bool gv_link_computed_rightly(const struct gv_link_push *push, struct gv_range results);

/* Has the device count and locate errors that the host plants in a block of host memory. */
enum gv_status gv_link_self_check(struct gv_test_context *test, struct gv_ring *ring,
                                  const struct gv_pipeline *pipeline, uint64_t seed,
                                  struct gv_buffer *data, struct gv_buffer *results);

#endif
