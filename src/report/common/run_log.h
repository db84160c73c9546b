/* The lines of the run log. Each is free of control characters and has no newline. */
#ifndef GV_REPORT_COMMON_RUN_LOG_H
#define GV_REPORT_COMMON_RUN_LOG_H

#include "model/report.h"

#include <gpuvet/run.h>

struct gv_logger {
    void (*say)(void *user, gpuvet_log_level level, const char *line);
    void *user;
    /* There are several devices, so each line says which, and only trouble is above
     * GPUVET_LOG_DETAIL among their tests and notes. */
    bool name_device;
};

/* Version, profile, seed and label, and that errors are injected if they are. */
void gv_log_run(const struct gv_logger *logger, const struct gpuvet_report *report);

/* Identity and coverage, once the region is allocated. */
void gv_log_device(const struct gv_logger *logger, const struct gv_device_result *device);

/* Results of the device's tests, for one pass or for all: one line per group, and details for what
 * is wrong. With `quietly`, as in later passes, lines that report no trouble are GPUVET_LOG_DETAIL.
 */
void gv_log_tests(const struct gv_logger *logger, const struct gv_device_result *device,
                  const struct gv_test_result *tests, size_t count, bool quietly);

/* A line for each test instead of each group, with every sampled error. */
void gv_log_each_test(const struct gv_logger *logger, const struct gv_device_result *device);

/* At most `samples` of the test's errors, its faulty cores, and the command that replays it. */
void gv_log_details(const struct gv_logger *logger, const struct gv_device_result *device,
                    const struct gv_test_result *test, uint32_t samples);

/* Logged the moment a test first finds an error. */
void gv_log_first_error(const struct gv_logger *logger, const struct gv_device_result *device,
                        size_t test);

/* Time, pass, GB/s, sensors and errors: logged at intervals in a long run. */
void gv_log_interval(const struct gv_logger *logger, const gpuvet_progress *progress,
                     double seconds);

/* A warning or a note, which may hold outside text. `device` may be NULL. */
void gv_log_text(const struct gv_logger *logger, const struct gv_identity *device,
                 gpuvet_log_level level, const char *text);

#endif
