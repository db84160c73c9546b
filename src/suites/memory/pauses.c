/* Tests that leave the memory alone for a while. */
#include "harness/sweep/sweep_test.h"

enum {
    BURSTS = 8
};

static void retention(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_sweep later = {.action = GV_ACTION_VERIFY, .after_pause = true};
    later.pattern = gv_pattern_keyed(GV_PATTERN_ADDRESS, &input->random);
    for (int polarity = 0; polarity < 2; polarity++) {
        gv_script_add_pair(script, later.pattern);
        gv_script_add_pause(script, input->parameters->retention);
        gv_script_add(script, later);
        later.pattern = gv_pattern_inverse(later.pattern);
    }
}

static void idle_burst(struct gv_script *script, struct gv_script_input *input)
{
    /* Each pause is the idle time over 2 to this power: short and long ones in turn. */
    static const unsigned halvings[BURSTS] = {8, 4, 7, 3, 6, 2, 5, 1};
    struct gv_sweep burst = {.action = GV_ACTION_INVERT, .after_pause = true};
    burst.pattern = gv_pattern_keyed(GV_PATTERN_TOGGLE, &input->random);
    gv_script_add_pair(script, burst.pattern);
    for (uint32_t i = 0; i < BURSTS; i++) {
        unsigned halving = halvings[(i + input->pass - 1) % BURSTS];
        gv_script_add_pause(script, input->parameters->idle_seconds / (1U << halving));
        gv_script_slice(script, &burst, i, BURSTS);
        gv_script_add_part(script, burst, false);
    }
    /* What the bursts wrote while the clocks were rising. */
    gv_script_add(script, (struct gv_sweep){.action = GV_ACTION_VERIFY,
                                            .pattern = gv_pattern_inverse(burst.pattern)});
}

const struct gv_suite gv_suite_memory_retention = {
    .name = "memory.retention",
    .summary = "write, wait, verify: cells that fade",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = retention),
};

const struct gv_suite gv_suite_memory_idle_burst = {
    .name = "memory.idle-burst",
    .summary = "bursts between pauses: faults at low clocks, and while clocks change",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = idle_burst),
};
