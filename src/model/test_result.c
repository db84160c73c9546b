#include "model/test_result.h"

#include <stdlib.h>
#include <string.h>

/* A few bad words, wrong in every sweep, must not crowd the others out of the sample. */
enum {
    SAMPLES_PER_WORD = 4
};

struct gv_error_details *gv_test_details(struct gv_test_result *test)
{
    if (!test->details) {
        test->details = calloc(1, sizeof *test->details);
    }
    return test->details;
}

/* A lottery number: keeping the lowest gives a sample spread over sweeps and offsets. */
static uint64_t ticket_of(const struct gv_word_error *word)
{
    uint64_t x = (word->offset ^ word->pass << 52 ^ (uint64_t)word->sweep << 40) *
                 UINT64_C(0x9e3779b97f4a7c15);
    return (x ^ x >> 32) * UINT64_C(0xbf58476d1ce4e5b9);
}

void gv_test_sample_word(struct gv_test_result *test, const struct gv_word_error *word)
{
    struct gv_error_details *details = gv_test_details(test);
    if (!details) {
        return;
    }
    uint32_t same_word = 0;
    uint32_t loser = GV_WORD_SAMPLES;
    uint64_t highest = ticket_of(word);
    for (uint32_t i = 0; i < details->word_count; i++) {
        uint64_t ticket = ticket_of(&details->words[i]);
        same_word += details->words[i].offset == word->offset;
        /* The first error of all always stays. */
        if (i > 0 && ticket > highest) {
            highest = ticket;
            loser = i;
        }
    }
    bool full = details->word_count == GV_WORD_SAMPLES;
    if (same_word >= SAMPLES_PER_WORD || (full && loser == GV_WORD_SAMPLES)) {
        return;
    }
    if (full) {
        details->word_count--;
        memmove(&details->words[loser], &details->words[loser + 1],
                (details->word_count - loser) * sizeof *word);
    }
    details->words[details->word_count++] = *word;
}

void gv_test_sample_case(struct gv_test_result *test, const struct gv_case_error *wrong)
{
    struct gv_error_details *details = gv_test_details(test);
    if (details && details->case_count < GV_CASE_SAMPLES) {
        details->cases[details->case_count++] = *wrong;
    }
}

void gv_test_blame_core(struct gv_test_result *test, uint32_t core, uint64_t errors)
{
    struct gv_error_details *details = gv_test_details(test);
    if (!details) {
        return;
    }
    for (uint32_t i = 0; i < details->core_count; i++) {
        if (details->cores[i].core == core) {
            details->cores[i].errors += errors;
            return;
        }
    }
    if (details->core_count < GV_FAULTY_CORES) {
        details->cores[details->core_count++] = (struct gv_core_errors){core, errors};
    }
}

uint64_t gv_test_error_count(const struct gv_test_result *test)
{
    uint64_t on_device = test->word_errors ? test->word_errors : test->wrong_cases;
    return on_device ? on_device : test->host_word_errors;
}

void gv_test_raise(struct gv_test_result *test, gpuvet_test_status status, const char *reason)
{
    static const int severity[] = {
        [GPUVET_TEST_NOT_RUN] = 0, [GPUVET_TEST_SKIP] = 1,  [GPUVET_TEST_PASS] = 2,
        [GPUVET_TEST_WARN] = 3,    [GPUVET_TEST_ERROR] = 4, [GPUVET_TEST_FAIL] = 5,
    };
    if (severity[status] > severity[test->status]) {
        test->status = status;
        GV_FORMAT(test->reason, "%s", reason);
    }
}
