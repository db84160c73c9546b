/* A case is one invocation. Vulkan does not say which invocations form a subgroup, so each reports
 * its subgroup and lane, and the host puts the subgroups together. */
#include "suites/shader/subgroup_cases.h"

#include "base/random.h"
#include "suites/shader/subgroup_inputs.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

extern const struct gv_shader gv_shader_subgroup_basic, gv_shader_subgroup_vote,
    gv_shader_subgroup_ballot, gv_shader_subgroup_arithmetic, gv_shader_subgroup_shuffle,
    gv_shader_subgroup_shuffle_relative;

/* A shader may hold only what the device supports, so each feature has its own. */
static const struct feature {
    enum gv_subgroup_op first_op;
    enum gv_feature needed;
    const struct gv_shader *shader;
} features[] = {
    {GV_SUBGROUP_OP_IDS, GV_FEATURE_SUBGROUP_BASIC, &gv_shader_subgroup_basic},
    {GV_SUBGROUP_OP_ALL, GV_FEATURE_SUBGROUP_VOTE, &gv_shader_subgroup_vote},
    {GV_SUBGROUP_OP_BALLOT, GV_FEATURE_SUBGROUP_BALLOT, &gv_shader_subgroup_ballot},
    {GV_SUBGROUP_OP_REDUCE, GV_FEATURE_SUBGROUP_ARITHMETIC, &gv_shader_subgroup_arithmetic},
    {GV_SUBGROUP_OP_SHUFFLE, GV_FEATURE_SUBGROUP_SHUFFLE, &gv_shader_subgroup_shuffle},
    {GV_SUBGROUP_OP_SHUFFLE_UP, GV_FEATURE_SUBGROUP_SHUFFLE_RELATIVE,
     &gv_shader_subgroup_shuffle_relative},
};

/* The output planes, and the input planes, are as in subgroup.comp. */
enum output_plane {
    OUT_SUBGROUP,
    OUT_SUBGROUP_COUNT,
    OUT_LANE,
    OUT_SIZE,
    OUT_RESULTS,
    OUTPUT_PLANES = OUT_RESULTS + GV_LANE_RESULTS,
};

enum {
    INPUT_PLANES = sizeof(struct gv_lane_inputs) / sizeof(uint32_t),
    GROUPS = 128,
    FIRST_GROUPS = 32,
};
static_assert(offsetof(struct gv_lane_inputs, mask) == 24 && INPUT_PLANES == 10,
              "as in subgroup.comp");

struct subgroup_subject {
    enum gv_subgroup_op op;
    bool masks_differ;
    uint32_t group_size;
    uint32_t required_size; /* of a subgroup, or 0 */
    uint64_t seed;
};

static const struct feature *feature_of(enum gv_subgroup_op op)
{
    const struct feature *feature = &features[GV_COUNT_OF(features) - 1];
    while (feature->first_op > op) {
        feature--;
    }
    return feature;
}

enum gv_feature gv_subgroup_feature(enum gv_subgroup_op op)
{
    return feature_of(op)->needed;
}

const struct gv_shader *gv_subgroup_shader(enum gv_subgroup_op op)
{
    return feature_of(op)->shader;
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct subgroup_subject *subject = context;
    uint32_t group_size = subject->group_size;
    uint32_t *planes = chunk->inputs;
    struct gv_lane_inputs lanes[GV_MAX_SUBGROUP_TEST_GROUP];
    for (uint32_t first = 0; first < chunk->count; first += group_size) {
        gv_subgroup_inputs(subject->seed, (chunk->first + first) / group_size,
                           subject->masks_differ, lanes, group_size);
        for (uint32_t i = 0; i < group_size; i++) {
            uint32_t words[INPUT_PLANES];
            memcpy(words, &lanes[i], sizeof words);
            for (uint32_t plane = 0; plane < INPUT_PLANES; plane++) {
                planes[plane * chunk->count + first + i] = words[plane];
            }
        }
    }
}

static uint32_t output(const struct gv_chunk *chunk, uint32_t plane, uint32_t index)
{
    return ((const uint32_t *)chunk->outputs)[plane * chunk->count + index];
}

/* One subgroup of the work group that starts at case `first`. */
struct subgroup_view {
    uint32_t first;
    uint32_t id;
    bool consistent; /* its lanes' ids make sense together; if not, the rest is incomplete */
    struct gv_subgroup subgroup;
    struct gv_lane_inputs inputs[GV_MAX_LANES];
};

static bool has_required_size(const struct subgroup_subject *subject, const struct gv_chunk *chunk,
                              uint32_t index)
{
    return !subject->required_size || output(chunk, OUT_SIZE, index) == subject->required_size;
}

