/* From the verdicts on the devices to that on the run. */
#include "run/verdict.h"

#include <string.h>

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

static struct gv_outcome worst_of_devices(const struct gpuvet_report *report)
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

static bool is_crash_blamed(const struct gpuvet_report *report)
{
    for (size_t i = 0; i < report->device_count; i++) {
        if (strstr(report->devices[i].outcome.reason, GV_CRASH_REASON)) {
            return true;
        }
    }
    return false;
}

void gv_judge_report(struct gpuvet_report *report, enum gv_halt halt)
{
    struct gv_outcome *own = &report->outcome;
    if (halt == GV_HALT_CRASH && !is_crash_blamed(report)) {
        gv_report_add_problem(report, GPUVET_CAUSE_LOST, GV_CRASH_REASON);
    }
    if (report->device_count > 0) {
        struct gv_outcome worst = worst_of_devices(report);
        if (own->cause == GPUVET_CAUSE_NONE) {
            *own = worst;
        } else {
            gv_outcome_merge(own, &worst);
        }
    } else if (own->cause != GPUVET_CAUSE_NONE) {
        return;
    } else if (!report->complete) {
        *own = (struct gv_outcome){.verdict = GPUVET_VERDICT_RUNNING,
                                   .reason = "the run has not ended"};
    } else if (halt == GV_HALT_CANCEL) {
        *own = (struct gv_outcome){.verdict = GPUVET_VERDICT_INTERRUPTED,
                                   .reason = "stopped before any device was tested"};
    } else {
        gv_report_add_problem(report, GPUVET_CAUSE_DEADLINE, GV_DEADLINE_REASON);
    }
}
