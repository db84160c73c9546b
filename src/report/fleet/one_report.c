#include "report/fleet/one_report.h"

#include "model/outcomes.h"
#include "model/siblings.h"
#include "report/common/queries.h"
#include "report/fleet/rows.h"

#include <string.h>

static bool has_matched_all(const struct gv_fleet_filter *filter)
{
    bool all = true;
    for (size_t i = 0; i < filter->count; i++) {
        all &= filter->terms[i].has_matched;
    }
    return all;
}

static void drop_unwanted(struct gv_fleet_filter *filter, struct gpuvet_report *report)
{
    size_t kept = 0;
    for (size_t i = 0; i < report->device_count; i++) {
        if (gv_filter_wants_device(filter, report, &report->devices[i])) {
            memmove(&report->devices[kept++], &report->devices[i], sizeof report->devices[i]);
        } else {
            gv_device_result_finish(&report->devices[i]);
        }
    }
    report->device_count = kept;
}

static size_t count_passes(const struct gpuvet_report *report)
{
    size_t count = 0;
    for (size_t i = 0; i < report->device_count; i++) {
        count += report->devices[i].outcome.verdict == GPUVET_VERDICT_PASS;
    }
    return count;
}

static void apply_options(struct gpuvet_fleet *fleet, struct gpuvet_report *report)
{
    /* Afterwards, a device that was dropped would pass for a problem of the run. */
    struct gv_problem_list problems = gv_run_problems(report);
    struct gv_outcome outcome = {.verdict = GPUVET_VERDICT_PASS};
    for (size_t i = 0; i < problems.count; i++) {
        gv_outcome_merge(&outcome, problems.items[i]);
    }
    size_t devices = report->device_count;
    size_t passes = count_passes(report);
    drop_unwanted(&fleet->filter, report);
    if (fleet->strict) {
        gv_fail_passes_on_warnings(report);
    }
    if (report->device_count != devices || count_passes(report) != passes) {
        if (report->device_count > 0) {
            struct gv_outcome worst = gv_worst_of_devices(report);
            gv_outcome_merge(&outcome, &worst);
        }
        report->outcome = outcome;
    }
    if (fleet->strict && gv_reach_of(report) == GV_REACH_ALL) {
        gv_fail_on_run_warnings(report);
    }
}

void gv_fleet_stand_for(struct gpuvet_fleet *fleet, struct gpuvet_report *report)
{
    if (!report || !has_matched_all(&fleet->filter)) {
        gpuvet_report_destroy(report);
        return;
    }
    /* An earlier version may have written it. */
    fleet->out_of_memory |= !gv_compare_siblings(report);
    apply_options(fleet, report);
    fleet->only_report = report;
}
