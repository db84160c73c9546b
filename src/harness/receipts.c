#include "harness/receipts.h"

uint32_t gv_count_missing_receipts(const void *records, size_t record_bytes, size_t count,
                                   struct gv_plain_receipt expected)
{
    uint32_t missing = 0;
    for (size_t i = 0; i < count; i++) {
        const struct gv_plain_receipt *receipt =
            (const void *)((const char *)records + i * record_bytes);
        missing += receipt->nonce != expected.nonce || receipt->work != expected.work;
    }
    return missing;
}

enum gv_status gv_require_receipts(struct gv_test_context *test, uint64_t missing, uint64_t total,
                                   const char *unit)
{
    if (missing == 0) {
        return GV_OK;
    }
    return gv_fail_test(
        test, GV_WORK_NOT_DONE,
        "the GPU skipped or corrupted work that it was given (%s of %s did not confirm their work)",
        gv_count(missing).text, gv_count_of(total, unit).text);
}

uint32_t gv_fresh_marker(struct gv_test_context *test)
{
    return gv_mix32(gv_gpu_nonce(test->gpu));
}

void gv_fill_words(uint32_t *words, size_t count, uint32_t word)
{
    for (size_t i = 0; i < count; i++) {
        words[i] = word;
    }
}

uint64_t gv_count_equal(const uint32_t *words, size_t count, uint32_t word)
{
    uint64_t equal = 0;
    for (size_t i = 0; i < count; i++) {
        equal += words[i] == word;
    }
    return equal;
}

enum gv_status gv_require_copy(struct gv_test_context *test, uint64_t marked_words,
                               uint64_t total_words, enum gv_direction direction)
{
    if (marked_words == 0) {
        return GV_OK;
    }
    return gv_fail_test(test, GV_WORK_NOT_DONE, "%s of %s copied %s the device never arrived",
                        gv_count(4 * marked_words).text, gv_count_of(4 * total_words, "byte").text,
                        direction == GV_TO_DEVICE ? "to" : "from");
}

enum gv_status gv_require_self_check(struct gv_test_context *test, struct gv_self_check check)
{
    if (check.counted != check.planted) {
        return gv_fail_test(test, GV_WORK_NOT_DONE,
                            "self-check failed: gpuvet planted %s, and the device counted %s",
                            gv_count_of(check.planted, check.unit).text,
                            gv_count(check.counted).text);
    }
    if (!check.described_rightly) {
        return gv_fail_test(
            test, GV_WORK_NOT_DONE,
            "self-check failed: the device misreported errors that gpuvet had planted");
    }
    return GV_OK;
}
