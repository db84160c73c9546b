#include "run/campaign.h"

#include "os/clock.h"
#include "os/host.h"
#include "run/jobs.h"
#include "run/replay.h"

#include <stdlib.h>

static bool copy_caller_text(struct gpuvet_report *report, const gpuvet_options *options)
{
    size_t count = 0;
    while (options->command && options->command[count]) {
        count++;
    }
    free(report->label);
    report->label = gv_copy_text(options->label);
    report->command = calloc(count + 1, sizeof *report->command);
    bool whole = report->label && report->command;
    while (whole && report->command_count < count) {
        char *copy = gv_copy_text(options->command[report->command_count]);
        report->command[report->command_count++] = copy;
        whole = copy != NULL;
    }
    return whole;
}

static bool copy_device(const struct gv_campaign *campaign, struct gv_worker *worker, bool complete,
                        struct gv_device_result *device)
{
    bool copied = gv_device_result_copy(device, gv_worker_lock(worker));
    struct gv_settings settings = worker->settings;
    uint64_t passes_begun = worker->schedule.passes_begun;
    struct gv_ending ending = {
        .running = !complete,
        .finished = worker->finished,
        /* If time ran out in clean-up, the tests had still ended as they should. */
        .in_doubt = worker->seen.in_doubt && worker->job == gv_job_test && !worker->finished,
        .halt = campaign->supervisor.halt,
        .write_speed = worker->write_speed,
    };
    gv_worker_unlock(worker);
    if (!copied) {
        return false;
    }
    gv_judge_device(device, &settings, &ending);
    return gv_set_replay(device, &campaign->supervisor.options, passes_begun);
}

struct gpuvet_report *gv_campaign_report(struct gv_campaign *campaign, bool complete)
{
    const struct gv_supervisor *supervisor = &campaign->supervisor;
    struct gpuvet_report *report = gv_report_create(campaign->worker_count);
    bool whole = report && copy_caller_text(report, &supervisor->options);
    for (size_t i = 0; whole && i < campaign->worker_count; i++) {
        whole = copy_device(campaign, campaign->workers[i], complete, &report->devices[i]);
    }
    if (!whole) {
        gpuvet_report_destroy(report);
        return NULL;
    }
    GV_FORMAT(report->tool_version, "%s", gpuvet_version());
    GV_FORMAT(report->profile, "%s", campaign->profile);
    GV_FORMAT(report->host, "%s", campaign->host);
    GV_FORMAT(report->started, "%s", campaign->started);
    report->seconds = gv_now() - supervisor->started;
    report->seed = supervisor->settings.parameters.seed;
    report->injected = supervisor->options.inject;
    report->complete = complete;
    report->outcome = campaign->outcome;
    report->warnings = campaign->warnings;
    gv_judge_report(report, supervisor->halt);
    return report;
}

void gv_campaign_checkpoint(struct gv_campaign *campaign)
{
    const gpuvet_options *options = &campaign->supervisor.options;
    struct gpuvet_report *report = options->checkpoint ? gv_campaign_report(campaign, false) : NULL;
    if (report) {
        options->checkpoint(options->user, report);
        gpuvet_report_destroy(report);
    }
}

static void checkpoint(void *user)
{
    gv_campaign_checkpoint(user);
}

gpuvet_status gv_campaign_init(struct gv_campaign *campaign, const gpuvet_options *options,
                               gpuvet_error *error)
{
    gpuvet_options checked;
    struct gv_plan plan;
    gpuvet_status status = gv_options_plan(&checked, &plan, options, error);
    if (status == GPUVET_OK) {
        *campaign = (struct gv_campaign){.profile = plan.profile};
        gv_supervisor_init(&campaign->supervisor, &checked, plan.open_ended);
        campaign->supervisor.checkpoint = checkpoint;
        campaign->supervisor.user = campaign;
        gv_host_name(campaign->host, sizeof campaign->host);
        gv_utc_timestamp(campaign->started, sizeof campaign->started);
    }
    gv_plan_finish(&plan);
    return status;
}

static void begin(struct gv_campaign *campaign)
{
    struct gv_supervisor *supervisor = &campaign->supervisor;
    struct gpuvet_report *report = gv_campaign_report(campaign, false);
    if (report) {
        gv_log_run(&supervisor->logger, report);
        gpuvet_report_destroy(report);
    }
    for (uint32_t i = 0; i < campaign->warnings.count; i++) {
        gv_log_text(&supervisor->logger, NULL, GPUVET_LOG_WARNING, campaign->warnings.text[i]);
    }
}

gpuvet_status gv_campaign_test(struct gv_campaign *campaign, struct gv_worker **workers,
                               size_t count, gpuvet_error *error)
{
    struct gv_supervisor *supervisor = &campaign->supervisor;
    supervisor->logger.name_device = count > 1;
    for (size_t i = 0; i < count; i++) {
        /* Each has a plan of its own, since an abandoned worker outlives the run. */
        gv_plan_finish(&workers[i]->plan);
        workers[i]->logger.name_device = count > 1;
        if (gv_plan_init(&workers[i]->plan, &supervisor->options, error) != GPUVET_OK ||
            !gv_worker_reset(workers[i], &supervisor->settings, supervisor->started)) {
            return gv_fail_out_of_memory(error);
        }
    }
    campaign->workers = workers;
    campaign->worker_count = count;
    begin(campaign);
    gv_campaign_checkpoint(campaign);
    gv_supervise(supervisor, workers, count, gv_job_test, true);
    return GPUVET_OK;
}
