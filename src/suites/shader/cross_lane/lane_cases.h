/* Runs one subgroup operation on one type, at one subgroup size. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_LANE_CASES_H
#define GV_SUITES_SHADER_CROSS_LANE_LANE_CASES_H

#include "harness/cases/case_runner.h"
#include "suites/shader/cross_lane/lane_operations.h"
#include "suites/shader/cross_lane/subgroup_sizes.h"

/* For a build of lanes.comp. */
struct gv_pipeline_spec gv_lane_pipeline(const struct gv_lane_test *test,
                                         const struct gv_shader *shader,
                                         const struct gv_subgroup_size *size);

enum gv_status gv_check_lanes(struct gv_test_context *context, const struct gv_lane_test *test,
                              struct gv_pipeline_spec pipeline);

#endif
