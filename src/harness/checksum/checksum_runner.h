/* The runner for workloads. Rounds are sized from measured time, and the next is queued while the
 * host checks the last. */
#ifndef GV_HARNESS_CHECKSUM_CHECKSUM_RUNNER_H
#define GV_HARNESS_CHECKSUM_CHECKSUM_RUNNER_H

#include "harness/checksum/workload.h"
#include "harness/suite.h"

/* A test of so many rounds, which share the seconds. A fast device does not need them all. */
struct gv_checksum_test {
    struct gv_workload workload;
    double seconds;  /* 0.03 if left 0 */
    uint32_t rounds; /* 3 if left 0 */
    /* Optional. Fits a copy of the workload to the device, and gives it what it needs. */
    enum gv_status (*set_up)(struct gv_test_context *test, struct gv_workload *workload);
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

/* The rest is for a test that times its own rounds. */

struct gv_checksum_runner;

/* Makes the pipeline, and runs growing rounds until the device's speed is known. `*runner` is to
 * be finished whatever the status. */
enum gv_status gv_checksum_start(struct gv_test_context *test, const struct gv_workload *workload,
                                 struct gv_checksum_runner **runner);

/* As gv_ring_finish(), and then destroys the runner, which may be NULL. */
enum gv_status gv_checksum_finish(struct gv_checksum_runner *runner, enum gv_status status);

/* Queues a round of about `seconds`, or of as much as one submission may take. */
enum gv_status gv_checksum_queue(struct gv_checksum_runner *runner, double seconds);

/* Checks every queued round, which leaves the device idle. */
enum gv_status gv_checksum_wait(struct gv_checksum_runner *runner);

/* How long all rounds so far take at the best speed seen. Unlike the time that they really took,
 * this does not grow when another program holds the device up. */
double gv_checksum_work_seconds(const struct gv_checksum_runner *runner);

/* Units a second, in the latest round that was checked. */
double gv_checksum_speed(const struct gv_checksum_runner *runner);

#endif
