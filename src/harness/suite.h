/* How a test describes itself, and how one pass of it is run. */
#ifndef GV_HARNESS_SUITE_H
#define GV_HARNESS_SUITE_H

#include "harness/journal.h"
#include "harness/test_context.h"

/* One pass of one suite on one device. */
struct gv_suite_run {
    const struct gv_suite *suite;
    struct gv_gpu *gpu;
    struct gv_sweeper *sweeper;   /* for suites that need the region */
    struct gv_contents *contents; /* as in the context, like the next */
    struct gv_waits *waits;
    const struct gv_parameters *parameters;
    uint64_t pass;
    const uint32_t *members; /* the selected ones, ascending */
    uint32_t count;
    struct gv_result_sink *sink;
    size_t first_result;                 /* where the members' results begin among the sink's */
    struct gv_test_result *pass_results; /* `count` empty ones, which get this pass's share alone */
    /* Optional: one for each thread. The caller frees them, so they can serve the next suite. */
    void **thread_states;
};

/* One test, or a family of tests that share pipelines and so run together. Each runner has a macro
 * that fills in its part. What reports and diagnosis know of a test is in model/traits.c. */
struct gv_suite {
    const char *name; /* a family's is the prefix of its members' names */
    const char *summary;
    enum gv_test_kind kind;
    bool needs_region;

    uint32_t member_count; /* 0 for a single test */
    void (*member_name)(uint32_t member, char name[GV_NAME_SIZE]);
    uint32_t max_threads; /* that run members at once; 0 for no limit of its own */

    /* Optional. False, with the reason, if the device has to skip the member. */
    bool (*is_supported)(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE]);

    /* Roughly how long a pass takes, for the progress bar and the standard profile's budget: a
     * function of the speed at which the device streams, or else a constant. */
    double (*estimate)(const struct gv_suite_run *run, double bytes_per_second);
    double estimated_seconds;

    /* Optional. Called for all members before any runs. It is no part of a single test's time. */
    enum gv_status (*prepare)(struct gv_test_context *test);

    /* Finding errors is GV_OK: another status means that the work could not be done. No submission
     * may be in flight when it returns. */
    enum gv_status (*run)(struct gv_test_context *test);

    /* Optional. Frees what the tests of one thread have left in `*thread_state`. */
    void (*free_thread_state)(void *state);

    const void *data; /* for the runner */
};

/* Runs the selected members, and gives each that it began a status. A failure costs only its own
 * test, unless the device is lost or hung. Returns the most severe one. */
struct gv_failure gv_run_suite(const struct gv_suite_run *run);

/* Queues what the members' `prepare` would compile, to be compiled ahead. It is for the tests of a
 * profile, whose `prepare` does nothing else, and whose shaders are static. */
void gv_list_pipelines(const struct gv_suite_run *run);

/* Whether the driver has one in the test of that name, for a test that borrows its work. */
bool gv_has_known_defect(const struct gv_test_context *test, const char *name);

/* For `is_supported`. */
bool gv_has_feature(const struct gv_capabilities *device, enum gv_feature feature,
                    char reason[GV_REASON_SIZE]);

void gv_member_name(const struct gv_suite *suite, uint32_t member, char name[GV_NAME_SIZE]);

#endif
