/* From the verdicts on the devices to that on the run. */
#include "run/verdict.h"

#include "model/outcomes.h"

#include <string.h>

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
        struct gv_outcome worst = gv_worst_of_devices(report);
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
