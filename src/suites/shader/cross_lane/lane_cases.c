/* A case is one invocation. Vulkan does not say which invocations form a subgroup, so each reports
 * its subgroup and lane, and the host puts the subgroups together. */
#include "suites/shader/cross_lane/lane_cases.h"

#include "base/random.h"
#include "suites/shader/cross_lane/lane_inputs.h"
#include "suites/shader/cross_lane/lane_reference.h"

#include <inttypes.h>

enum {
    GROUP_SIZE = 128,
    GROUPS = 48,
    NO_CASE = -1,
};

/* The shader's constants. */
enum {
    CONSTANT_GROUP_SIZE,
    CONSTANT_SUBGROUP_SIZE,
};

/* The planes, as in lanes.comp. An operand's first is that many after IN_VALUES or OUT_VALUES. The
 * shader reads the first three of the inputs from the work group's first case. */
enum {
    IN_CHOICE,
    IN_DELTA,
    IN_VALUES, /* followed by whether the lane is active, and the source of its shuffle */
};

enum {
    OUT_SUBGROUP,
    OUT_LANE,
    OUT_SIZE,
    OUT_VALUES,
};

struct subject {
    struct gv_lane_test test;
    struct gv_case_kernel kernel;
    uint32_t size; /* of the subgroups that are expected */
    uint32_t active_plane;
    uint64_t seed;
};

struct gv_pipeline_spec gv_lane_pipeline(const struct gv_lane_test *test,
                                         const struct gv_shader *shader,
                                         const struct gv_subgroup_size *size)
{
    struct gv_pipeline_spec pipeline = size->pipeline;
    pipeline.shader = shader;
    pipeline.constants = (struct gv_constants)GV_CONSTANTS(GV_MIN(size->max_group_size, GROUP_SIZE),
                                                           size->lanes, test->has_uniform);
    return pipeline;
}

static uint32_t components_of(const struct subject *subject, uint32_t operand)
{
    return operand == GV_OPERAND_VECTOR ? subject->test.components : 1;
}

static void set_input(const struct subject *subject, const struct gv_chunk *chunk, uint32_t plane,
                      uint32_t index, uint64_t word)
{
    gv_store_word(chunk->inputs, subject->kernel.word_bytes, (size_t)plane * chunk->count + index,
                  word);
}

static uint64_t input(const struct subject *subject, const struct gv_chunk *chunk, uint32_t plane,
                      uint32_t index)
{
    return gv_load_word(chunk->inputs, subject->kernel.word_bytes,
                        (size_t)plane * chunk->count + index);
}

static uint64_t output(const struct subject *subject, const struct gv_chunk *chunk, uint32_t plane,
                       uint32_t index)
{
    return gv_load_word(chunk->outputs, subject->kernel.word_bytes,
                        (size_t)plane * chunk->count + index);
}

static void generate_group(const struct subject *subject, const struct gv_chunk *chunk,
                           uint32_t first)
{
    static const uint32_t active_eighths[] = {8, 8, 7, 4, 4, 1};
    uint32_t group_size = subject->kernel.group_size;
    uint32_t group = (chunk->first + first) / group_size;
    uint64_t random = subject->seed + group;
    random = gv_random64(&random);
    uint32_t choices = gv_lane_choices(subject->test.op, subject->size);
    uint32_t eighths = active_eighths[group / choices % GV_COUNT_OF(active_eighths)];
    uint32_t delta = gv_random32(&random) % subject->size;
    for (uint32_t i = first; i < first + group_size; i++) {
        set_input(subject, chunk, IN_CHOICE, i, group % choices);
        set_input(subject, chunk, IN_DELTA, i, delta);
        set_input(subject, chunk, subject->active_plane, i, gv_random32(&random) % 8 < eighths);
        set_input(subject, chunk, subject->active_plane + 1, i,
                  gv_random32(&random) % subject->size);
    }
    for (uint32_t operand = 0; operand < GV_LANE_OPERAND_COUNT; operand++) {
        uint32_t style = gv_random32(&random);
        uint32_t count = operand == GV_OPERAND_UNIFORM ? 1 : group_size;
        for (uint32_t part = 0; part < components_of(subject, operand); part++) {
            uint64_t values[GROUP_SIZE];
            gv_lane_values(&subject->test, subject->size, style, &random, values, count);
            for (uint32_t i = 0; i < group_size; i++) {
                set_input(subject, chunk, IN_VALUES + operand + part, first + i,
                          values[i < count ? i : 0]);
            }
        }
    }
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct subject *subject = context;
    for (uint32_t first = 0; first < chunk->count; first += subject->kernel.group_size) {
        generate_group(subject, chunk, first);
    }
}