static bool ids_in_range(const struct gv_chunk *chunk, uint32_t index, uint32_t group_size)
{
    uint32_t size = output(chunk, OUT_SIZE, index);
    return output(chunk, OUT_LANE, index) < size && size <= GV_MAX_LANES &&
           (size & (size - 1)) == 0 && output(chunk, OUT_SUBGROUP, index) < group_size;
}

/* Gathers the subgroup of case `index`, unless `view` holds it already. */
static void gather(const struct subgroup_subject *subject, const struct gv_chunk *chunk,
                   uint32_t index, struct subgroup_view *view)
{
    uint32_t first = index - index % subject->group_size;
    uint32_t id = output(chunk, OUT_SUBGROUP, index);
    if (view->first == first && view->id == id) {
        return;
    }
    view->first = first;
    view->id = id;
    view->subgroup = (struct gv_subgroup){.size = output(chunk, OUT_SIZE, index)};
    view->consistent = false;
    bool present[GV_MAX_LANES] = {false};
    for (uint32_t i = first; i < first + subject->group_size; i++) {
        if (output(chunk, OUT_SUBGROUP, i) != id) {
            continue;
        }
        uint32_t lane = output(chunk, OUT_LANE, i);
        if (!ids_in_range(chunk, i, subject->group_size) || present[lane] ||
            !has_required_size(subject, chunk, i) ||
            output(chunk, OUT_SIZE, i) != view->subgroup.size) {
            return;
        }
        present[lane] = true;
        uint32_t words[INPUT_PLANES];
        for (uint32_t plane = 0; plane < INPUT_PLANES; plane++) {
            words[plane] = ((const uint32_t *)chunk->inputs)[plane * chunk->count + i];
        }
        struct gv_lane_inputs *inputs = memcpy(&view->inputs[lane], words, sizeof words);
        view->subgroup.lanes[lane] = inputs->active ? inputs : NULL;
    }
    view->consistent = true;
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct subgroup_subject *subject = context;
    struct subgroup_view view = {.first = UINT32_MAX};
    for (uint32_t i = 0; i < chunk->count; i++) {
        gather(subject, chunk, i, &view);
        uint32_t lane = output(chunk, OUT_LANE, i);
        bool wrong = !view.consistent;
        bool judged = wrong || subject->op == GV_SUBGROUP_OP_IDS;
        if (!judged && view.subgroup.lanes[lane]) {
            struct gv_lane_result expected =
                gv_subgroup_reference(subject->op, &view.subgroup, lane);
            for (uint32_t word = 0; word < GV_LANE_RESULTS; word++) {
                uint32_t difference = expected.words[word] ^ output(chunk, OUT_RESULTS + word, i);
                wrong = wrong || (difference & expected.defined[word]);
                judged = judged || expected.defined[word];
            }
        }
        chunk->verdicts[i] = wrong ? GV_CASE_WRONG : GV_CASE_RIGHT;
        counts->cases += judged;
        counts->wrong_cases += wrong;
    }
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct subgroup_subject *subject = context;
    struct subgroup_view view = {.first = UINT32_MAX};
    gather(subject, chunk, index, &view);
    uint32_t lane = output(chunk, OUT_LANE, index);
    char place[96];
    GV_FORMAT(place, "lane %" PRIu32 " of %" PRIu32 " in subgroup %" PRIu32, lane,
              output(chunk, OUT_SIZE, index), view.id);
    GV_FORMAT(error->inputs, "invocation %" PRIu32 " of %" PRIu32, index - view.first,
              subject->group_size);
    if (subject->required_size) {
        GV_APPEND(error->inputs, ", required subgroup size %" PRIu32, subject->required_size);
    }
    if (!view.consistent) {
        GV_FORMAT(error->expected, "%s",
                  has_required_size(subject, chunk, index)
                      ? "distinct ids, within sizes on which all lanes agree"
                      : "that size in every lane");
        GV_FORMAT(error->actual, "%s", place);
        return;
    }
    GV_APPEND(error->inputs, ", %s", place);
    gv_subgroup_describe_inputs(subject->op, &view.subgroup, lane, error->inputs,
                                sizeof error->inputs);
    struct gv_lane_result expected = gv_subgroup_reference(subject->op, &view.subgroup, lane);
    for (uint32_t word = 0; word < GV_LANE_RESULTS; word++) {
        if (expected.defined[word]) {
            const char *gap = error->expected[0] ? " " : "";
            GV_APPEND(error->expected, "%s0x%08" PRIx32, gap, expected.words[word]);
            GV_APPEND(error->actual, "%s0x%08" PRIx32, gap,
                      output(chunk, OUT_RESULTS + word, index));
        }
    }
}

