/* shader.atomic.<type>.<operation>.<buffer|shared>. Each test runs every pattern of atomic_cases.h
 * that its operation has. */
#include "base/random.h"
#include "harness/cases/operation.h"
#include "suites/shader/memory/atomic_cases.h"

enum place {
    BUFFER,
    SHARED,
    PLACE_COUNT,
};

#define DECLARE(name)                                                                              \
    extern const struct gv_shader gv_shader_atomic_##name##_buffer, gv_shader_atomic_##name##_shared
#define DECLARE_FLOAT(type)                                                                        \
    DECLARE(type);                                                                                 \
    DECLARE(type##_add);                                                                           \
    DECLARE(type##_min_max)

DECLARE(i32);
DECLARE(u32);
DECLARE(i64);
DECLARE(u64);
DECLARE_FLOAT(f16);
DECLARE_FLOAT(f32);
DECLARE_FLOAT(f64);

/* The operations of one type that need the same feature, and so share a shader. */
struct operation_set {
    enum gv_number_type type;
    enum gv_atomic_op first;
    uint32_t count;
    const struct gv_shader *shaders[PLACE_COUNT];
    enum gv_feature features[PLACE_COUNT];
};

/* clang-format off */
#define SHADERS(name) {&gv_shader_atomic_##name##_buffer, &gv_shader_atomic_##name##_shared}
#define FEATURES(name) {GV_FEATURE_BUFFER_##name, GV_FEATURE_SHARED_##name}
#define FLOAT_SETS(TYPE, type)                                                                     \
    {GV_##TYPE, GV_ATOMIC_LOAD, 3, SHADERS(type), FEATURES(TYPE##_ATOMICS)},                       \
    {GV_##TYPE, GV_ATOMIC_ADD, 1, SHADERS(type##_add), FEATURES(TYPE##_ATOMIC_ADD)},               \
    {GV_##TYPE, GV_ATOMIC_MIN, 2, SHADERS(type##_min_max), FEATURES(TYPE##_ATOMIC_MIN_MAX)}
/* clang-format on */

static const struct operation_set sets[] = {
    {GV_I32, GV_ATOMIC_LOAD, GV_ATOMIC_OP_COUNT, SHADERS(i32), {GV_FEATURE_NONE}},
    {GV_U32, GV_ATOMIC_LOAD, GV_ATOMIC_OP_COUNT, SHADERS(u32), {GV_FEATURE_NONE}},
    {GV_I64, GV_ATOMIC_LOAD, GV_ATOMIC_OP_COUNT, SHADERS(i64), FEATURES(INT64_ATOMICS)},
    {GV_U64, GV_ATOMIC_LOAD, GV_ATOMIC_OP_COUNT, SHADERS(u64), FEATURES(INT64_ATOMICS)},
    FLOAT_SETS(F16, f16),
    FLOAT_SETS(F32, f32),
    FLOAT_SETS(F64, f64),
};

enum {
    MEMBER_COUNT = (4 * GV_ATOMIC_OP_COUNT + 3 * GV_ATOMIC_FLOAT_OP_COUNT) * PLACE_COUNT,
    CASES = GV_ATOMIC_CLUSTER_SIZE, /* of each pattern */
    CLUSTERS = 4,
};

struct form {
    const struct operation_set *set;
    enum gv_atomic_op op;
    enum place place;
};

static struct form form_of(uint32_t member)
{
    const struct operation_set *set = sets;
    uint32_t rest = member / PLACE_COUNT;
    while (rest >= set->count) {
        rest -= set++->count;
    }
    return (struct form){set, (enum gv_atomic_op)(set->first + rest),
                         (enum place)(member % PLACE_COUNT)};
}

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    static const char *const operations[GV_ATOMIC_OP_COUNT] = {
        "load",      "store",     "exchange", "add", "min", "max", "compare-exchange",
        "increment", "decrement", "sub",      "and", "or",  "xor",
    };
    struct form form = form_of(member);
    gv_format(name, GV_NAME_SIZE, "shader.atomic.%s.%s.%s", gv_number_formats[form.set->type].name,
              operations[form.op], form.place == SHARED ? "shared" : "buffer");
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    struct form form = form_of(member);
    bool stores_halves = form.set->type == GV_F16 && form.place == BUFFER;
    return gv_has_type(device, form.set->type, reason) &&
           gv_has_feature(device, form.set->features[form.place], reason) &&
           gv_has_feature(device, stores_halves ? GV_FEATURE_BUFFER_16 : GV_FEATURE_NONE, reason);
}

static struct gv_pipeline_spec pipeline_spec(struct form form)
{
    return (struct gv_pipeline_spec){.shader = form.set->shaders[form.place],
                                     .layout = &gv_case_layout,
                                     .constants = GV_CONSTANTS(GV_ATOMIC_GROUP_SIZE)};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    return gv_precompile(test, pipeline_spec(form_of(test->member)));
}

/* Without what they return, loads show nothing, and nothing tells which comparisons should hold. */
static bool has_pattern(struct form form, enum gv_atomic_pattern pattern)
{
    if (gv_drops_returned(pattern)) {
        return form.op != GV_ATOMIC_LOAD && form.op != GV_ATOMIC_COMPARE_EXCHANGE;
    }
    return pattern != GV_ATOMIC_ACROSS_GROUPS || form.place == BUFFER;
}

/* One chunk, whose size is fixed: how many groups contend is among the test's inputs. */
static enum gv_status check_pattern(struct gv_test_context *test, struct form form,
                                    enum gv_atomic_pattern pattern, uint64_t seed)
{
    enum gv_number_type type = form.set->type;
    struct gv_atomic_subject subject = {
        type, form.op, form.place == SHARED, pattern, gv_bits_of(type) == 64 ? 8 : 4, seed};
    struct gv_cases cases = {
        .kernel = {.pipeline = pipeline_spec(form),
                   .operation = form.op,
                   .group_size = GV_ATOMIC_GROUP_SIZE,
                   .word_bytes = subject.word_bytes,
                   .input_planes = GV_ATOMIC_INPUT_COUNT,
                   .output_planes = GV_ATOMIC_SCRATCH + !subject.is_shared,
                   .work = GV_ATOMIC_SCRATCH,
                   .has_scratch = !subject.is_shared},
        .subject = &subject,
        .generate = gv_generate_atomics,
        .judge = gv_judge_atomics,
        .describe = gv_describe_atomic,
        .explain = gv_explain_atomic,
        .joint_cases = pattern == GV_ATOMIC_ACROSS_GROUPS ? GV_ATOMIC_CLUSTER_SIZE : 0,
    };
    uint32_t count = pattern == GV_ATOMIC_ACROSS_GROUPS ? CLUSTERS * CASES : CASES;
    struct gv_chunk chunk;
    GV_TRY(gv_chunk_init(test, &cases.kernel, 0, count, &chunk));
    chunk.arguments[0] = pattern;
    gv_generate_atomics(&subject, &chunk);
    return gv_check_chunk(test, &cases, &chunk, NULL);
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct form form = form_of(test->member);
    uint64_t random = test->seed;
    for (int i = 0; i < GV_ATOMIC_PATTERN_COUNT; i++) {
        enum gv_atomic_pattern pattern = (enum gv_atomic_pattern)i;
        if (has_pattern(form, pattern)) {
            GV_TRY(check_pattern(test, form, pattern, gv_random64(&random)));
        }
    }
    return GV_OK;
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.01 * run->count, 0.02 * run->count);
}

const struct gv_suite gv_suite_shader_atomic = {
    .name = "shader.atomic",
    .summary = "atomic operations in buffers and shared memory, alone and contended",
    GV_CASE_TEST,
    .member_count = MEMBER_COUNT,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
