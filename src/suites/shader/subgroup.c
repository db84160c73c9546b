/* shader.subgroup.<operation> and shader.per-lane.<operation>, at the driver's own subgroup size.
 */
#include "suites/shader/subgroup_cases.h"

extern const struct gv_shader gv_shader_per_lane_inverse_ballot, gv_shader_per_lane_bit_extract,
    gv_shader_per_lane_bit_count, gv_shader_per_lane_inclusive_bit_count,
    gv_shader_per_lane_exclusive_bit_count, gv_shader_per_lane_find_lsb,
    gv_shader_per_lane_find_msb;

/* What a test computes, and with which shader. */
struct form {
    enum gv_subgroup_op op;
    const struct gv_shader *shader;
    bool masks_differ;
};

/* Each has a shader of its own, so that one which a compiler cannot build costs only its test. */
static const struct form per_lane_forms[] = {
    /* Vulkan defines this one only where all lanes' masks are equal. */
    {GV_SUBGROUP_OP_INVERSE_BALLOT, &gv_shader_per_lane_inverse_ballot, false},
    {GV_SUBGROUP_OP_BIT_EXTRACT, &gv_shader_per_lane_bit_extract, true},
    {GV_SUBGROUP_OP_BIT_COUNT, &gv_shader_per_lane_bit_count, true},
    {GV_SUBGROUP_OP_INCLUSIVE_BIT_COUNT, &gv_shader_per_lane_inclusive_bit_count, true},
    {GV_SUBGROUP_OP_EXCLUSIVE_BIT_COUNT, &gv_shader_per_lane_exclusive_bit_count, true},
    {GV_SUBGROUP_OP_FIND_LSB, &gv_shader_per_lane_find_lsb, true},
    {GV_SUBGROUP_OP_FIND_MSB, &gv_shader_per_lane_find_msb, true},
};

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "shader.subgroup.%s",
              gv_subgroup_op_name((enum gv_subgroup_op)member));
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    return gv_has_feature(device, gv_subgroup_feature((enum gv_subgroup_op)member), reason);
}

static void per_lane_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "shader.per-lane.%s",
              gv_subgroup_op_name(per_lane_forms[member].op));
}

static bool supports_per_lane(const struct gv_capabilities *device, uint32_t member,
                              char reason[GV_REASON_SIZE])
{
    return gv_has_feature(device, gv_subgroup_feature(per_lane_forms[member].op), reason);
}

/* A suite's data is its table of forms, if it has one. */
static struct form form_of(const struct gv_test_context *test)
{
    const struct form *forms = test->suite->data;
    enum gv_subgroup_op op = (enum gv_subgroup_op)test->member;
    return forms ? forms[test->member] : (struct form){op, gv_subgroup_shader(op), false};
}

static uint32_t full_group(const struct gv_capabilities *capabilities)
{
    uint32_t most = GV_MIN(capabilities->max_group_invocations, capabilities->max_group_size[0]);
    return GV_MIN(most, GV_MAX_SUBGROUP_TEST_GROUP);
}

static struct gv_pipeline_spec pipeline_spec(const struct gv_test_context *test,
                                             uint32_t group_size)
{
    return (struct gv_pipeline_spec){.shader = form_of(test).shader,
                                     .layout = &gv_case_layout,
                                     .constants = GV_CONSTANTS(group_size)};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    GV_TRY(gv_precompile(test, pipeline_spec(test, full_group(test->capabilities))));
    return gv_precompile(test, pipeline_spec(test, GV_RAGGED_GROUP));
}

static enum gv_status check_groups_of(struct gv_test_context *test, uint32_t group_size)
{
    struct form form = form_of(test);
    return gv_check_subgroup_op(test, form.op, form.masks_differ, pipeline_spec(test, group_size));
}

static enum gv_status run_test(struct gv_test_context *test)
{
    GV_TRY(check_groups_of(test, full_group(test->capabilities)));
    return check_groups_of(test, GV_RAGGED_GROUP);
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.02 * run->count, 0.05 * run->count);
}

const struct gv_suite gv_suite_shader_subgroup = {
    .name = "shader.subgroup",
    .summary = "votes, ballots, reductions, scans, broadcasts and shuffles",
    GV_CASE_TEST,
    .member_count = GV_SUBGROUP_OP_COUNT,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};

const struct gv_suite gv_suite_shader_per_lane = {
    .name = "shader.per-lane",
    .summary = "ballot functions of a mask that each lane loads for itself",
    GV_CASE_TEST,
    .member_count = GV_COUNT_OF(per_lane_forms),
    .member_name = per_lane_name,
    .is_supported = supports_per_lane,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
    .data = per_lane_forms,
};
