#include "model/outcomes.h"

#include "base/format.h"

static const char *phrase_for(gpuvet_verdict verdict)
{
    switch (verdict) {
    case GPUVET_VERDICT_PASS:
        return "passed";
    case GPUVET_VERDICT_FAIL:
        return "failed";
    case GPUVET_VERDICT_DEVICE_ERROR:
        return "had a device error";
    case GPUVET_VERDICT_INTERRUPTED:
        return "had the run interrupted";
    case GPUVET_VERDICT_RUNNING:
        return "had not finished";
    default:
        return "could not be tested";
    }
}

struct gv_outcome gv_worst_of_devices(const struct gpuvet_report *report)
{
    const struct gv_outcome *worst = &report->devices[0].outcome;
    size_t as_bad = 0;
    for (size_t i = 0; i < report->device_count; i++) {
        const struct gv_outcome *outcome = &report->devices[i].outcome;
        if (gv_verdict_rank(outcome->verdict) > gv_verdict_rank(worst->verdict)) {
            worst = outcome;
            as_bad = 0;
        }
        as_bad += outcome->verdict == worst->verdict;
    }
    struct gv_outcome outcome = {worst->verdict, worst->cause, ""};
    GV_FORMAT(outcome.reason, "%zu of %zu devices %s", as_bad, report->device_count,
              phrase_for(worst->verdict));
    if (worst->verdict == GPUVET_VERDICT_NOT_TESTED ||
        worst->verdict == GPUVET_VERDICT_DEVICE_ERROR) {
        GV_APPEND(outcome.reason, ": %s", worst->reason);
    }
    return outcome;
}

void gv_fail_on_warnings(struct gv_device_result *device)
{
    char warning[sizeof device->outcome.reason] = "";
    if (device->warnings.count > 0) {
        GV_FORMAT(warning, GV_STRICT_REASON "%s", device->warnings.text[0]);
    }
    for (size_t i = 0; i < device->test_count && !warning[0]; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (test->status == GPUVET_TEST_WARN && !gv_is_known_failure(test)) {
            GV_FORMAT(warning, GV_STRICT_REASON "%s: %s", test->name, test->reason);
        }
    }
    if (warning[0]) {
        gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_WARNING, warning);
    }
}

void gv_fail_passes_on_warnings(struct gpuvet_report *report)
{
    for (size_t i = 0; i < report->device_count; i++) {
        if (report->devices[i].outcome.verdict == GPUVET_VERDICT_PASS) {
            gv_fail_on_warnings(&report->devices[i]);
        }
    }
}

void gv_fail_on_run_warnings(struct gpuvet_report *report)
{
    if (report->warnings.count > 0 && report->outcome.verdict == GPUVET_VERDICT_PASS) {
        char reason[sizeof report->outcome.reason];
        GV_FORMAT(reason, GV_STRICT_REASON "%s", report->warnings.text[0]);
        gv_report_add_problem(report, GPUVET_CAUSE_WARNING, reason);
    }
}
