/* The operands of the subgroup tests. */
#ifndef GV_SUITES_SHADER_SUBGROUP_INPUTS_H
#define GV_SUITES_SHADER_SUBGROUP_INPUTS_H

#include "suites/shader/subgroup_reference.h"

#include <stddef.h>

/* Fills the inputs of the `count` invocations of work group number `group`. They share one mask,
 * unless `masks_differ`. */
void gv_subgroup_inputs(uint64_t seed, uint32_t group, bool masks_differ,
                        struct gv_lane_inputs *invocations, uint32_t count);

/* Appends the inputs that the operation reads for an active lane, as far as there is room. */
void gv_subgroup_describe_inputs(enum gv_subgroup_op op, const struct gv_subgroup *subgroup,
                                 uint32_t lane, char *text, size_t size);

#endif
