/* The operands of the subgroup tests by type. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_LANE_INPUTS_H
#define GV_SUITES_SHADER_CROSS_LANE_LANE_INPUTS_H

#include "suites/shader/cross_lane/lane_reference.h"

/* Fills one component of an operand for `count` invocations, which will be in subgroups of `size`.
 * `style`, any number, chooses the kind of data. A narrow value has junk above it. */
void gv_lane_values(const struct gv_lane_test *test, uint32_t size, uint32_t style,
                    uint64_t *random, uint64_t *values, uint32_t count);

/* Appends to the error's inputs what an active lane reads, as far as there is room. */
void gv_describe_lanes(const struct gv_lane_test *test, const struct gv_lanes *lanes,
                       enum gv_lane_operand operand, uint32_t component, uint32_t lane,
                       struct gv_case_error *error);

#endif
