/* The subgroup operations that take a value of any type, and their further operands. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_LANE_OPERATIONS_H
#define GV_SUITES_SHADER_CROSS_LANE_LANE_OPERATIONS_H

#include "base/number_type.h"

enum gv_combination {
    GV_COMBINE_ADD,
    GV_COMBINE_MUL,
    GV_COMBINE_MIN,
    GV_COMBINE_MAX,
    GV_COMBINE_AND,
    GV_COMBINE_OR,
    GV_COMBINE_XOR,
    GV_COMBINATION_COUNT,
};

/* As in lanes.comp. Each of the first four is followed by the rest of the combinations. */
enum gv_lane_op {
    GV_LANE_REDUCE = 0,
    GV_LANE_INCLUSIVE = 7,
    GV_LANE_EXCLUSIVE = 14,
    GV_LANE_CLUSTERED = 21,
    GV_LANE_ALL_EQUAL = 28,
    GV_LANE_BROADCAST_FIRST,
    GV_LANE_SHUFFLE,
    GV_LANE_BROADCAST,
    GV_LANE_SHUFFLE_XOR,
    GV_LANE_SHUFFLE_UP,
    GV_LANE_SHUFFLE_DOWN,
    GV_LANE_QUAD_BROADCAST,
    GV_LANE_SWAP_HORIZONTAL,
    GV_LANE_SWAP_VERTICAL,
    GV_LANE_SWAP_DIAGONAL,
    GV_LANE_ROTATE,
    GV_LANE_CLUSTERED_ROTATE,
    GV_LANE_OP_COUNT,
};

/* A test applies its operation to three operands, for which compilers have different code. */
enum gv_lane_operand {
    GV_OPERAND_UNIFORM,   /* a scalar that all lanes are seen to share, in a divergent branch */
    GV_OPERAND_DIVERGENT, /* each lane's own scalar, in that branch */
    GV_OPERAND_VECTOR,    /* each lane's own vector, with all lanes active */
    GV_LANE_OPERAND_COUNT,
};

struct gv_lane_test {
    enum gv_number_type type;
    uint32_t components; /* of its vector */
    enum gv_lane_op op;
    unsigned control; /* one enum gv_float_control, or 0 */
    bool has_uniform; /* else that operand is left out */
    bool has_nan;     /* among the values that it compares */
};

static inline bool gv_lane_op_combines(enum gv_lane_op op)
{
    return op < GV_LANE_ALL_EQUAL;
}

/* These two are for an operation that combines. */
static inline enum gv_combination gv_combination_of(enum gv_lane_op op)
{
    return (enum gv_combination)((unsigned)op % GV_COMBINATION_COUNT);
}

static inline enum gv_lane_op gv_scan_of(enum gv_lane_op op)
{
    return (enum gv_lane_op)((unsigned)op - gv_combination_of(op));
}

const char *gv_lane_op_name(enum gv_lane_op op);

/* How many constants the shader has for the divergent scalar, in subgroups of `size`. */
uint32_t gv_lane_choices(enum gv_lane_op op, uint32_t size);

/* What else an operation is given. */
struct gv_lane_argument {
    uint32_t amount;  /* a lane, a mask or a distance */
    uint32_t cluster; /* its size, or 0 for the whole subgroup */
};

/* From a work group's choice among the constants, and its variable amount. */
struct gv_lane_argument gv_lane_argument(enum gv_lane_op op, enum gv_lane_operand operand,
                                         uint32_t choice, uint32_t delta);

#endif
