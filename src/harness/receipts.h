/* Proof that work was done. Without it the test ends as GV_WORK_NOT_DONE, so that missing work
 * is taken neither for a pass nor for wrong data. Each shader has the format that suits it. */
#ifndef GV_HARNESS_RECEIPTS_H
#define GV_HARNESS_RECEIPTS_H

#include "base/random.h"
#include "harness/test_context.h"

/* What group or invocation `id` of the dispatch with `nonce` writes after doing `work`, which it
 * counts as it goes. shaders/include/hash.glsl holds the same function. */
static inline uint32_t gv_receipt(uint32_t nonce, uint32_t id, uint32_t work)
{
    return gv_mix32(nonce + id * UINT32_C(0x9e3779b9)) + work;
}

/* The plainest receipt. Its words are not mixed, so that faulty arithmetic spoils only results. */
struct gv_plain_receipt {
    uint32_t nonce;
    uint32_t work;
};

/* How many of `count` records, each of which begins with a plain receipt, lack the right one. */
uint32_t gv_count_missing_receipts(const void *records, size_t record_bytes, size_t count,
                                   struct gv_plain_receipt expected);

/* `unit` is what leaves a receipt, such as "invocation". */
enum gv_status gv_require_receipts(struct gv_test_context *test, uint64_t missing, uint64_t total,
                                   const char *unit);

/* A copy leaves no receipt. So its destination is first filled with a marker, a word that no
 * recent copy had: what still holds it afterwards was never copied. */
uint32_t gv_fresh_marker(struct gv_test_context *test);
void gv_fill_words(uint32_t *words, size_t count, uint32_t word);
uint64_t gv_count_equal(const uint32_t *words, size_t count, uint32_t word);

enum gv_direction {
    GV_TO_DEVICE,
    GV_FROM_DEVICE,
};

enum gv_status gv_require_copy(struct gv_test_context *test, uint64_t marked_words,
                               uint64_t total_words, enum gv_direction direction);

/* A shader that compares must first find errors that the host has planted, or its silence means
 * nothing. */
struct gv_self_check {
    const char *unit; /* what is counted, such as "wrong bit" */
    uint64_t planted;
    uint64_t counted;
    bool described_rightly; /* their places, and whatever else the shader reports of them */
};

enum gv_status gv_require_self_check(struct gv_test_context *test, struct gv_self_check check);

#endif
