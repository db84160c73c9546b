/* The runner for tests of the region: such a test is a function that writes a script. */
#ifndef GV_HARNESS_SWEEP_SWEEP_TEST_H
#define GV_HARNESS_SWEEP_SWEEP_TEST_H

#include "harness/suite.h"
#include "harness/sweep/script.h"

/* All that a script may depend on, besides the size of the region. */
struct gv_script_input {
    const struct gv_parameters *parameters;
    uint64_t pass;
    uint64_t random; /* a stream for gv_random64() */
};

struct gv_sweep_test {
    /* The script must end with a verify. */
    void (*compose)(struct gv_script *script, struct gv_script_input *input);
    /* It runs again and again, with fresh data, for the parameters' stress_seconds. */
    bool sustained;
};

/* Of a test's `total` shifts, how many this pass runs, and which one is its `index`th. A run
 * with fewer goes on in each pass from where the last one stopped. */
uint32_t gv_shift_count(const struct gv_script_input *input, uint32_t total);
uint32_t gv_shift_at(const struct gv_script_input *input, uint32_t total, uint32_t index);

double gv_sweep_test_estimate(const struct gv_suite_run *run, double bytes_per_second);
enum gv_status gv_sweep_test_prepare(struct gv_test_context *test);
enum gv_status gv_sweep_test_run(struct gv_test_context *test);

/* For a suite's initializer. The arguments initialize a struct gv_sweep_test. */
#define GV_SWEEP_TEST(test_kind, ...)                                                              \
    .kind = (test_kind), .needs_region = true, .estimate = gv_sweep_test_estimate,                 \
    .prepare = gv_sweep_test_prepare, .run = gv_sweep_test_run,                                    \
    .data = &(const struct gv_sweep_test)                                                          \
    {                                                                                              \
        __VA_ARGS__                                                                                \
    }

#endif
