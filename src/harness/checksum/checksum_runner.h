/* The runner for workloads. Rounds are sized from measured time, and the next are queued while the
 * host checks the last. */
#ifndef GV_HARNESS_CHECKSUM_CHECKSUM_RUNNER_H
#define GV_HARNESS_CHECKSUM_CHECKSUM_RUNNER_H

#include "harness/checksum/workload.h"

/* Both belong to the test. A job is a workload on a runner, whose jobs share one queue. */
struct gv_checksum_runner;
struct gv_checksum_job;

struct gv_pipeline_spec gv_workload_pipeline(const struct gv_capabilities *device,
                                             const struct gv_workload *workload);

/* `*runner` is to be finished whatever the status. */
enum gv_status gv_checksum_start(struct gv_test_context *test, struct gv_checksum_runner **runner);

/* As gv_ring_finish(), and then destroys the runner, which may be NULL. */
enum gv_status gv_checksum_finish(struct gv_checksum_runner *runner, enum gv_status status);

/* Sets the workload up, and runs growing rounds until the device's speed is known. */
enum gv_status gv_checksum_add(struct gv_checksum_runner *runner,
                               const struct gv_workload *workload, struct gv_checksum_job **job);

/* For the rounds that follow: the load that their errors came under, and the share of their groups
 * that they keep. They start with no load and all groups. */
void gv_checksum_set_load(struct gv_checksum_runner *runner, enum gv_load load, double share);

/* Queues a round of about `seconds`, or of as much as one submission may take. */
enum gv_status gv_checksum_queue(struct gv_checksum_job *job, double seconds);

/* The same, with groups enough to reach every core, which a round sized by time alone may lack. */
enum gv_status gv_checksum_queue_wide(struct gv_checksum_job *job, double seconds);

/* Checks every queued round, which leaves the device idle. */
enum gv_status gv_checksum_wait(struct gv_checksum_runner *runner);

/* How long all rounds so far take at the best speeds seen. Unlike the time that they really took,
 * this does not grow when another program holds the device up. */
double gv_checksum_work_seconds(const struct gv_checksum_runner *runner);

/* Units a second, in the job's latest round that had all its groups. */
double gv_checksum_speed(const struct gv_checksum_job *job);

#endif
