#include "run/discovery.h"

#include "os/advice.h"
#include "run/worker_private.h"
#include "select/select_devices.h"
#include "select/set_up_warnings.h"

#include <stdlib.h>

gpuvet_status gv_discover_adapters(struct gv_discovery *discovery, struct gv_supervisor *supervisor,
                                   gpuvet_error *error)
{
    struct gv_worker *worker = gv_worker_create();
    if (!worker ||
        !gv_worker_reset(worker, &supervisor->settings, NULL, supervisor->started, false)) {
        gv_worker_release(worker);
        return gv_fail_out_of_memory(error);
    }
    discovery->discoverer = worker;
    gv_supervise(supervisor, &worker, 1, gv_job_discover, false);
    if (!gv_worker_is_abandoned(worker) && worker->instance) {
        discovery->log = gv_instance_log(worker->instance);
        discovery->adapters = gv_worker_adapters(worker, &discovery->adapter_count);
    }
    return GPUVET_OK;
}

struct gv_outcome gv_discovery_failure(const struct gv_discovery *discovery)
{
    struct gv_outcome outcome = gv_worker_outcome(discovery->discoverer);
    /* Every installed driver runs in the search, with or without its GPU. */
    if (outcome.cause == GPUVET_CAUSE_LOST) {
        GV_APPEND(outcome.reason, ". %s", gv_advice(GV_CHOOSE_DRIVER));
    }
    return outcome;
}

gpuvet_status gv_discover_workers(struct gv_discovery *discovery, struct gv_supervisor *supervisor,
                                  struct gv_outcome *outcome, struct gv_warnings *warnings,
                                  gpuvet_error *error)
{
    gpuvet_status status = gv_discover_adapters(discovery, supervisor, error);
    if (status != GPUVET_OK) {
        return status;
    }
    size_t count = discovery->adapter_count;
    discovery->workers = calloc(count + 1, sizeof(struct gv_worker *));
    bool *chosen = calloc(count + 1, sizeof *chosen);
    if (!discovery->workers || !chosen) {
        free(chosen);
        return gv_fail_out_of_memory(error);
    }
    *outcome = gv_discovery_failure(discovery);
    /* Of a search that did not end, nothing can be said to be missing. */
    if (discovery->log) {
        struct gv_missing_gpus missing;
        gv_find_missing_gpus(&missing, discovery->adapters, count, discovery->log);
        status = gv_select_devices(&supervisor->options, discovery->adapters, count, &missing,
                                   chosen, outcome, error);
        gv_warn_of_set_up(&missing, discovery->adapters, count, chosen,
                          gv_selects_all(&supervisor->options), warnings);
    }
    for (size_t i = 0; status == GPUVET_OK && i < count; i++) {
        struct gv_worker *worker = chosen[i] ? gv_worker_for(discovery->discoverer, i) : NULL;
        if (worker) {
            discovery->workers[discovery->worker_count++] = worker;
        } else if (chosen[i]) {
            status = gv_fail_out_of_memory(error);
        }
    }
    free(chosen);
    return status;
}

void gv_discovery_close(struct gv_discovery *discovery, struct gv_supervisor *supervisor)
{
    gv_supervise(supervisor, discovery->workers, discovery->worker_count, gv_job_close, false);
    if (discovery->discoverer) {
        gv_supervise(supervisor, &discovery->discoverer, 1, gv_job_close, false);
    }
}

void gv_discovery_finish(struct gv_discovery *discovery)
{
    for (size_t i = 0; i < discovery->worker_count; i++) {
        gv_worker_release(discovery->workers[i]);
    }
    gv_worker_release(discovery->discoverer);
    free(discovery->workers);
}
