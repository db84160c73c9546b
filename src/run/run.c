/* gpuvet_run(): find the devices, test them, release them. */
#include "run/campaign.h"
#include "run/crew.h"

/* A GPU that Vulkan cannot see counts under --strict only if no devices were named: on a shared
 * machine, it is somebody else's. */
static void apply_strict(struct gpuvet_report *report, const gpuvet_options *options)
{
    if (options->strict && !options->devices && report->warnings.count > 0 &&
        report->outcome.verdict == GPUVET_VERDICT_PASS) {
        char reason[sizeof report->outcome.reason];
        GV_FORMAT(reason, "--strict, and %s", report->warnings.text[0]);
        gv_outcome_worsen(&report->outcome, GPUVET_CAUSE_WARNING, reason);
    }
}

static gpuvet_status run_campaign(struct gv_campaign *campaign, gpuvet_report **report,
                                  gpuvet_error *error)
{
    struct gv_supervisor *supervisor = &campaign->supervisor;
    struct gv_crew crew;
    gpuvet_status status =
        gv_crew_assemble(&crew, supervisor, &campaign->outcome, &campaign->warnings, error);
    if (status == GPUVET_OK) {
        status = gv_campaign_test(campaign, crew.workers, crew.count, error);
    }
    if (status == GPUVET_OK) {
        gv_campaign_checkpoint(campaign);
    }
    gv_crew_close(&crew, supervisor);
    if (status == GPUVET_OK) {
        struct gv_outcome closing = gv_worker_outcome(crew.discovery);
        if (closing.cause != GPUVET_CAUSE_NONE) {
            gv_outcome_worsen(&campaign->outcome, closing.cause, closing.reason);
        }
        *report = gv_campaign_report(campaign, true);
        if (*report) {
            apply_strict(*report, &supervisor->options);
        } else {
            status = gv_fail_out_of_memory(error);
        }
    }
    gv_crew_finish(&crew);
    return status;
}

gpuvet_status gpuvet_run(const gpuvet_options *options, gpuvet_report **report, gpuvet_error *error)
{
    if (!report) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is nowhere to put the report");
    }
    *report = NULL;
    struct gv_campaign campaign;
    gpuvet_status status = gv_campaign_init(&campaign, options, error);
    return status == GPUVET_OK ? run_campaign(&campaign, report, error) : status;
}

void gpuvet_report_note_lost_output(gpuvet_report *report, const char *reason)
{
    if (report &&
        gv_verdict_rank(report->outcome.verdict) < gv_verdict_rank(GPUVET_VERDICT_NOT_TESTED)) {
        gv_outcome_worsen(&report->outcome, GPUVET_CAUSE_IO, reason ? reason : "");
    }
}
