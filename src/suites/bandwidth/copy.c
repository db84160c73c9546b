/* bandwidth.copy: the same copy many times over, timed on the device. */
#include "harness/sweep/copies.h"
#include "harness/sweep/sweep_test.h"

enum {
    COPIES = 20
};

static void bandwidth_copy(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_pattern pattern = gv_script_add_fill(script, &input->random);
    struct gv_placement from = {0};
    struct gv_placement to = {.start = script->region_bytes / 2};
    bool checks = input->parameters->checks_before_writes;
    if (checks) {
        gv_script_check_fill(script, pattern);
    }
    for (uint32_t i = 0; i < GV_OR_DEFAULT(input->parameters->copies, COPIES); i++) {
        if (checks && i > 0) {
            gv_script_check_copy(script, pattern, to);
        }
        gv_script_add_copy(script, from, to, 0);
    }
    gv_script_verify_copy(script, pattern, from, to);
}

const struct gv_suite gv_suite_bandwidth_copy = {
    .name = "bandwidth.copy",
    .summary = "the speed of copying one half of the region to the other",
    GV_SWEEP_TEST(GV_KIND_BANDWIDTH, .compose = bandwidth_copy),
};
