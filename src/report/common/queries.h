/* Questions about results that several formats ask. */
#ifndef GV_REPORT_COMMON_QUERIES_H
#define GV_REPORT_COMMON_QUERIES_H

#include "model/report.h"

/* What the test measured, else its bytes written and verified over its time; 0 if neither. */
double gv_test_speed(const struct gv_test_result *test);

/* The test whose speed stands for the memory's, or NULL. */
const struct gv_test_result *gv_bandwidth_test(const struct gv_device_result *device);

/* NULL if none warned. */
const struct gv_test_result *gv_first_warned_test(const struct gv_device_result *device);

/* Warned, failed or could not finish. */
bool gv_test_has_trouble(const struct gv_test_result *test);

/* Whether the test's kind counts cases rather than words. */
bool gv_test_counts_cases(const struct gv_test_result *test);

/* Whether no earlier sample is of the same word. */
bool gv_is_first_at_offset(const struct gv_error_details *details, uint32_t sample);

bool gv_is_software(const struct gv_identity *identity);
bool gv_has_software(const struct gpuvet_report *report);

/* Whether the run's outcome is worse than every device's, so that no device accounts for it. */
bool gv_run_has_own_trouble(const struct gpuvet_report *report);

#endif
