/* shader.cross-lane.<type>.<operation>[.<float control>] and shader.cross-lane.untyped.<operation>:
 * which tests there are, and what each needs. */
#include "base/bits.h"
#include "harness/cases/operation.h"
#include "suites/shader/cross_lane/lane_cases.h"
#include "suites/shader/subgroup_cases.h"

/* A shader may hold only what the device supports, so each set of operations has its own. */
enum set {
    ARITHMETIC,
    CLUSTERED,
    EXCHANGE,
    ROTATE,
    SET_COUNT,
    CONTROLLED = SET_COUNT, /* a column with a float control has one shader for all */
};

static const enum gv_feature features[SET_COUNT + 1][5] = {
    [ARITHMETIC] = {GV_FEATURE_SUBGROUP_ARITHMETIC},
    [CLUSTERED] = {GV_FEATURE_SUBGROUP_CLUSTERED},
    [EXCHANGE] = {GV_FEATURE_SUBGROUP_VOTE, GV_FEATURE_SUBGROUP_BALLOT, GV_FEATURE_SUBGROUP_SHUFFLE,
                  GV_FEATURE_SUBGROUP_SHUFFLE_RELATIVE, GV_FEATURE_SUBGROUP_QUAD},
    [ROTATE] = {GV_FEATURE_SUBGROUP_ROTATE, GV_FEATURE_SUBGROUP_ROTATE_CLUSTERED},
    [CONTROLLED] = {GV_FEATURE_FLOAT_CONTROLS, GV_FEATURE_SUBGROUP_ARITHMETIC,
                    GV_FEATURE_SUBGROUP_VOTE, GV_FEATURE_SUBGROUP_BALLOT, GV_FEATURE_SUBGROUP_QUAD},
};

/* Masks of operations. */
#define OPS(first, end) ((UINT64_C(1) << (end)) - (UINT64_C(1) << (first)))
#define SCANS(ops) ((ops) | (ops) << GV_LANE_INCLUSIVE | (ops) << GV_LANE_EXCLUSIVE)
#define WITH(first, end)                                                                           \
    (SCANS(OPS(first, end)) | OPS(first, end) << GV_LANE_CLUSTERED |                               \
     OPS(GV_LANE_ALL_EQUAL, GV_LANE_OP_COUNT))
#define BOOL_OPS WITH(GV_COMBINE_AND, GV_COMBINATION_COUNT)
#define INTEGER_OPS WITH(GV_COMBINE_ADD, GV_COMBINATION_COUNT)
#define FLOAT_OPS WITH(GV_COMBINE_ADD, GV_COMBINE_AND)
#define FLUSHING_OPS SCANS(OPS(GV_COMBINE_MIN, GV_COMBINE_AND))
#define PRESERVING_OPS                                                                             \
    (FLUSHING_OPS | OPS(GV_LANE_ALL_EQUAL, GV_LANE_SHUFFLE) |                                      \
     UINT64_C(1) << GV_LANE_SWAP_HORIZONTAL)

/* The type, with the components of its vector as in sources.cmake. */
#define TYPES(X)                                                                                   \
    X(bool, GV_BOOL, 3, BOOL_OPS)                                                                  \
    X(i8, GV_I8, 4, INTEGER_OPS)                                                                   \
    X(u8, GV_U8, 3, INTEGER_OPS)                                                                   \
    X(i16, GV_I16, 2, INTEGER_OPS)                                                                 \
    X(u16, GV_U16, 3, INTEGER_OPS)                                                                 \
    X(i32, GV_I32, 2, INTEGER_OPS)                                                                 \
    X(u32, GV_U32, 3, INTEGER_OPS)                                                                 \
    X(i64, GV_I64, 2, INTEGER_OPS)                                                                 \
    X(u64, GV_U64, 2, INTEGER_OPS)                                                                 \
    X(f16, GV_F16, 4, FLOAT_OPS)                                                                   \
    X(f32, GV_F32, 4, FLOAT_OPS)                                                                   \
    X(f64, GV_F64, 2, FLOAT_OPS)

#define CONTROLS(X, name, type)                                                                    \
    X(name, type, specials, GV_PRESERVE_SPECIALS, "SignedZeroInfNanPreserve", PRESERVING_OPS)      \
    X(name, type, denormals, GV_PRESERVE_DENORMALS, "DenormPreserve", PRESERVING_OPS)              \
    X(name, type, flushed, GV_FLUSH_DENORMALS, "DenormFlushToZero", FLUSHING_OPS)
#define CONTROLLED_TYPES(X)                                                                        \
    CONTROLS(X, f16, GV_F16) CONTROLS(X, f32, GV_F32) CONTROLS(X, f64, GV_F64)

#define DECLARE(name, ...)                                                                         \
    extern const struct gv_shader gv_shader_lanes_##name##_arithmetic,                             \
        gv_shader_lanes_##name##_clustered, gv_shader_lanes_##name##_exchange,                     \
        gv_shader_lanes_##name##_rotate;