/* Where the ids make no sense together, no one word is wrong, and nothing is allowed. */
static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct subgroup_subject *subject = context;
    struct subgroup_view view = {.first = UINT32_MAX};
    gather(subject, chunk, index, &view);
    explanation->type = GV_U32;
    if (!has_required_size(subject, chunk, index)) {
        explanation->plane = OUT_SIZE;
        gv_allow(&explanation->allowed, subject->required_size);
        return;
    }
    explanation->plane = OUT_LANE;
    explanation->given.planes = 1u << OUT_SUBGROUP | 1u << OUT_LANE | 1u << OUT_SIZE;
    if (!view.consistent) {
        return;
    }
    struct gv_lane_result expected =
        gv_subgroup_reference(subject->op, &view.subgroup, output(chunk, OUT_LANE, index));
    for (uint32_t word = 0; word < GV_LANE_RESULTS; word++) {
        uint32_t defined = expected.defined[word];
        if ((expected.words[word] ^ output(chunk, OUT_RESULTS + word, index)) & defined) {
            explanation->plane = OUT_RESULTS + word;
            explanation->ignored_bits = ~defined;
            gv_allow(&explanation->allowed, expected.words[word] & defined);
            return;
        }
    }
}

/* Subgroup ids count from 0, so the highest in a work group tells how many subgroups it has. */
static uint32_t subgroups_seen(const struct gv_chunk *chunk, uint32_t first, uint32_t group_size)
{
    uint32_t highest = 0;
    for (uint32_t i = first; i < first + group_size; i++) {
        highest = GV_MAX(highest, output(chunk, OUT_SUBGROUP, i));
    }
    return highest + 1;
}

static void judge_count(const void *context, const struct gv_chunk *chunk,
                        struct gv_case_counts *counts)
{
    const struct subgroup_subject *subject = context;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < chunk->count; i++) {
        if (i % subject->group_size == 0) {
            seen = subgroups_seen(chunk, i, subject->group_size);
        }
        if (output(chunk, OUT_SUBGROUP_COUNT, i) != seen) {
            chunk->verdicts[i] = GV_CASE_WRONG;
            counts->wrong_cases++;
        }
    }
    counts->cases += chunk->count;
}

static void describe_count(const void *context, const struct gv_chunk *chunk, uint32_t index,
                           struct gv_case_error *error)
{
    uint32_t group_size = ((const struct subgroup_subject *)context)->group_size;
    GV_FORMAT(error->inputs, "invocation %" PRIu32 " of %" PRIu32 ", in subgroups of %" PRIu32,
              index % group_size, group_size, output(chunk, OUT_SIZE, index));
    GV_FORMAT(error->expected, "%" PRIu32 " subgroups",
              subgroups_seen(chunk, index - index % group_size, group_size));
    GV_FORMAT(error->actual, "%" PRIu32 " subgroups", output(chunk, OUT_SUBGROUP_COUNT, index));
}

static void explain_count(const void *context, const struct gv_chunk *chunk, uint32_t index,
                          struct gv_explanation *explanation)
{
    uint32_t group_size = ((const struct subgroup_subject *)context)->group_size;
    explanation->plane = OUT_SUBGROUP_COUNT;
    explanation->type = GV_U32;
    explanation->given.planes = 1u << OUT_SUBGROUP;
    gv_allow(&explanation->allowed, subgroups_seen(chunk, index - index % group_size, group_size));
}

enum gv_status gv_check_subgroup_op(struct gv_test_context *test, enum gv_subgroup_op op,
                                    bool masks_differ, struct gv_pipeline_spec pipeline)
{
    uint32_t group_size = pipeline.constants.values[0];
    uint64_t state = test->seed + group_size + ((uint64_t)pipeline.subgroup_size << 32);
    struct subgroup_subject subject = {op, masks_differ, group_size, pipeline.subgroup_size,
                                       gv_random64(&state)};
    struct gv_case_kernel kernel = {
        .pipeline = pipeline,
        .operation = subject.op,
        .group_size = group_size,
        .word_bytes = 4,
        .input_planes = INPUT_PLANES,
        .output_planes = OUTPUT_PLANES,
        .work = OUTPUT_PLANES,
    };
    struct gv_cases cases = {.kernel = kernel,
                             .subject = &subject,
                             .generate = generate,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain};
    if (subject.op == GV_SUBGROUP_OP_SUBGROUP_COUNT) {
        cases.judge = judge_count;
        cases.describe = describe_count;
        cases.explain = explain_count;
    }
    return gv_check_cases(test, &cases, GROUPS * group_size, FIRST_GROUPS);
}
