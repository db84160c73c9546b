/* Runs one operation on cooperative matrices of one shape, at one subgroup size. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_MATRIX_CASES_H
#define GV_SUITES_SHADER_CROSS_LANE_MATRIX_CASES_H

#include "harness/cases/case_runner.h"
#include "suites/shader/cross_lane/matrix_reference.h"
#include "suites/shader/cross_lane/subgroup_sizes.h"

struct gv_matrix_run {
    struct gv_matrix_test test;
    uint32_t subgroup_size;
    uint32_t lines; /* the planes of a slot */
    struct gv_case_kernel kernel;
};

/* For a build of matrix.comp. False if the shape is too large for the test on this device. */
bool gv_plan_matrix_run(const struct gv_capabilities *device, const struct gv_matrix_test *test,
                        const struct gv_shader *shader, const struct gv_subgroup_size *size,
                        struct gv_matrix_run *run);

enum gv_status gv_check_matrices(struct gv_test_context *context, const struct gv_matrix_run *run);

#endif
