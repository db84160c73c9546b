/* From results to findings. Pure functions, which work on a run that is still going too. */
#ifndef GV_DIAGNOSIS_DIAGNOSIS_H
#define GV_DIAGNOSIS_DIAGNOSIS_H

#include "model/report.h"

/* Adds the warnings that readings and slow allocations call for, and fails the outcome on
 * uncorrected ECC errors. */
void gv_assess_health(struct gv_device_result *device);

/* Replaces the findings, most likely first. A device with nothing wrong gets none. */
void gv_diagnose(struct gv_device_result *device);

/* Chooses the failing places that are to be sorted into channels, and the victims and bits of the
 * couplings that are to be looked for. */
void gv_plan_examination(const struct gv_device_result *device, struct gv_examination *plan);

#endif