/* The subgroup of one case. */
struct subgroup {
    uint32_t first; /* of its work group */
    uint64_t id;
    uint32_t size;
    int32_t cases[GV_MAX_LANES]; /* by lane, or NO_CASE */
    const char *expected_ids;    /* if its ids are wrong; then the rest is incomplete */
};

static bool is_size_allowed(const struct subject *subject, uint64_t size)
{
    uint32_t required = subject->kernel.pipeline.subgroup_size;
    return required ? size == required : size - 1 < GV_MAX_LANES && (size & (size - 1)) == 0;
}

static const char *place_lanes(const struct subject *subject, const struct gv_chunk *chunk,
                               struct subgroup *subgroup)
{
    uint32_t present = 0;
    for (uint32_t i = subgroup->first; i < subgroup->first + subject->kernel.group_size; i++) {
        if (output(subject, chunk, OUT_SUBGROUP, i) != subgroup->id) {
            continue;
        }
        uint64_t size = output(subject, chunk, OUT_SIZE, i);
        uint64_t lane = output(subject, chunk, OUT_LANE, i);
        if (!is_size_allowed(subject, size) || size != subgroup->size) {
            return "that size in every lane";
        }
        if (lane >= size || subgroup->cases[lane] != NO_CASE) {
            return "distinct lanes, below the size";
        }
        subgroup->cases[lane] = (int32_t)i;
        present++;
    }
    return subject->kernel.pipeline.full_subgroups && present < subgroup->size
               ? "an invocation in every lane"
               : NULL;
}

static void gather(const struct subject *subject, const struct gv_chunk *chunk, uint32_t index,
                   struct subgroup *subgroup)
{
    subgroup->first = index - index % subject->kernel.group_size;
    subgroup->id = output(subject, chunk, OUT_SUBGROUP, index);
    subgroup->size = (uint32_t)output(subject, chunk, OUT_SIZE, index);
    for (uint32_t lane = 0; lane < GV_MAX_LANES; lane++) {
        subgroup->cases[lane] = NO_CASE;
    }
    subgroup->expected_ids = place_lanes(subject, chunk, subgroup);
}

static void load_lanes(const struct subject *subject, const struct gv_chunk *chunk,
                       const struct subgroup *subgroup, uint32_t operand, struct gv_lanes *lanes)
{
    lanes->size = subgroup->size;
    lanes->components = components_of(subject, operand);
    lanes->argument = gv_lane_argument(subject->test.op, (enum gv_lane_operand)operand,
                                       (uint32_t)input(subject, chunk, IN_CHOICE, subgroup->first),
                                       (uint32_t)input(subject, chunk, IN_DELTA, subgroup->first));
    for (uint32_t lane = 0; lane < subgroup->size; lane++) {
        uint32_t index = (uint32_t)subgroup->cases[lane];
        lanes->is_active[lane] =
            subgroup->cases[lane] != NO_CASE &&
            (operand == GV_OPERAND_VECTOR || input(subject, chunk, subject->active_plane, index));
        for (uint32_t part = 0; lanes->is_active[lane] && part < lanes->components; part++) {
            lanes->sources[lane] =
                (uint32_t)input(subject, chunk, subject->active_plane + 1, index);
            lanes->values[part][lane] = gv_widen(
                subject->test.type, input(subject, chunk, IN_VALUES + operand + part, index));
        }
    }
}

/* The verdict on a lane, with the first of its results that earned it. */
struct finding {
    bool is_defined;
    enum gv_case_verdict verdict;
    uint32_t operand;
    uint32_t component;
    struct gv_bounds bounds;
};

