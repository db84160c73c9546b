/* The rules for verdicts that hold both for a run and for its saved report. */
#ifndef GV_MODEL_OUTCOMES_H
#define GV_MODEL_OUTCOMES_H

#include "model/report.h"

/* Begins the reason of a failure by a warning. */
#define GV_STRICT_REASON "--strict, and "

/* "1 of 8 devices failed". The report must have a device. */
struct gv_outcome gv_worst_of_devices(const struct gpuvet_report *report);

/* --strict for one device, and for each that has passed. Neither changes the run's outcome. */
void gv_fail_on_warnings(struct gv_device_result *device);
void gv_fail_passes_on_warnings(struct gpuvet_report *report);

/* --strict for the warnings of a run that has passed. It is not for runs with --device: on a shared
 * machine, a GPU that Vulkan cannot see is somebody else's. */
void gv_fail_on_run_warnings(struct gpuvet_report *report);

#endif
