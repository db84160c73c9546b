/* What an operation must give each lane of one subgroup. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_LANE_REFERENCE_H
#define GV_SUITES_SHADER_CROSS_LANE_LANE_REFERENCE_H

#include "suites/shader/cross_lane/bounds.h"
#include "suites/shader/cross_lane/lane_operations.h"
#include "suites/shader/subgroup_reference.h"

/* One operand in all lanes. Of a lane that is not active, nothing else is read. */
struct gv_lanes {
    uint32_t size;
    uint32_t components;
    struct gv_lane_argument argument;
    bool is_active[GV_MAX_LANES];
    uint32_t sources[GV_MAX_LANES];   /* of a shuffle */
    uint64_t values[4][GV_MAX_LANES]; /* by component, and widened by gv_widen() */
};

/* Lanes `first` to `end` - 1. */
struct gv_lane_range {
    uint32_t first;
    uint32_t end;
};

/* The lanes on which an active lane's result depends, if they are active. */
struct gv_lane_range gv_lanes_read(enum gv_lane_op op, const struct gv_lanes *lanes, uint32_t lane);

/* Fills the active lanes' bounds. The result of all-equal is the type's 0 or 1. */
void gv_lane_reference(const struct gv_lane_test *test, const struct gv_lanes *lanes,
                       uint32_t component, struct gv_bounds bounds[GV_MAX_LANES]);

#endif