/* A shader widens a narrow result to 32 bits. Junk above it is a result that was left too wide. */
static bool is_widened(enum gv_number_type type, uint64_t word)
{
    return gv_bits_of(type) == 64 || word == (uint32_t)gv_widen(type, word);
}

static void judge_component(const struct subject *subject, const struct gv_chunk *chunk,
                            const struct subgroup *subgroup, const struct gv_lanes *lanes,
                            uint32_t operand, uint32_t component, struct finding *findings)
{
    enum gv_number_type type = subject->test.type;
    struct gv_bounds bounds[GV_MAX_LANES];
    gv_lane_reference(&subject->test, lanes, component, bounds);
    for (uint32_t lane = 0; lane < lanes->size; lane++) {
        if (!lanes->is_active[lane] || bounds[lane].is_undefined) {
            continue;
        }
        uint64_t word = output(subject, chunk, OUT_VALUES + operand + component,
                               (uint32_t)subgroup->cases[lane]);
        enum gv_case_verdict verdict =
            is_widened(type, word) ? gv_judge_bounded(type, &bounds[lane], word) : GV_CASE_WRONG;
        findings[lane].is_defined = true;
        if (verdict > findings[lane].verdict) {
            findings[lane] = (struct finding){true, verdict, operand, component, bounds[lane]};
        }
    }
}

/* For a subgroup whose ids are right. The plainest operand comes first. */
static void judge_lanes(const struct subject *subject, const struct gv_chunk *chunk,
                        const struct subgroup *subgroup, struct finding findings[GV_MAX_LANES])
{
    static const uint32_t order[] = {GV_OPERAND_DIVERGENT, GV_OPERAND_VECTOR, GV_OPERAND_UNIFORM};
    for (uint32_t lane = 0; lane < subgroup->size; lane++) {
        findings[lane].is_defined = false;
        findings[lane].verdict = GV_CASE_RIGHT;
    }
    for (size_t i = 0; i < GV_COUNT_OF(order) - !subject->test.has_uniform; i++) {
        struct gv_lanes lanes;
        load_lanes(subject, chunk, subgroup, order[i], &lanes);
        for (uint32_t component = 0; component < lanes.components; component++) {
            judge_component(subject, chunk, subgroup, &lanes, order[i], component, findings);
        }
    }
}

/* Judges the subgroup of case `index`, and marks its invocations. */
static void judge_subgroup(const struct subject *subject, const struct gv_chunk *chunk,
                           uint32_t index, bool is_judged[GROUP_SIZE],
                           struct gv_case_counts *counts)
{
    struct subgroup subgroup;
    struct finding findings[GV_MAX_LANES];
    gather(subject, chunk, index, &subgroup);
    if (!subgroup.expected_ids) {
        judge_lanes(subject, chunk, &subgroup, findings);
    }
    for (uint32_t i = index; i < subgroup.first + subject->kernel.group_size; i++) {
        if (output(subject, chunk, OUT_SUBGROUP, i) != subgroup.id) {
            continue;
        }
        const struct finding *finding =
            subgroup.expected_ids ? NULL : &findings[output(subject, chunk, OUT_LANE, i)];
        enum gv_case_verdict verdict = finding ? finding->verdict : GV_CASE_WRONG;
        is_judged[i - subgroup.first] = true;
        chunk->verdicts[i] = (uint8_t)verdict;
        counts->cases += !finding || finding->is_defined;
        counts->wrong_cases += verdict == GV_CASE_WRONG;
        counts->warned_cases += verdict == GV_CASE_WARNED;
    }
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct subject *subject = context;
    counts->warning = "doubles are only as precise as floats, which Vulkan permits";
    for (uint32_t first = 0; first < chunk->count; first += subject->kernel.group_size) {
        bool is_judged[GROUP_SIZE] = {false};
        for (uint32_t i = 0; i < subject->kernel.group_size; i++) {
            if (!is_judged[i]) {
                judge_subgroup(subject, chunk, first + i, is_judged, counts);
            }
        }
    }
}

