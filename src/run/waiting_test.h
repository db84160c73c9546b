/* The test whose waits pass under the load of the entry before its own. */
#ifndef GV_RUN_WAITING_TEST_H
#define GV_RUN_WAITING_TEST_H

#include "harness/suite.h"
#include "harness/waits.h"

struct gv_waiting_test {
    struct gv_worker *worker;
    struct gv_suite_run run;
    struct gv_waits waits;
    struct gv_test_result pass_result;
    struct gv_failure failure; /* of its latest turn */
};

/* Gets the test of `entry` ready to be resumed by the loading test. `test` must not move. */
void gv_waiting_test_init(struct gv_waiting_test *test, struct gv_worker *worker, size_t entry,
                          struct gv_suite_run run);

/* Runs what is left of it, and puts all of this pass's share into the worker's `pass_results`.
 * Leaves `test` zeroed. */
struct gv_failure gv_waiting_test_complete(struct gv_waiting_test *test);

/* For one that may not have been completed. Accepts a zeroed one. */
void gv_waiting_test_finish(struct gv_waiting_test *test);

#endif
