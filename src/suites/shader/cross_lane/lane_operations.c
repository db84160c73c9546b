#include "suites/shader/cross_lane/lane_operations.h"

#include "base/bits.h"
#include "base/macros.h"

#include <assert.h>

enum {
    QUAD = 4,
    /* Its leading n bits are a lane in the upper half of a subgroup of 2^n. */
    LANE_PATTERN = 90,
    PATTERN_BITS = 7,
};

const char *gv_lane_op_name(enum gv_lane_op op)
{
#define SEVEN(scan)                                                                                \
    scan "-add", scan "-mul", scan "-min", scan "-max", scan "-and", scan "-or", scan "-xor"
    /* clang-format off */
    static const char *const names[] = {
        SEVEN("reduce"), SEVEN("inclusive"), SEVEN("exclusive"), SEVEN("clustered"),
        "all-equal", "broadcast-first", "shuffle", "broadcast",
        "shuffle-xor", "shuffle-up", "shuffle-down", "quad-broadcast",
        "quad-swap-horizontal", "quad-swap-vertical", "quad-swap-diagonal",
        "rotate", "clustered-rotate",
    };
    /* clang-format on */
    static_assert(GV_COUNT_OF(names) == GV_LANE_OP_COUNT, "a name for each operation");
    return names[op];
}

uint32_t gv_lane_choices(enum gv_lane_op op, uint32_t size)
{
    return op == GV_LANE_QUAD_BROADCAST ? QUAD : gv_lowest_bit(size) + 1;
}

struct gv_lane_argument gv_lane_argument(enum gv_lane_op op, enum gv_lane_operand operand,
                                         uint32_t choice, uint32_t delta)
{
    bool is_chosen = operand == GV_OPERAND_DIVERGENT;
    uint32_t n = is_chosen ? choice : 2;
    uint32_t lane = (uint32_t)LANE_PATTERN >> (PATTERN_BITS - n);
    switch (gv_lane_op_combines(op) ? gv_scan_of(op) : op) {
    case GV_LANE_CLUSTERED:
        return (struct gv_lane_argument){.cluster = 1U << n};
    case GV_LANE_CLUSTERED_ROTATE:
        return (struct gv_lane_argument){delta, 1U << n};
    case GV_LANE_BROADCAST:
        return (struct gv_lane_argument){.amount = lane};
    case GV_LANE_QUAD_BROADCAST:
        return (struct gv_lane_argument){n, QUAD};
    case GV_LANE_SHUFFLE_XOR:
    case GV_LANE_SHUFFLE_UP:
    case GV_LANE_SHUFFLE_DOWN:
        return (struct gv_lane_argument){.amount = is_chosen ? (1U << n) / 2 : delta};
    case GV_LANE_ROTATE:
        return (struct gv_lane_argument){.amount = is_chosen ? lane : delta};
    default:
        return (struct gv_lane_argument){0};
    }
}
