/* What a test is given, and how it records what it finds. A context belongs to one thread. */
#ifndef GV_HARNESS_TEST_CONTEXT_H
#define GV_HARNESS_TEST_CONTEXT_H

#include "harness/cores.h"
#include "harness/parameters.h"
#include "model/link_evidence.h"
#include "model/readings.h"
#include "vk/gpu.h"

/* One pass of one test. With only `gpu` set, it serves work that records nothing. */
struct gv_test_context {
    const struct gv_suite *suite;
    struct gv_gpu *gpu;
    const struct gv_capabilities *capabilities;
    struct gv_sweeper *sweeper;
    struct gv_contents *contents; /* of the region, for the parameters' checks_before_writes */
    struct gv_waits *waits;       /* NULL unless it waits under another's load, or is that load */
    const struct gv_parameters *parameters;
    uint64_t pass;
    uint32_t member;
    uint64_t seed; /* of all its data: a function of the run's seed, the pass and the test's name */
    void **thread_state; /* starts as NULL, and passes on to the suite's next test on this thread */

    /* Names the defect if the driver is known to give wrong results in this test; else "". */
    char known_defect[GV_REASON_SIZE];
    bool defect_varies; /* its wrong results may change when they are run again */

    struct gv_core_set cores; /* that have done its work; the test adds to it */

    /* The harness's own. */
    struct gv_result_sink *sink;
    size_t result_index;
    struct gv_test_result *pass_result;
    uint32_t thread;
    struct gv_pipeline_set *pipelines;
    bool only_lists_pipelines; /* for gv_list_pipelines() */
    bool (*is_supported)(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE]); /* the suite's */
    struct gv_resource *resources;
    struct gv_failure failure;
    enum gv_driver_failure driver_failure;
    bool has_checked; /* in this pass, like the next */
    bool has_errors;
};

/* The one way into a result. Adds `found` to it, gives the samples their pass and time, and leaves
 * `found` empty. Call it as soon as receipts are checked: the device may not survive the test. A
 * speed is that of the whole pass so far. */
void gv_record(struct gv_test_context *test, struct gv_test_result *found);

/* Puts a better account of a wrong case in the place of a sample that has been recorded. */
void gv_replace_sample(struct gv_test_context *test, uint32_t sample,
                       const struct gv_case_error *error);

/* Over all passes. Its status is not for the test to read: another thread may set it. */
const struct gv_test_result *gv_result_so_far(const struct gv_test_context *test);

/* The speed of a constant load on the memory, since the last call. */
void gv_record_stress_speed(struct gv_test_context *test, double bytes_per_second);

/* For diagnosis: the load that the test applies from now on, and more evidence on the link. */
void gv_record_load(struct gv_test_context *test, enum gv_load load);
void gv_record_link_evidence(struct gv_test_context *test, const struct gv_link_evidence *more);

/* How far the suite has come, from 0 to 1. */
void gv_report_progress(struct gv_test_context *test, double fraction);

/* For work that cannot go on: keeps the reason, and returns `status` for the test to return. */
GV_PRINTF(3)
enum gv_status gv_fail_test(struct gv_test_context *test, enum gv_status status, const char *format,
                            ...);

/* Why the test ended with `status`. */
struct gv_failure gv_test_failure(struct gv_test_context *test, enum gv_status status);

/* GV_STOPPED if the test may submit no more. One that has found an error goes on through
 * GV_STOP_SOON, so that its evidence is whole. It calls gv_gpu_poll(), which heeds every stop,
 * wherever it can end without loss: between sweeps, chunks or turns. */
enum gv_status gv_check_stop(const struct gv_test_context *test);

/* Leaves the device idle. Ends early, with GV_STOPPED, at a stop more urgent than `ignored`. */
enum gv_status gv_pause(const struct gv_test_context *test, double seconds, enum gv_stop ignored);

#endif
