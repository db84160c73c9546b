#include "run/session.h"

#include "model/outcomes.h"
#include "model/siblings.h"
#include "os/clock.h"
#include "os/host.h"
#include "run/recovery.h"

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

static bool has_crashing_shader(const struct gpuvet_report *report)
{
    bool has = false;
    for (size_t i = 0; i < report->device_count; i++) {
        for (size_t j = 0; j < report->devices[i].test_count; j++) {
            has |= report->devices[i].tests[j].driver_failure == GV_SHADER_CRASHED;
        }
    }
    return has;
}

struct gpuvet_report *gv_session_report(struct gv_session *session, bool complete)
{
    const struct gv_supervisor *supervisor = &session->supervisor;
    struct gpuvet_report *report = gv_report_create(session->worker_count);
    bool whole = report && copy_caller_text(report, &supervisor->options);
    for (size_t i = 0; whole && i < session->worker_count; i++) {
        whole = gv_worker_report(session->workers[i], &supervisor->options, supervisor->halt,
                                 complete, &report->devices[i]);
    }
    if (!whole) {
        gpuvet_report_destroy(report);
        return NULL;
    }
    GV_FORMAT(report->tool_version, "%s", gpuvet_version());
    GV_FORMAT(report->profile, "%s", session->plan.profile);
    GV_FORMAT(report->host, "%s", session->host);
    GV_FORMAT(report->host_model, "%s", session->phone.model);
    GV_FORMAT(report->host_system, "%s", session->phone.system);
    GV_FORMAT(report->host_id, "%s", session->phone.id);
    GV_FORMAT(report->started, "%s", session->started);
    report->seconds = gv_now() - supervisor->started;
    report->seed = supervisor->settings.parameters.seed;
    report->injected = supervisor->options.inject;
    report->complete = complete;
    gv_report_add_problem(report, session->outcome.cause, session->outcome.reason);
    gv_report_add_problem(report, session->closing.cause, session->closing.reason);
    if (session->had_unplaced_crash && !has_crashing_shader(report)) {
        gv_report_add_problem(report, GPUVET_CAUSE_LOST, GV_CRASH_REASON);
    }
    report->warnings = session->warnings;
    if (complete && !gv_compare_siblings(report)) {
        gpuvet_report_destroy(report);
        return NULL;
    }
    if (supervisor->settings.strict) {
        gv_fail_passes_on_warnings(report);
    }
    gv_judge_report(report, supervisor->halt);
    return report;
}

void gv_session_checkpoint(struct gv_session *session, bool complete)
{
    const gpuvet_options *options = &session->supervisor.options;
    struct gpuvet_report *report =
        options->checkpoint ? gv_session_report(session, complete) : NULL;
    if (report) {
        options->checkpoint(options->user, report);
        gpuvet_report_destroy(report);
    }
}

/* A run that is resumed has no results until it has workers, and must not save that. */
static void checkpoint(void *user)
{
    struct gv_session *session = user;
    if (session->workers || !session->supervisor.options.resume) {
        gv_session_checkpoint(session, false);
    }
}

gpuvet_status gv_session_init(struct gv_session *session, const gpuvet_options *options,
                              gpuvet_error *error)
{
    gpuvet_options checked;
    *session = (struct gv_session){0};
    gpuvet_status status = gv_options_plan(&checked, &session->plan, options, error);
    status = status == GPUVET_OK ? gv_prepare_reproducers(&checked, error) : status;
    if (status == GPUVET_OK) {
        gv_supervisor_init(&session->supervisor, &checked, session->plan.open_ended);
        session->supervisor.checkpoint = checkpoint;
        session->supervisor.user = session;
        gv_host_name(session->host, sizeof session->host);
        session->phone = gv_identify_phone();
        gv_utc_timestamp(session->started, sizeof session->started);
    }
    return status;
}

void gv_session_finish(struct gv_session *session)
{
    gv_plan_finish(&session->plan);
}

static void begin(struct gv_session *session)
{
    struct gv_supervisor *supervisor = &session->supervisor;
    struct gpuvet_report *report = gv_session_report(session, false);
    if (report) {
        gv_log_run(&supervisor->logger, report);
        gpuvet_report_destroy(report);
    }
    for (uint32_t i = 0; i < session->warnings.count; i++) {
        gv_log_text(&supervisor->logger, NULL, GPUVET_LOG_WARNING, session->warnings.text[i]);
    }
}

bool gv_session_enlist(struct gv_session *session, struct gv_worker *worker, bool name_device)
{
    const struct gv_supervisor *supervisor = &session->supervisor;
    return gv_worker_reset(worker, &supervisor->settings, &session->plan, supervisor->started,
                           name_device) &&
           (!session->may_restart || gv_enable_recovery(worker));
}

void gv_session_go_on(struct gv_session *session, struct gv_worker **workers, size_t count)
{
    session->supervisor.logger.name_device = count > 1;
    session->workers = workers;
    session->worker_count = count;
    if (!session->supervisor.options.resume) {
        begin(session);
    }
    gv_session_checkpoint(session, false);
    gv_supervise(&session->supervisor, workers, count, gv_job_test, true);
}

gpuvet_status gv_session_test(struct gv_session *session, struct gv_worker **workers, size_t count,
                              gpuvet_error *error)
{
    for (size_t i = 0; i < count; i++) {
        if (!gv_session_enlist(session, workers[i], count > 1)) {
            return gv_fail_out_of_memory(error);
        }
    }
    gv_session_go_on(session, workers, count);
    return GPUVET_OK;
}
