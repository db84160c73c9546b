/* A device that stays open, with its region, from call to call. */
#include "run/discovery.h"
#include "run/session.h"

#include <stdlib.h>

struct gpuvet_device {
    struct gv_worker *worker;
    gpuvet_device_info info;
    uint64_t region_bytes;
    double hang_timeout; /* as the caller gave it */
};

static void init_supervisor(struct gv_supervisor *supervisor, const gpuvet_device *device)
{
    gv_supervisor_init(supervisor, &(gpuvet_options){.hang_timeout = device->hang_timeout}, false);
}

static gpuvet_status check_usable(const gpuvet_device *device, gpuvet_error *error)
{
    if (!device) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "no device was given");
    }
    if (gv_worker_is_abandoned(device->worker)) {
        return gv_fail(error, GPUVET_ERROR_DEVICE,
                       "the driver did not return from an earlier call: close the device");
    }
    return GPUVET_OK;
}

static gpuvet_status run_job(struct gv_supervisor *supervisor, struct gv_worker *worker,
                             gv_job *job, gpuvet_error *error)
{
    if (!gv_worker_reset(worker, &supervisor->settings, NULL, supervisor->started, false)) {
        return gv_fail_out_of_memory(error);
    }
    gv_supervise(supervisor, &worker, 1, job, false);
    struct gv_outcome outcome = gv_worker_outcome(worker);
    if (outcome.cause != GPUVET_CAUSE_NONE || supervisor->halt != GV_HALT_NONE) {
        return gv_fail_with(&outcome, error);
    }
    return GPUVET_OK;
}

/* Takes the first worker away from the discovery. */
static gpuvet_status adopt_first(struct gv_discovery *discovery, const gpuvet_options *options,
                                 gpuvet_device **device, gpuvet_error *error)
{
    *device = calloc(1, sizeof **device);
    if (!*device) {
        return gv_fail_out_of_memory(error);
    }
    struct gv_worker *worker = discovery->workers[0];
    discovery->workers[0] = discovery->workers[--discovery->worker_count];
    **device = (gpuvet_device){worker, gv_identity_info(gv_worker_identity(worker)),
                               gv_worker_region_bytes(worker), options->hang_timeout};
    return GPUVET_OK;
}

gpuvet_status gpuvet_device_open(const gpuvet_options *options, gpuvet_device **device,
                                 gpuvet_error *error)
{
    if (!device) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is nowhere to put the device");
    }
    *device = NULL;
    gpuvet_options checked;
    gpuvet_status status = gv_options_import(&checked, options, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gv_supervisor supervisor;
    gv_supervisor_init(&supervisor, &checked, false);
    struct gv_discovery discovery = {0};
    struct gv_outcome outcome = {0};
    struct gv_warnings warnings = {0};
    status = gv_discover_workers(&discovery, &supervisor, &outcome, &warnings, error);
    if (status == GPUVET_OK &&
        (discovery.worker_count == 0 || outcome.cause != GPUVET_CAUSE_NONE)) {
        status = gv_fail_with(&outcome, error);
    } else if (status == GPUVET_OK) {
        status = run_job(&supervisor, discovery.workers[0], gv_job_open, error);
        status = status == GPUVET_OK ? adopt_first(&discovery, &checked, device, error) : status;
    }
    gv_discovery_close(&discovery, &supervisor);
    gv_discovery_finish(&discovery);
    return status;
}

void gpuvet_device_close(gpuvet_device *device)
{
    if (!device) {
        return;
    }
    struct gv_supervisor supervisor;
    init_supervisor(&supervisor, device);
    gv_supervise(&supervisor, &device->worker, 1, gv_job_close, false);
    gv_worker_release(device->worker);
    free(device);
}

const gpuvet_device_info *gpuvet_device_get_info(const gpuvet_device *device)
{
    return device ? &device->info : NULL;
}

uint64_t gpuvet_device_region_bytes(const gpuvet_device *device)
{
    return device ? device->region_bytes : 0;
}

gpuvet_status gpuvet_device_run(gpuvet_device *device, const gpuvet_options *options,
                                gpuvet_report **report, gpuvet_error *error)
{
    if (!report) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is nowhere to put the report");
    }
    *report = NULL;
    struct gv_session session = {0};
    gpuvet_status status = check_usable(device, error);
    if (status == GPUVET_OK) {
        status = gv_session_init(&session, options, error);
    }
    if (status == GPUVET_OK) {
        session.supervisor.settings.size = (struct gv_size_request){0};
        status = gv_session_test(&session, &device->worker, 1, error);
    }
    if (status == GPUVET_OK) {
        *report = gv_session_report(&session, true);
        status = *report ? GPUVET_OK : gv_fail_out_of_memory(error);
    }
    gv_session_finish(&session);
    return status;
}

static gpuvet_status sweep_constant(gpuvet_device *device, uint32_t word, gv_job *job,
                                    gpuvet_error *error)
{
    gpuvet_status status = check_usable(device, error);
    if (status != GPUVET_OK) {
        return status;
    }
    struct gv_supervisor supervisor;
    init_supervisor(&supervisor, device);
    gv_worker_constant_sweep(device->worker)->word = word;
    return run_job(&supervisor, device->worker, job, error);
}

gpuvet_status gpuvet_device_write_constant(gpuvet_device *device, uint32_t word,
                                           gpuvet_error *error)
{
    return sweep_constant(device, word, gv_job_write_constant, error);
}

gpuvet_status gpuvet_device_verify_constant(gpuvet_device *device, uint32_t word,
                                            uint64_t *bit_errors, gpuvet_error *error)
{
    if (!bit_errors) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "there is nowhere to put the count");
    }
    gpuvet_status status = sweep_constant(device, word, gv_job_verify_constant, error);
    if (status == GPUVET_OK) {
        *bit_errors = gv_worker_constant_sweep(device->worker)->bit_errors;
    }
    return status;
}

gpuvet_status gpuvet_device_measure_bandwidth(gpuvet_device *device, double *bytes_per_second,
                                              gpuvet_error *error)
{
    if (!device || !bytes_per_second) {
        return gv_fail(error, GPUVET_ERROR_USAGE, "no device, or nowhere to put the bandwidth");
    }
    gpuvet_options options = {
        .struct_size = sizeof options,
        .tests = "bandwidth.copy",
        .hang_timeout = device->hang_timeout,
    };
    gpuvet_report *report = NULL;
    gpuvet_status status = gpuvet_device_run(device, &options, &report, error);
    if (report && report->outcome.verdict == GPUVET_VERDICT_PASS) {
        *bytes_per_second = report->devices[0].tests[0].bytes_per_second;
    } else if (report) {
        status = gv_fail_with(&report->devices[0].outcome, error);
    }
    gpuvet_report_destroy(report);
    return status;
}
