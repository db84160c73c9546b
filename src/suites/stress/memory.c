/* stress.memory: writes, inversions and verifies of data that toggles every line of the bus. */
#include "harness/sweep/sweep_test.h"

enum {
    INVERSIONS = 2
};

static void stress(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_sweep sweep = {.action = GV_ACTION_WRITE, .timed = true};
    sweep.pattern = gv_pattern_keyed(GV_PATTERN_TOGGLE, &input->random);
    gv_script_add(script, sweep);
    sweep.action = GV_ACTION_INVERT;
    for (int i = 0; i < INVERSIONS; i++) {
        gv_script_add(script, sweep);
        sweep.pattern = gv_pattern_inverse(sweep.pattern);
    }
    sweep.action = GV_ACTION_VERIFY;
    gv_script_add(script, sweep);
}

const struct gv_suite gv_suite_stress_memory = {
    .name = "stress.memory",
    .summary = "sustained, verified traffic: marginal memory clocks, and heat",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = stress, .sustained = true),
};
