/* From results to findings. Pure functions, which work on a run that is still going too. */
#ifndef GV_DIAGNOSIS_DIAGNOSIS_H
#define GV_DIAGNOSIS_DIAGNOSIS_H

#include "model/report.h"

/* How much of gpuvet's work the GPU has run since the reading before. */
enum gv_own_work {
    GV_WORK_NONE,
    GV_WORK_SOME,
    GV_WORK_LOAD,
};

/* For each reading of the sensors, once it is in the device's series. */
void gv_note_reading(struct gv_device_result *device, const double values[GV_QUANTITY_COUNT],
                     enum gv_own_work work);

/* Adds the warnings and notes that readings, speeds and the card's past call for, and fails the
 * outcome on uncorrected ECC errors or on bad memory that the card could not replace. */
void gv_assess_health(struct gv_device_result *device);

/* Replaces the findings, most likely first. A device with nothing wrong gets none. */
void gv_diagnose(struct gv_device_result *device);

/* Sets the comparison of each of `count` tests, which are the device's or one pass's share of
 * those, if it has a baseline. What may be a fault of the card is never a known failure. */
void gv_compare_with_baseline(const struct gv_device_result *device, struct gv_test_result *tests,
                              size_t count);

/* Chooses the failing places that are to be sorted into channels, and the victims and bits of the
 * couplings that are to be looked for. */
void gv_plan_examination(const struct gv_device_result *device, struct gv_examination *plan);

/* Of a device that has been diagnosed: the route by which its memory tests would avoid a fault
 * that has spoilt them. GV_ROUTE_SHADERS if they need none, or there is none. */
enum gv_sweep_route gv_choose_retest(const struct gv_device_result *device);

/* Makes a copy of a device's result ready for that route's tests of the first `bytes`. */
void gv_begin_retest(struct gv_device_result *again, enum gv_sweep_route route, uint64_t bytes);

/* What they showed of the memory. Replaces the copy's findings. */
struct gv_retest gv_judge_retest(struct gv_device_result *again);

#endif
