/* gpuvet_run(): find the devices, test them, release them. */
#include "model/outcomes.h"
#include "run/handover.h"

static gpuvet_status test_devices(struct gv_session *session, struct gv_discovery *discovery,
                                  gpuvet_error *error)
{
    struct gv_supervisor *supervisor = &session->supervisor;
    /* A fresh process would get other memory, and on Windows the first would keep what it has. */
    session->may_restart = supervisor->options.restart && !session->plan.needs_region;
    if (supervisor->options.resume) {
        gpuvet_status status = gv_take_over(session, discovery, error);
        if (status == GPUVET_OK) {
            gv_session_go_on(session, discovery->workers, discovery->worker_count);
        }
        return status;
    }
    /* The driver may take the process down, and an earlier run's report must not stand for it. */
    gv_session_checkpoint(session, false);
    gpuvet_status status =
        gv_discover_workers(discovery, supervisor, &session->outcome, &session->warnings, error);
    return status == GPUVET_OK
               ? gv_session_test(session, discovery->workers, discovery->worker_count, error)
               : status;
}

static gpuvet_status run_session(struct gv_session *session, gpuvet_report **report,
                                 gpuvet_error *error)
{
    struct gv_supervisor *supervisor = &session->supervisor;
    struct gv_discovery discovery = {0};
    gpuvet_status status = test_devices(session, &discovery, error);
    if (status == GPUVET_OK) {
        gv_hand_over(session);
    }
    /* A usage error here is a device that was named and is not there. It may have vanished. */
    if (status == GPUVET_OK || status == GPUVET_ERROR_USAGE) {
        gv_session_checkpoint(session, status == GPUVET_ERROR_USAGE);
    }
    gv_discovery_close(&discovery, supervisor);
    if (status == GPUVET_OK) {
        session->closing = gv_worker_outcome(discovery.discoverer);
        gv_worker_add_warnings(discovery.discoverer, &session->warnings);
        *report = gv_session_report(session, true);
        if (!*report) {
            status = gv_fail_out_of_memory(error);
        } else if (supervisor->options.strict && !supervisor->options.devices) {
            gv_fail_on_run_warnings(*report);
        }
    }
    gv_discovery_finish(&discovery);
    return status;
}

gpuvet_status gpuvet_run(const gpuvet_options *options, gpuvet_report **report, gpuvet_error *error)
{
    if (!report) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is nowhere to put the report");
    }
    *report = NULL;
    struct gv_session session;
    gpuvet_status status = gv_session_init(&session, options, error);
    if (status == GPUVET_OK) {
        status = run_session(&session, report, error);
    }
    gv_session_finish(&session);
    return status;
}

void gpuvet_report_note_lost_output(gpuvet_report *report, const char *reason)
{
    if (report) {
        gv_report_add_problem(report, GPUVET_CAUSE_IO, reason ? reason : "");
    }
}
