/* Tests that copy data between the halves of the region. */
#include "base/random.h"
#include "suites/memory/scripted.h"

enum {
    BANDWIDTH_COPIES = 20,
    MOVE_HOPS = 9,
    LINE_VECTORS = 8,
};

/* Data that began in the first half: what was at x now lies at start + (x + shift) mod half. */
struct placement {
    uint64_t start;
    uint64_t shift;
};

static struct gv_pattern add_fill(struct gv_script *script, struct gv_script_input *input)
{
    /* Over both halves, so that a copy that does not arrive leaves other data in its place. */
    struct gv_pattern pattern = gv_pattern_keyed(GV_PATTERN_ADDRESS, &input->random);
    gv_script_add(script, (struct gv_sweep){.action = GV_ACTION_WRITE, .pattern = pattern});
    return pattern;
}

static void add_copy(struct gv_script *script, struct placement from, struct placement to,
                     uint32_t rotation)
{
    uint64_t half = script->region_bytes / 2;
    uint64_t wrapped = (to.shift + half - from.shift) % half;
    struct gv_sweep copy = {.action = GV_ACTION_COPY, .rotation = rotation, .timed = true};
    copy.source = from.start + half - wrapped;
    copy.offset = to.start;
    copy.bytes = wrapped;
    gv_script_add_part(script, copy, false);
    copy.source = from.start;
    copy.offset = to.start + wrapped;
    copy.bytes = half - wrapped;
    gv_script_add_part(script, copy, true);
}

static void add_verify(struct gv_script *script, struct gv_pattern pattern, struct placement place,
                       bool continues)
{
    uint64_t half = script->region_bytes / 2;
    struct gv_sweep verify = {.action = GV_ACTION_VERIFY, .pattern = pattern};
    verify.offset = place.start;
    verify.bytes = place.shift;
    verify.pattern.origin = half - place.shift - verify.offset;
    gv_script_add_part(script, verify, continues);
    verify.offset = place.start + place.shift;
    verify.bytes = half - place.shift;
    verify.pattern.origin = 0 - verify.offset;
    gv_script_add_part(script, verify, true);
}

static void bandwidth_copy(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_pattern pattern = add_fill(script, input);
    struct placement from = {0};
    struct placement to = {.start = script->region_bytes / 2};
    for (int i = 0; i < BANDWIDTH_COPIES; i++) {
        add_copy(script, from, to, 0);
    }
    add_verify(script, pattern, from, false);
    add_verify(script, pattern, to, true);
}

static void block_move(struct gv_script *script, struct gv_script_input *input)
{
    struct gv_pattern pattern = add_fill(script, input);
    uint64_t half = script->region_bytes / 2;
    uint64_t spans = half / GV_SPAN_BYTES;
    struct placement from = {0};
    struct placement to = {0};
    uint32_t rotation = 0;
    for (int hop = 0; hop < MOVE_HOPS; hop++) {
        /* A quarter to three quarters: no hop begins with what the last left in the cache. */
        uint64_t step = spans / 4 + gv_random64(&input->random) % (spans / 2 + 1);
        from = to;
        to = (struct placement){half - from.start, (from.shift + step * GV_SPAN_BYTES) % half};
        /* Each hop back undoes the rotation of the hop out. The last has none, so that both
         * halves can be verified. */
        if (hop % 2 == 1) {
            rotation = (GV_SPAN_VECTORS - rotation) % GV_SPAN_VECTORS;
        } else if (hop + 1 < MOVE_HOPS) {
            rotation = gv_random32(&input->random) * LINE_VECTORS % GV_SPAN_VECTORS;
        } else {
            rotation = 0;
        }
        add_copy(script, from, to, rotation);
    }
    add_verify(script, pattern, from, false);
    add_verify(script, pattern, to, true);
}

GV_SCRIPTED_SUITE(gv_suite_bandwidth_copy, "bandwidth.copy", GV_KIND_BANDWIDTH, bandwidth_copy,
                  "the speed of copying one half of the region to the other");
GV_SCRIPTED_SUITE(gv_suite_memory_block_move, "memory.block-move", GV_KIND_BANDWIDTH, block_move,
                  "a chain of copies at shifting offsets: errors under mixed reads and writes");
