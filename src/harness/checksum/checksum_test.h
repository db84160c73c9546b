/* A test that runs a workload for a fixed number of rounds. */
#ifndef GV_HARNESS_CHECKSUM_CHECKSUM_TEST_H
#define GV_HARNESS_CHECKSUM_CHECKSUM_TEST_H

#include "harness/checksum/checksum_runner.h"
#include "harness/suite.h"

/* The rounds share the seconds. A fast device does not need them all. */
struct gv_checksum_test {
    struct gv_workload workload;
    double seconds;  /* 0.03 if left 0 */
    uint32_t rounds; /* 3 if left 0 */
};

double gv_checksum_test_estimate(const struct gv_suite_run *run, double bytes_per_second);
enum gv_status gv_checksum_test_run(struct gv_test_context *test);

/* For a suite's initializer. The arguments initialize a struct gv_checksum_test. */
#define GV_CHECKSUM_TEST(...)                                                                      \
    .kind = GV_KIND_COMPUTE, .estimate = gv_checksum_test_estimate, .run = gv_checksum_test_run,   \
    .data = &(const struct gv_checksum_test)                                                       \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

/* Queues the rounds of one of several workloads that a test has. */
enum gv_status gv_queue_checksum_test(struct gv_checksum_runner *runner,
                                      const struct gv_checksum_test *definition);

#endif
