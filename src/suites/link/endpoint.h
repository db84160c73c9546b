/* The two ends of a transfer: shaders/link/transfer.comp on the device, and its twin on the host.
 *
 * A copy leaves no receipt. So its destination is first filled with a blank, a word that no
 * earlier transfer used: data that is still blank afterwards was never copied. */
#ifndef GV_SUITES_LINK_ENDPOINT_H
#define GV_SUITES_LINK_ENDPOINT_H

#include "base/random.h"
#include "vk/batch.h"

/* A transfer is a number of blocks. A group handles a block, and each of its lanes a column. */
enum {
    GV_LINK_LANES = 128,
    GV_LINK_ROWS = 256,
    GV_LINK_BLOCK_WORDS = GV_LINK_LANES * GV_LINK_ROWS,
    GV_LINK_BLOCK_BYTES = GV_LINK_BLOCK_WORDS * sizeof(uint32_t),
};

/* The device fills its buffer with the blank; or compares it with the stream that was to arrive,
 * and replaces it with the stream that is to leave. */
struct gv_link_job {
    uint32_t nonce;
    uint32_t comparing;
    uint32_t blank;
    uint32_t arriving_key;
    uint32_t leaving_key;
};
_Static_assert(offsetof(struct gv_link_job, leaving_key) == 16, "must match transfer.comp");

/* What one invocation found. The first two words are its receipt. */
struct gv_link_tally {
    uint32_t nonce;
    uint32_t work;
    uint32_t blank_words; /* among the wrong ones */
    uint32_t wrong_words;
    uint32_t wrong_bits;
    uint32_t wrong_index; /* of the last of them */
    uint32_t wrong_value;
};
_Static_assert(offsetof(struct gv_link_tally, wrong_value) == 24 &&
                   sizeof(struct gv_link_tally) == 28,
               "must match transfer.comp");

enum {
    GV_LINK_TALLY_BYTES = GV_LINK_LANES * sizeof(struct gv_link_tally) /* of a block */
};
_Static_assert(GV_LINK_TALLY_BYTES % GV_RANGE_ALIGNMENT == 0, "tallies are bound by the block");

/* What one end found in a whole transfer. */
struct gv_link_findings {
    uint64_t blank_words;
    uint64_t wrong_words;
    uint64_t wrong_bits;
    uint32_t sample_count;
    struct gv_word_error samples[GV_WORD_SAMPLES / 4];
};

void gv_link_write(uint32_t *words, uint32_t blocks, uint32_t key);
void gv_link_blank(uint32_t *words, uint32_t blocks, uint32_t blank);
void gv_link_compare(const uint32_t *words, uint32_t blocks, uint32_t key, uint32_t blank,
                     struct gv_link_findings *findings);

/* Records the job on the whole of `data`, and gives it its nonce. */
void gv_link_dispatch(struct gv_gpu *gpu, struct gv_batch *batch,
                      const struct gv_pipeline *pipeline, struct gv_link_job *job,
                      struct gv_range data, struct gv_range tallies);

/* Checks the receipts of a job that has ended, and adds up its tallies. */
enum gv_status gv_link_collect(struct gv_gpu *gpu, const struct gv_link_job *job,
                               struct gv_range tallies, struct gv_link_findings *findings);

/* Has the device count and locate errors that the host plants in a block of host memory. */
enum gv_status gv_link_self_check(struct gv_gpu *gpu, struct gv_batch *batch,
                                  const struct gv_pipeline *pipeline, uint64_t seed,
                                  struct gv_buffer *data, struct gv_buffer *tallies);

#endif
