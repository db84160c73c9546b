/* The steps that make a comparison, in their order. Each has a file of its own. */
#ifndef GV_REPORT_COMPARE_STEPS_H
#define GV_REPORT_COMPARE_STEPS_H

#include "report/compare/comparison.h"

/* From these on, a difference is more than runs usually differ by. Tests other than the main ones
 * are timed too briefly to be held to the first. */
#define GV_CLEAR_PERCENT 5.0
#define GV_LARGE_PERCENT 15.0
#define GV_CLEAR_DEGREES 10.0

/* Makes the tables and their columns. */
gpuvet_status gv_pair_devices(struct gpuvet_comparison *comparison,
                              const gpuvet_comparison_options *options, gpuvet_error *error);

/* Each column's verdict and facts, and GV_SECTION_RESULTS. */
void gv_compare_results(struct gv_table *table);

void gv_compare_set_up(struct gv_table *table);
void gv_compare_speeds(struct gv_table *table);

/* GV_SECTION_SENSORS and GV_SECTION_HARDWARE. */
void gv_compare_readings(struct gv_table *table);

void gv_compare_tests(struct gv_table *table);

/* Each column's change and remarks. */
void gv_conclude(struct gv_table *table);

void gv_apply_strict(struct gv_table *table);

/* The options that change what the tests do, as "--retention 2s". */
struct gv_phrase gv_describe_parameters(const struct gv_device_result *device);

#endif
