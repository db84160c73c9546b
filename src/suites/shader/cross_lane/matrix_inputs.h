/* The operands of the cooperative matrix tests. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_MATRIX_INPUTS_H
#define GV_SUITES_SHADER_CROSS_LANE_MATRIX_INPUTS_H

#include "suites/shader/cross_lane/matrix_reference.h"

/* Fills matrices whose words are all 0, with values for which Vulkan defines the operation. */
void gv_matrix_inputs(const struct gv_matrix_test *test, uint64_t *random,
                      const struct gv_matrix operands[GV_MATRIX_OPERANDS]);

#endif
