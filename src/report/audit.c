#include "report/audit.h"

#include "report/common/totals.h"

static void withdraw(struct gv_outcome *outcome, gpuvet_verdict verdict, gpuvet_cause cause,
                     const char *why)
{
    outcome->verdict = verdict;
    outcome->cause = cause;
    GV_FORMAT(outcome->reason, "the report says \"pass\", but %s", why);
}

static bool holds_errors(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        bool counted =
            gv_test_error_count(test) > 0 || test->bit_errors > 0 || test->wrong_groups > 0;
        bool is_excused = test->status == GPUVET_TEST_WARN || gv_is_known_failure(test);
        if ((test->status == GPUVET_TEST_FAIL || counted) && !is_excused) {
            return true;
        }
    }
    return device->following.wrong_words > 0;
}

static bool holds_unfinished(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (test->status == GPUVET_TEST_ERROR && !gv_is_known_failure(test)) {
            return true;
        }
    }
    return false;
}

static void audit_pass(const struct gpuvet_report *report, struct gv_device_result *device)
{
    struct gv_outcome *outcome = &device->outcome;
    struct gv_totals totals = gv_device_totals(device);
    if (holds_errors(device)) {
        withdraw(outcome, GPUVET_VERDICT_FAIL, GPUVET_CAUSE_WRONG_DATA, "it holds failed tests");
    } else if (holds_unfinished(device)) {
        withdraw(outcome, GPUVET_VERDICT_DEVICE_ERROR, GPUVET_CAUSE_WORK_NOT_DONE,
                 "it holds tests that could not finish");
    } else if (!report->complete || report->outcome.verdict == GPUVET_VERDICT_RUNNING) {
        withdraw(outcome, GPUVET_VERDICT_RUNNING, GPUVET_CAUSE_NONE, "the run had not finished");
    } else if (totals.with_status[GPUVET_TEST_NOT_RUN] ||
               totals.judged + totals.known_failures == 0 || device->passes == 0) {
        withdraw(outcome, GPUVET_VERDICT_NOT_TESTED, GPUVET_CAUSE_NONE,
                 "it holds no complete pass of its tests");
    }
}

static void take_if_worse(struct gv_outcome *outcome, const struct gv_outcome *part)
{
    if (gv_verdict_rank(part->verdict) > gv_verdict_rank(outcome->verdict)) {
        *outcome = *part;
    }
}

void gv_audit_verdicts(struct gpuvet_report *report)
{
    struct gv_outcome *outcome = &report->outcome;
    for (size_t i = 0; i < report->device_count; i++) {
        if (report->devices[i].outcome.verdict == GPUVET_VERDICT_PASS) {
            audit_pass(report, &report->devices[i]);
        }
    }
    for (size_t i = 0; i < report->device_count; i++) {
        take_if_worse(outcome, &report->devices[i].outcome);
    }
    for (uint32_t i = 0; i < report->problem_count; i++) {
        if (report->problems[i].verdict == GPUVET_VERDICT_PASS) {
            withdraw(&report->problems[i], GPUVET_VERDICT_NOT_TESTED, GPUVET_CAUSE_NONE,
                     "it lists a problem");
        }
        take_if_worse(outcome, &report->problems[i]);
    }
    if (outcome->verdict == GPUVET_VERDICT_PASS && report->device_count == 0) {
        withdraw(outcome, GPUVET_VERDICT_NOT_TESTED, GPUVET_CAUSE_NONE, "it lists no device");
    }
}