#define DECLARE_CONTROLLED(name, type, mark, ...)                                                  \
    extern const struct gv_shader gv_shader_lanes_##name##_##mark;
TYPES(DECLARE)
CONTROLLED_TYPES(DECLARE_CONTROLLED)

#define NAN_COLUMN(name, type_)                                                                    \
    {.test = {.type = (type_), .components = 2, .control = GV_PRESERVE_SPECIALS, .has_nan = true}, \
     .ops = FLUSHING_OPS | UINT64_C(1) << GV_LANE_ALL_EQUAL,                                       \
     .mark = ".nan",                                                                               \
     .mode = "SignedZeroInfNanPreserve",                                                           \
     .shaders = {&gv_shader_lanes_##name##_specials}},
#define COLUMN(name, type_, components_, ops_)                                                     \
    {.test = {.type = (type_), .components = (components_)},                                       \
     .ops = (ops_),                                                                                \
     .mark = "",                                                                                   \
     .shaders = {&gv_shader_lanes_##name##_arithmetic, &gv_shader_lanes_##name##_clustered,        \
                 &gv_shader_lanes_##name##_exchange, &gv_shader_lanes_##name##_rotate}},
#define CONTROLLED_COLUMN(name, type_, mark_, control_, mode_, ops_)                               \
    {.test = {.type = (type_), .components = 2, .control = (control_)},                            \
     .ops = (ops_),                                                                                \
     .mark = "." #mark_,                                                                           \
     .mode = (mode_),                                                                              \
     .shaders = {&gv_shader_lanes_##name##_##mark_}},

static const struct column {
    struct gv_lane_test test; /* but for its operation */
    uint64_t ops;
    const char *mark;
    const char *mode; /* of its float control, as SPIR-V spells it */
    const struct gv_shader *shaders[SET_COUNT];
} columns[] = {
    /* clang-format off */
    TYPES(COLUMN)
    CONTROLLED_TYPES(CONTROLLED_COLUMN)
    NAN_COLUMN(f16, GV_F16) NAN_COLUMN(f32, GV_F32) NAN_COLUMN(f64, GV_F64)
    /* clang-format on */
    {.test = {.type = GV_BOOL, .components = 3, .has_uniform = true},
     .ops = SCANS(OPS(GV_COMBINE_AND, GV_COMBINATION_COUNT)),
     .mark = ".uniform",
     .shaders = {[ARITHMETIC] = &gv_shader_lanes_bool_arithmetic}},
    {.test = {.type = GV_U32, .components = 3, .has_uniform = true},
     .ops = OPS(GV_LANE_CLUSTERED, GV_LANE_ALL_EQUAL),
     .mark = ".uniform",
     .shaders = {[CLUSTERED] = &gv_shader_lanes_u32_clustered}},
};

enum {
    MOVES = GV_LANE_OP_COUNT - GV_LANE_ALL_EQUAL,
    /* Of bool, the integers, the floats, the floats with each mark, and the last two columns. */
    TYPED_TESTS =
        (4 * 3 + MOVES) + 8 * (4 * 7 + MOVES) + 3 * (4 * 4 + MOVES) + 3 * (9 + 9 + 6 + 7) + 9 + 7,
    /* These follow. They are the first of shader.subgroup.*, but for all-equal. */
    UNTYPED_TESTS = GV_SUBGROUP_OP_BROADCAST - 1,
    MAX_PIPELINES = 2 * GV_MAX_SUBGROUP_SIZES,
};

static enum gv_subgroup_op untyped_op(uint32_t number)
{
    number -= TYPED_TESTS;
    return (enum gv_subgroup_op)(number + (number >= GV_SUBGROUP_OP_ALL_EQUAL));
}

struct member {
    const struct column *column;
    struct gv_lane_test test;
    enum set set;
    const struct gv_shader *shader;
};

static enum set set_of(enum gv_lane_op op)
{
    if (gv_lane_op_combines(op)) {
        return op < GV_LANE_CLUSTERED ? ARITHMETIC : CLUSTERED;
    }
    return op < GV_LANE_ROTATE ? EXCHANGE : ROTATE;
}

static struct member member_of(uint32_t number)
{
    const struct column *column = columns;
    while (number >= gv_count_bits(column->ops)) {
        number -= gv_count_bits(column++->ops);
    }
    uint64_t ops = column->ops;
    for (; number > 0; number--) {
        ops &= ops - 1;
    }
    struct member member = {column, column->test, CONTROLLED, column->shaders[0]};
    member.test.op = (enum gv_lane_op)gv_lowest_bit(ops);
    if (!column->test.control) {
        member.set = set_of(member.test.op);
        member.shader = column->shaders[member.set];
    }
    /* Real compilers fail on these two with a uniform operand, so that has tests of its own. */
    bool is_apart =
        member.set == CLUSTERED || (member.set == ARITHMETIC && member.test.type == GV_BOOL);
    member.test.has_uniform |= !is_apart;
    return member;
}

static void member_name(uint32_t number, char name[GV_NAME_SIZE])
{
    if (number >= TYPED_TESTS) {
        gv_format(name, GV_NAME_SIZE, "shader.cross-lane.untyped.%s",
                  gv_subgroup_op_name(untyped_op(number)));
        return;
    }
    struct member member = member_of(number);
    gv_format(name, GV_NAME_SIZE, "shader.cross-lane.%s.%s%s",
              gv_number_formats[member.test.type].name, gv_lane_op_name(member.test.op),
              member.column->mark);
}

static bool is_supported(const struct gv_capabilities *device, uint32_t number,
                         char reason[GV_REASON_SIZE])
{
    if (number >= TYPED_TESTS) {
        return gv_has_feature(device, gv_subgroup_feature(untyped_op(number)), reason);
    }
    struct member member = member_of(number);
    enum gv_number_type type = member.test.type;
    bool is_extended = type != GV_BOOL && type != GV_F64 && gv_bits_of(type) != 32;
    bool has_all =
        gv_has_type(device, type, reason) &&
        (!is_extended || gv_has_feature(device, GV_FEATURE_SUBGROUP_EXTENDED_TYPES, reason));
    for (size_t i = 0; has_all && i < GV_COUNT_OF(features[0]); i++) {
        has_all = gv_has_feature(device, features[member.set][i], reason);
    }
    if (has_all && member.test.control && !(device->float_controls[type] & member.test.control)) {
        gv_format(reason, GV_REASON_SIZE, "the device lacks shader%sFloat%u", member.column->mode,
                  (unsigned)gv_bits_of(type));
        return false;
    }
    return has_all;
}

/* Only the ids have work groups that leave a subgroup partly filled as well: other operations meet
 * inactive lanes in their divergent branch. */
static uint32_t untyped_pipelines(enum gv_subgroup_op op, const struct gv_subgroup_size *size,
                                  struct gv_pipeline_spec *pipelines)
{
    pipelines[0] = size->pipeline;
    pipelines[0].shader = gv_subgroup_shader(op);
    pipelines[0].constants =
        (struct gv_constants)GV_CONSTANTS(GV_MIN(size->max_group_size, GV_MAX_LANES));
    if (gv_subgroup_feature(op) != GV_FEATURE_SUBGROUP_BASIC ||
        size->max_group_size < GV_RAGGED_GROUP) {
        return 1;
    }
    pipelines[1] = pipelines[0];
    pipelines[1].full_subgroups = false;
    pipelines[1].constants.values[0] = GV_RAGGED_GROUP;
    return 2;
}

static uint32_t pipelines_of(const struct gv_test_context *context,
                             struct gv_pipeline_spec pipelines[MAX_PIPELINES])
{
    struct gv_subgroup_size sizes[GV_MAX_SUBGROUP_SIZES];
    uint32_t size_count = gv_subgroup_sizes(context->capabilities, sizes);
    uint32_t count = 0;
    for (uint32_t i = 0; i < size_count; i++) {
        if (context->member < TYPED_TESTS) {
            struct member member = member_of(context->member);
            pipelines[count++] = gv_lane_pipeline(&member.test, member.shader, &sizes[i]);
        } else {
            count += untyped_pipelines(untyped_op(context->member), &sizes[i], &pipelines[count]);
        }
    }
    return count;
}

static enum gv_status prepare(struct gv_test_context *context)
{
    struct gv_pipeline_spec pipelines[MAX_PIPELINES];
    uint32_t count = pipelines_of(context, pipelines);
    for (uint32_t i = 0; i < count; i++) {
        GV_TRY(gv_precompile(context, pipelines[i]));
    }
    return GV_OK;
}

static enum gv_status run_pipeline(struct gv_test_context *context,
                                   struct gv_pipeline_spec pipeline)
{
    if (context->member >= TYPED_TESTS) {
        return gv_check_subgroup_op(context, untyped_op(context->member), false, pipeline);
    }
    struct member member = member_of(context->member);
    return gv_check_lanes(context, &member.test, pipeline);
}

static enum gv_status run_test(struct gv_test_context *context)
{
    struct gv_pipeline_spec pipelines[MAX_PIPELINES];
    uint32_t count = pipelines_of(context, pipelines);
    for (uint32_t i = 0; i < count; i++) {
        GV_TRY(run_pipeline(context, pipelines[i]));
    }
    return GV_OK;
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    struct gv_subgroup_size sizes[GV_MAX_SUBGROUP_SIZES];
    double runs = (double)run->count * gv_subgroup_sizes(gv_gpu_capabilities(run->gpu), sizes);
    return gv_estimate_cases(run, 0.005 * runs, 0.01 * runs);
}

const struct gv_suite gv_suite_shader_cross_lane = {
    .name = "shader.cross-lane",
    .summary = "subgroup operations on every type, at every subgroup size",
    GV_CASE_TEST,
    .member_count = TYPED_TESTS + UNTYPED_TESTS,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
