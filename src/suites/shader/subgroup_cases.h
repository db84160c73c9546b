/* Runs one of the operations of subgroup.comp. */
#ifndef GV_SUITES_SHADER_SUBGROUP_CASES_H
#define GV_SUITES_SHADER_SUBGROUP_CASES_H

#include "harness/cases/case_runner.h"
#include "suites/shader/subgroup_reference.h"

enum {
    /* Sizes of work groups. The second, a prime, leaves a subgroup partly filled. */
    GV_MAX_SUBGROUP_TEST_GROUP = 256,
    GV_RAGGED_GROUP = 83,
};

/* What the operation needs, and the shader that holds it. */
enum gv_feature gv_subgroup_feature(enum gv_subgroup_op op);
const struct gv_shader *gv_subgroup_shader(enum gv_subgroup_op op);

/* The pipeline's one constant is the size of its work groups. */
enum gv_status gv_check_subgroup_op(struct gv_test_context *test, enum gv_subgroup_op op,
                                    bool masks_differ, struct gv_pipeline_spec pipeline);

#endif
