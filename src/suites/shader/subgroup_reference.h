/* What each subgroup operation must give a lane, from what all lanes of its subgroup were given. */
#ifndef GV_SUITES_SHADER_SUBGROUP_REFERENCE_H
#define GV_SUITES_SHADER_SUBGROUP_REFERENCE_H

#include <stdbool.h>
#include <stdint.h>

/* In the order of shaders/shader/subgroup.comp, where those that need one feature are together. */
enum gv_subgroup_op {
    GV_SUBGROUP_OP_IDS,
    GV_SUBGROUP_OP_SUBGROUP_COUNT,
    GV_SUBGROUP_OP_ELECT,
    GV_SUBGROUP_OP_ALL,
    GV_SUBGROUP_OP_ANY,
    GV_SUBGROUP_OP_ALL_EQUAL,
    GV_SUBGROUP_OP_BALLOT,
    GV_SUBGROUP_OP_INVERSE_BALLOT,
    GV_SUBGROUP_OP_BIT_EXTRACT,
    GV_SUBGROUP_OP_BIT_COUNT,
    GV_SUBGROUP_OP_INCLUSIVE_BIT_COUNT,
    GV_SUBGROUP_OP_EXCLUSIVE_BIT_COUNT,
    GV_SUBGROUP_OP_FIND_LSB,
    GV_SUBGROUP_OP_FIND_MSB,
    GV_SUBGROUP_OP_MASK_EQ,
    GV_SUBGROUP_OP_MASK_GE,
    GV_SUBGROUP_OP_MASK_GT,
    GV_SUBGROUP_OP_MASK_LE,
    GV_SUBGROUP_OP_MASK_LT,
    GV_SUBGROUP_OP_BROADCAST,
    GV_SUBGROUP_OP_BROADCAST_FIRST,
    /* Each of these three is the first of seven: add, mul, min, max, and, or, xor. */
    GV_SUBGROUP_OP_REDUCE,
    GV_SUBGROUP_OP_INCLUSIVE = GV_SUBGROUP_OP_REDUCE + 7,
    GV_SUBGROUP_OP_EXCLUSIVE = GV_SUBGROUP_OP_INCLUSIVE + 7,
    GV_SUBGROUP_OP_SHUFFLE = GV_SUBGROUP_OP_EXCLUSIVE + 7,
    GV_SUBGROUP_OP_SHUFFLE_XOR,
    GV_SUBGROUP_OP_SHUFFLE_UP,
    GV_SUBGROUP_OP_SHUFFLE_DOWN,
    GV_SUBGROUP_OP_COUNT,
};

enum {
    GV_MAX_LANES = 128,
    GV_LANE_RESULTS = 4,
};

/* What the host gives an invocation. */
struct gv_lane_inputs {
    uint32_t active; /* 1 if it takes the branch that holds the operation, else 0 */
    uint32_t flag;   /* 1 or 0 */
    uint32_t value;
    uint32_t real;   /* a float that can be summed and multiplied exactly, in any order */
    uint32_t source; /* a lane id, once it is masked to the subgroup's size */
    uint32_t delta;  /* likewise, and the same throughout a work group */
    uint32_t mask[4];
};

struct gv_subgroup {
    uint32_t size;
    const struct gv_lane_inputs *lanes[GV_MAX_LANES]; /* NULL where missing or not active */
};

struct gv_lane_result {
    uint32_t words[GV_LANE_RESULTS];
    uint32_t defined[GV_LANE_RESULTS]; /* the bits of each word that Vulkan defines */
};

const char *gv_subgroup_op_name(enum gv_subgroup_op op);

/* For an active lane. Nothing is defined for the first two, which only read built-in values. */
struct gv_lane_result gv_subgroup_reference(enum gv_subgroup_op op,
                                            const struct gv_subgroup *subgroup, uint32_t lane);

#endif
