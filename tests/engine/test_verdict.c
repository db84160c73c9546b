#include "run/verdict.h"
#include "support/unit.h"

struct situation {
    gpuvet_test_status statuses[2];
    uint64_t passes;
    struct gv_ending ending;
    struct gv_settings settings;
    gpuvet_cause earlier_cause;
};

static struct gv_outcome judge(const struct situation *situation)
{
    struct gv_device_result device;
    assert_true(gv_device_result_init(&device));
    struct gv_test_result tests[2] = {{.name = "first"}, {.name = "second"}};
    for (size_t i = 0; i < 2; i++) {
        tests[i].status = situation->statuses[i];
        tests[i].word_errors = tests[i].status == GPUVET_TEST_FAIL;
    }
    tests[0].bytes_per_second = 100e9;
    device.tests = tests;
    device.test_count = 2;
    device.passes = situation->passes;
    if (situation->earlier_cause != GPUVET_CAUSE_NONE) {
        gv_outcome_worsen(&device.outcome, situation->earlier_cause, "earlier");
    }
    gv_judge_device(&device, &situation->settings, &situation->ending);
    device.tests = NULL;
    gv_device_result_finish(&device);
    return device.outcome;
}

#define BOTH(first, second) .statuses = {GPUVET_TEST_##first, GPUVET_TEST_##second}
#define GIVES(verdict, cause) GPUVET_VERDICT_##verdict, GPUVET_CAUSE_##cause

static void a_pass_has_to_be_earned(void **state)
{
    (void)state;
    static const struct {
        struct situation situation;
        gpuvet_verdict verdict;
        gpuvet_cause cause;
    } cases[] = {
        {{BOTH(PASS, SKIP), .passes = 1}, GIVES(PASS, NONE)},
        {{BOTH(PASS, WARN), .passes = 1}, GIVES(PASS, NONE)},
        {{BOTH(PASS, WARN), .passes = 1, .settings.strict = true}, GIVES(FAIL, WARNING)},
        {{BOTH(SKIP, SKIP), .passes = 1}, GIVES(NOT_TESTED, UNSUPPORTED)},
        {{BOTH(PASS, NOT_RUN), .passes = 1}, GIVES(DEVICE_ERROR, WORK_NOT_DONE)},
        {{BOTH(PASS, ERROR), .passes = 1}, GIVES(DEVICE_ERROR, WORK_NOT_DONE)},
        {{BOTH(PASS, PASS), .passes = 0}, GIVES(DEVICE_ERROR, WORK_NOT_DONE)},
        {{BOTH(PASS, PASS), .passes = 9, .ending.running = true}, GIVES(RUNNING, NONE)},
        {{BOTH(FAIL, NOT_RUN), .ending.running = true}, GIVES(FAIL, WRONG_DATA)},
        {{BOTH(FAIL, ERROR), .earlier_cause = GPUVET_CAUSE_LOST}, GIVES(FAIL, WRONG_DATA)},
        {{BOTH(PASS, PASS), .passes = 1, .earlier_cause = GPUVET_CAUSE_HUNG},
         GIVES(DEVICE_ERROR, HUNG)},
        {{BOTH(PASS, PASS), .passes = 1, .settings.min_bytes_per_second = 101e9},
         GIVES(FAIL, SLOW)},
        {{BOTH(PASS, PASS), .passes = 1, .settings.min_bytes_per_second = 99e9}, GIVES(PASS, NONE)},
        {{BOTH(PASS, NOT_RUN), .ending.halt = GV_HALT_DEADLINE}, GIVES(NOT_TESTED, DEADLINE)},
        {{BOTH(PASS, PASS), .passes = 1, .ending.halt = GV_HALT_DEADLINE}, GIVES(PASS, NONE)},
        {{BOTH(PASS, PASS), .passes = 1,
          .ending = {.halt = GV_HALT_DEADLINE, .unresponsive = true}},
         GIVES(NOT_TESTED, DEADLINE)},
        {{BOTH(PASS, PASS), .passes = 1, .ending.halt = GV_HALT_CANCEL}, GIVES(INTERRUPTED, NONE)},
        {{BOTH(PASS, PASS), .passes = 1, .ending.halt = GV_HALT_CANCEL,
          .settings.open_ended = true},
         GIVES(PASS, NONE)},
        {{BOTH(PASS, NOT_RUN), .ending.halt = GV_HALT_CANCEL, .settings.open_ended = true},
         GIVES(INTERRUPTED, NONE)},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        struct gv_outcome outcome = judge(&cases[i].situation);
        if (outcome.verdict != cases[i].verdict || outcome.cause != cases[i].cause) {
            fail_msg("case %zu gives %s: %s", i, gpuvet_verdict_name(outcome.verdict),
                     outcome.reason);
        }
    }
}

static gpuvet_verdict combine(gpuvet_verdict first, gpuvet_verdict second, gpuvet_cause own)
{
    static struct gv_device_result devices[2];
    devices[0].outcome.verdict = first;
    devices[1].outcome.verdict = second;
    struct gpuvet_report report = {.complete = true, .devices = devices, .device_count = 2};
    if (own != GPUVET_CAUSE_NONE) {
        gv_outcome_worsen(&report.outcome, own, "of the run");
    }
    gv_judge_report(&report, GV_HALT_NONE);
    return report.outcome.verdict;
}

static void the_worst_outcome_decides(void **state)
{
    (void)state;
    static const gpuvet_verdict order[] = {GPUVET_VERDICT_PASS, GPUVET_VERDICT_INTERRUPTED,
                                           GPUVET_VERDICT_NOT_TESTED, GPUVET_VERDICT_DEVICE_ERROR,
                                           GPUVET_VERDICT_FAIL};
    for (size_t i = 0; i < GV_COUNT_OF(order); i++) {
        for (size_t j = 0; j < GV_COUNT_OF(order); j++) {
            size_t worse = GV_MAX(i, j);
            assert_int_equal(combine(order[i], order[j], GPUVET_CAUSE_NONE), order[worse]);
            assert_int_equal(combine(order[i], order[j], GPUVET_CAUSE_MISSING_DEVICE),
                             order[GV_MAX(worse, 3)]);
        }
    }
    struct gpuvet_report empty = {.complete = true};
    gv_judge_report(&empty, GV_HALT_NONE);
    assert_int_equal(empty.outcome.verdict, GPUVET_VERDICT_NOT_TESTED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pass_has_to_be_earned),
        cmocka_unit_test(the_worst_outcome_decides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
