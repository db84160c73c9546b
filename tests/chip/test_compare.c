/* What the host makes of answers and copies that the simulated GPU cannot produce. */
#include "harness/checksum/compare.h"
#include "harness/result_sink.h"
#include "suites/link/link_kernel.h"
#include "support/unit.h"

#include <stdlib.h>

enum {
    GROUPS = 12,
    INVOCATIONS = GROUPS * GV_WORKLOAD_LANES,
    NONCE = 77,
    WORK = 5,
};

static void describe(const struct gv_round *round, char *text, size_t size)
{
    (void)round;
    gv_append(text, size, "a sum");
}

static uint32_t missing_receipts(const struct gv_answer *answers)
{
    return gv_count_missing_receipts(answers, sizeof *answers, INVOCATIONS,
                                     (struct gv_plain_receipt){NONCE, WORK});
}

static enum gv_status count_run(void *user)
{
    ++*(int *)user;
    return GV_OK;
}

static bool all_but_the_second_repeat(void *user, uint32_t sample)
{
    (void)user;
    return sample != 1;
}

static void one_invocation_without_a_receipt_is_noticed(void **state)
{
    (void)state;
    struct gv_answer answers[INVOCATIONS];
    for (size_t i = 0; i < INVOCATIONS; i++) {
        answers[i] = (struct gv_answer){.receipt = {NONCE, WORK}};
    }
    assert_int_equal(missing_receipts(answers), 0);
    answers[0].receipt.nonce--;
    assert_int_equal(missing_receipts(answers), 1);
    answers[INVOCATIONS - 1].receipt.work--;
    assert_int_equal(missing_receipts(answers), 2);
}

static void counts_go_on_when_the_sample_is_full(void **state)
{
    (void)state;
    static const struct gv_reference zeros;
    struct gv_workload workload = {.describe = describe};
    struct gv_round round = {.workload = &workload, .groups = GROUPS, .variants = 1};
    /* Two sparse ids, and one that names no core. */
    const uint32_t cores[] = {2, GV_CORE_ID_LIMIT - 1, GV_CORE_ID_LIMIT};
    struct gv_answer answers[INVOCATIONS];
    for (size_t i = 0; i < INVOCATIONS; i++) {
        answers[i] = (struct gv_answer){.core = cores[i / GV_WORKLOAD_LANES % 3], .result = i % 2};
    }

    struct gv_test_result result = {0};
    struct gv_result_sink sink = {.lock = gv_lock_create(), .result.tests = &result};
    struct gv_test_result of_pass = {0};
    struct gv_test_context test = {.sink = &sink, .pass_result = &of_pass};
    int reruns = 0;
    for (int turn = 0; turn < 2; turn++) {
        struct gv_case_findings findings = {0};
        gv_compare_round(&test, &round, (struct gv_round_output){answers, NULL}, &zeros, &findings);
        assert_int_equal(findings.sample_count, turn == 0 ? GV_CASE_SAMPLES : 0);
        struct gv_rerun rerun = {
            .run = count_run, .is_same = all_but_the_second_repeat, .user = &reruns};
        assert_int_equal(gv_record_and_rerun(&test, &findings, rerun), GV_OK);
    }
    assert_int_equal(reruns, 1);
    assert_int_equal(result.cases, 2 * INVOCATIONS);
    assert_int_equal(result.wrong_cases, INVOCATIONS);
    assert_int_equal(result.cores_seen, 2);
    assert_int_equal(result.details->core_count, 2);
    assert_int_equal(result.details->cores[1].core, cores[1]);
    assert_int_equal(result.details->cores[1].errors, INVOCATIONS / 3);
    assert_int_equal(result.details->cases[2].core, GV_NO_CORE);
    assert_string_equal(result.details->cases[2].inputs, "group 2, lane 1, key 0x00000000: a sum");

    assert_int_equal(result.details->cases[0].repeats, GV_REPEAT_SAME);
    assert_int_equal(result.details->cases[1].repeats, GV_REPEAT_DIFFERENT);
    assert_int_equal(of_pass.details->cases[1].repeats, GV_REPEAT_DIFFERENT);
    free(of_pass.details);
    free(result.details);
    gv_lock_destroy(sink.lock);
}

static void a_copy_that_is_one_word_short_leaves_a_marker(void **state)
{
    (void)state;
    const uint32_t key = 1;
    const uint32_t marker = 2;
    uint32_t *words = malloc(GV_LINK_BLOCK_BYTES);
    assert_non_null(words);
    gv_link_write(words, GV_LINK_BLOCK_WORDS, key);
    words[0] = ~words[0];
    struct gv_link_findings findings = {0};
    gv_link_compare(words, GV_LINK_BLOCK_WORDS, key, marker, &findings);
    assert_int_equal(findings.marked_words, 0);
    assert_int_equal(findings.found.bit_errors, 32);

    words[GV_LINK_BLOCK_WORDS - 1] = marker;
    gv_link_compare(words, GV_LINK_BLOCK_WORDS, key, marker, &findings);
    assert_int_equal(findings.marked_words, 1);
    free(findings.found.details);
    free(words);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_invocation_without_a_receipt_is_noticed),
        cmocka_unit_test(counts_go_on_when_the_sample_is_full),
        cmocka_unit_test(a_copy_that_is_one_word_short_leaves_a_marker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