/* False if the ids of the case's subgroup are wrong. */
static bool find(const struct subject *subject, const struct gv_chunk *chunk, uint32_t index,
                 struct subgroup *subgroup, struct finding *finding)
{
    gather(subject, chunk, index, subgroup);
    if (subgroup->expected_ids) {
        return false;
    }
    struct finding findings[GV_MAX_LANES] = {0};
    judge_lanes(subject, chunk, subgroup, findings);
    *finding = findings[output(subject, chunk, OUT_LANE, index)];
    return true;
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct subject *subject = context;
    enum gv_number_type type = subject->test.type;
    struct subgroup subgroup;
    struct finding finding;
    bool has_ids = find(subject, chunk, index, &subgroup, &finding);
    uint32_t lane = (uint32_t)output(subject, chunk, OUT_LANE, index);
    GV_FORMAT(error->inputs, "%s subgroup size %" PRIu32,
              subject->kernel.pipeline.subgroup_size ? "required" : "default", subject->size);
    if (!has_ids) {
        GV_APPEND(error->inputs, ", invocation %" PRIu32, index - subgroup.first);
        GV_FORMAT(error->expected, "%s", subgroup.expected_ids);
        GV_FORMAT(error->actual, "lane %" PRIu32 " of %" PRIu32 " in subgroup %" PRIu64, lane,
                  subgroup.size, subgroup.id);
        return;
    }
    GV_APPEND(error->inputs, ", lane %" PRIu32, lane);
    struct gv_lanes lanes;
    load_lanes(subject, chunk, &subgroup, finding.operand, &lanes);
    gv_describe_lanes(&subject->test, &lanes, (enum gv_lane_operand)finding.operand,
                      finding.component, lane, error);
    uint64_t word = output(subject, chunk, OUT_VALUES + finding.operand + finding.component, index);
    gv_describe_bounded(type, &finding.bounds, word, error);
    if (!is_widened(type, word)) {
        GV_FORMAT(error->actual, "0x%" PRIx64 ", which does not fit the type", word);
    }
    if (subject->test.op == GV_LANE_ALL_EQUAL) {
        GV_FORMAT(error->expected, "%s", finding.bounds.right.ranges[0].high ? "true" : "false");
        GV_FORMAT(error->actual, "%s", word ? "true" : "false");
    }
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct subject *subject = context;
    struct subgroup subgroup;
    struct finding finding;
    if (find(subject, chunk, index, &subgroup, &finding)) {
        explanation->plane = OUT_VALUES + finding.operand + finding.component;
        explanation->type = subject->test.type;
        explanation->allowed = *gv_widest(&finding.bounds);
        explanation->given.planes = 1U << OUT_SUBGROUP | 1U << OUT_LANE | 1U << OUT_SIZE;
        return;
    }
    /* Of lanes that clash or are missing, no one word is wrong. */
    explanation->plane = OUT_SIZE;
    explanation->type = GV_U32;
    if (!is_size_allowed(subject, subgroup.size)) {
        gv_allow(&explanation->allowed, subject->size);
    }
}

enum gv_status gv_check_lanes(struct gv_test_context *context, const struct gv_lane_test *test,
                              struct gv_pipeline_spec pipeline)
{
    uint32_t values = GV_OPERAND_VECTOR + test->components;
    uint32_t size = pipeline.constants.values[CONSTANT_SUBGROUP_SIZE];
    uint64_t state = context->seed + size;
    struct subject subject = {
        .test = *test,
        .kernel = {.pipeline = pipeline,
                   .operation = test->op,
                   .group_size = pipeline.constants.values[CONSTANT_GROUP_SIZE],
                   .word_bytes = gv_bits_of(test->type) == 64 ? 8 : 4,
                   .input_planes = IN_VALUES + values + 2,
                   .output_planes = OUT_VALUES + values,
                   .work = OUT_VALUES + values},
        .size = size,
        .active_plane = IN_VALUES + values,
        .seed = gv_random64(&state),
    };
    struct gv_cases cases = {.kernel = subject.kernel,
                             .subject = &subject,
                             .generate = generate,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain};
    return gv_check_cases(context, &cases, GROUPS * subject.kernel.group_size, GROUPS);
}
