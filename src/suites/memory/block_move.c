/* memory.block-move: data hops between the halves of the region, shifted each time. */
#include "base/random.h"
#include "harness/sweep/copies.h"
#include "harness/sweep/sweep_test.h"

enum {
    MOVE_HOPS = 9,
    LINE_VECTORS = 8,
};

static void block_move(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_pattern pattern = gv_script_add_fill(script, &input->random);
    uint64_t half = script->region_bytes / 2;
    uint64_t spans = half / GV_SPAN_BYTES;
    struct gv_placement from = {0};
    struct gv_placement to = {0};
    uint32_t rotation = 0;
    /* What the later hops overwrite has been copied on, with any error in it. */
    if (input->parameters->checks_before_writes) {
        gv_script_check_fill(script, pattern);
    }
    for (int hop = 0; hop < MOVE_HOPS; hop++) {
        /* A quarter to three quarters: no hop begins with what the last left in the cache. */
        uint64_t step = spans / 4 + gv_random64(&input->random) % (spans / 2 + 1);
        from = to;
        to = (struct gv_placement){half - from.start, (from.shift + step * GV_SPAN_BYTES) % half};
        /* Each hop back undoes the rotation of the hop out. The last has none, so that both
         * halves can be verified. */
        if (hop % 2 == 1) {
            rotation = (GV_SPAN_VECTORS - rotation) % GV_SPAN_VECTORS;
        } else if (hop + 1 < MOVE_HOPS) {
            rotation = gv_random32(&input->random) * LINE_VECTORS % GV_SPAN_VECTORS;
        } else {
            rotation = 0;
        }
        gv_script_add_copy(script, from, to, rotation);
    }
    gv_script_verify_copy(script, pattern, from, to);
}

const struct gv_suite gv_suite_memory_block_move = {
    .name = "memory.block-move",
    .summary = "a chain of copies at shifting offsets: errors under mixed reads and writes",
    GV_SWEEP_TEST(GV_KIND_BANDWIDTH, .compose = block_move),
};
