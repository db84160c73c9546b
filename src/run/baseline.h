/* Reads a baseline, in the format of deqp-runner's results.csv and failures.csv. */
#ifndef GV_RUN_BASELINE_H
#define GV_RUN_BASELINE_H

#include "run/test_index.h"

/* Sets what is expected of the tests that it lists. A bad line is a usage error. */
gpuvet_status gv_read_baseline(struct gv_test_index *index, const char *path, gpuvet_error *error);

#endif
