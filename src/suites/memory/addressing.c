/* Tests in which every word differs, for faults of addressing and between cells. */
#include "base/random.h"
#include "harness/sweep/sweep_test.h"

/* The device must finish one block of a march before it starts the next, and idles meanwhile. */
enum {
    MARCH_BLOCKS = 8
};

static void address(struct gv_script *script, struct gv_script_input *input)
{
    gv_script_add_both_ways(script, gv_pattern_keyed(GV_PATTERN_ADDRESS, &input->random));
}

static void add_march_element(struct gv_script *script, struct gv_pattern pattern,
                              enum gv_order order)
{
    for (uint32_t i = 0; i < MARCH_BLOCKS; i++) {
        struct gv_sweep sweep = {.action = GV_ACTION_INVERT, .pattern = pattern, .order = order};
        uint32_t block = order == GV_ORDER_ASCENDING ? i : MARCH_BLOCKS - 1 - i;
        gv_script_slice(script, &sweep, block, MARCH_BLOCKS);
        gv_script_add_part(script, sweep, i > 0);
    }
}

/* March C-, with "0" a pattern that no driver can compress, and "1" its complement. */
static void march(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_pattern zero = gv_pattern_keyed(GV_PATTERN_ADDRESS, &input->random);
    struct gv_pattern one = gv_pattern_inverse(zero);
    struct gv_sweep verify = {.action = GV_ACTION_VERIFY, .pattern = zero};
    gv_script_add(script, (struct gv_sweep){.action = GV_ACTION_WRITE, .pattern = zero});
    add_march_element(script, zero, GV_ORDER_ASCENDING);
    add_march_element(script, one, GV_ORDER_ASCENDING);

    /* The march turns round here, and would find the end of the region still in the cache. */
    gv_script_slice(script, &verify, 0, 2);
    gv_script_add_part(script, verify, false);

    add_march_element(script, zero, GV_ORDER_DESCENDING);
    add_march_element(script, one, GV_ORDER_DESCENDING);
    verify.order = GV_ORDER_DESCENDING;
    gv_script_add(script, verify);
}

static void scatter(struct gv_script *script, struct gv_script_input *input)
{
    static const enum gv_sweep_action actions[] = {GV_ACTION_WRITE, GV_ACTION_INVERT,
                                                   GV_ACTION_INVERT, GV_ACTION_VERIFY};
    /* Spans keep their order, so that none is read soon after it was written. */
    struct gv_sweep sweep = {.order = GV_ORDER_SCATTERED, .span_key = gv_random32(&input->random)};
    sweep.pattern = gv_pattern_keyed(GV_PATTERN_ADDRESS, &input->random);
    for (size_t i = 0; i < GV_COUNT_OF(actions); i++) {
        sweep.action = actions[i];
        sweep.line_key = gv_random32(&input->random);
        gv_script_add(script, sweep);
        sweep.pattern.inverted ^= sweep.action == GV_ACTION_INVERT;
    }
}

const struct gv_suite gv_suite_memory_address = {
    .name = "memory.address",
    .summary = "data that names its own address: address lines, and memory that is not there",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = address),
};

const struct gv_suite gv_suite_memory_march = {
    .name = "memory.march",
    .summary = "March C-: cells that disturb each other, or cannot change",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = march),
};

const struct gv_suite gv_suite_memory_scatter = {
    .name = "memory.scatter",
    .summary = "cache lines in random order: faults of row switching and the address bus",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = scatter),
};
