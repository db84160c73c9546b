/* Comparing the GPUs of one run with each other. */
#ifndef GV_MODEL_SIBLINGS_H
#define GV_MODEL_SIBLINGS_H

#include "model/outliers.h"

/* Gives each outlier a warning or a note, unless it has one. For a run that has ended, and whose
 * devices have their verdicts. False when out of memory. */
bool gv_compare_siblings(struct gpuvet_report *report);

/* What that found, here or before the report was saved. */
enum gv_deviation gv_sibling_deviation(const struct gv_device_result *device,
                                       enum gv_aspect aspect);

#endif
