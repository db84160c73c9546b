/* The parts of the run log that saved text and JUnit reports repeat. */
#ifndef GV_REPORT_TEST_LINES_H
#define GV_REPORT_TEST_LINES_H

#include "report/run_log.h"
#include "report/text.h"

/* Formats a line, makes it safe, and logs it. `device` may be NULL. */
GV_PRINTF(4)
void gv_log(const struct gv_logger *logger, const struct gv_identity *device,
            gpuvet_log_level level, const char *format, ...);

/* A line for each test instead of each group, with every sampled error. */
void gv_log_each_test(const struct gv_logger *logger, const struct gv_device_result *device);

/* At most `samples` of the test's errors, its faulty cores, and the command that replays it. */
void gv_log_details(const struct gv_logger *logger, const struct gv_device_result *device,
                    const struct gv_test_result *test, uint32_t samples);

/* Adds the command that repeats the pass in which `test` first went wrong, if there is one. */
void gv_add_test_replay(struct gv_text *text, const struct gv_device_result *device,
                        const struct gv_test_result *test);

#endif
