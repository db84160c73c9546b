/* Verdicts in plain words. As in phrases.h, the caller escapes them. */
#ifndef GV_REPORT_COMMON_PLAIN_VERDICT_H
#define GV_REPORT_COMMON_PLAIN_VERDICT_H

#include "report/common/phrases.h"

/* A pass comes with all that weakens it: an early end, skipped tests and warnings. */
struct gv_phrase gv_plain_verdict(const struct gpuvet_report *report,
                                  const struct gv_device_result *device);

/* Of one of gv_run_problems(), with its reason. */
struct gv_phrase gv_plain_problem(const struct gv_outcome *problem);

/* Of the devices and the problems together. */
struct gv_phrase gv_plain_run_verdict(const struct gpuvet_report *report);

/* "the run ended early, after 5.00 s of 8 h 0 min", or "" if it did not. */
struct gv_phrase gv_describe_early_end(const struct gv_device_result *device);

/* "876 of 1,229 tests were skipped", or "" unless that is most of them. */
struct gv_phrase gv_describe_most_skipped(const struct gv_device_result *device);

/* What to do about an outcome that no diagnosis explains, or "". */
const char *gv_next_step(gpuvet_cause cause);
const char *gv_next_step_for(const struct gv_device_result *device);

/* It has findings, and all are of the kind `driver`. */
bool gv_suspects_only_driver(const struct gv_device_result *device);

#endif
