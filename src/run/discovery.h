/* Starts Vulkan, finds the devices that the options select, and gives each a worker. */
#ifndef GV_RUN_DISCOVERY_H
#define GV_RUN_DISCOVERY_H

#include "run/supervisor.h"

/* Starts zeroed. It must be closed and finished whatever the functions below return. */
struct gv_discovery {
    struct gv_worker *discoverer;
    const struct gv_driver_log *log; /* NULL if the search failed, or did not end */
    const struct gv_adapter *adapters;
    size_t adapter_count;
    struct gv_worker **workers;
    size_t worker_count;
};

/* Only lists the adapters. */
gpuvet_status gv_discover_adapters(struct gv_discovery *discovery, struct gv_supervisor *supervisor,
                                   gpuvet_error *error);

/* Why the search has no log. It has no cause if the supervisor halted. */
struct gv_outcome gv_discovery_failure(const struct gv_discovery *discovery);

/* Having no worker is GPUVET_OK, with the cause in `outcome` unless the supervisor has halted. */
gpuvet_status gv_discover_workers(struct gv_discovery *discovery, struct gv_supervisor *supervisor,
                                  struct gv_outcome *outcome, struct gv_warnings *warnings,
                                  gpuvet_error *error);

/* Releases the devices and then Vulkan. Workers keep their results. */
void gv_discovery_close(struct gv_discovery *discovery, struct gv_supervisor *supervisor);

void gv_discovery_finish(struct gv_discovery *discovery);

#endif
