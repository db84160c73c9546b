/* shader.subgroup.<operation>. A case is one invocation. Vulkan does not say which invocations form
 * a subgroup, so each reports its subgroup and lane, and the host puts the subgroups together. */
#include "base/random.h"
#include "suites/shader/cases.h"
#include "suites/shader/subgroup_inputs.h"
#include "suites/shader/suites.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

extern const struct gv_shader gv_shader_subgroup_basic, gv_shader_subgroup_vote,
    gv_shader_subgroup_ballot, gv_shader_subgroup_arithmetic, gv_shader_subgroup_shuffle,
    gv_shader_subgroup_shuffle_relative;

/* A shader may hold only what the device supports, so each feature has its own. */
static const struct feature {
    enum gv_subgroup_op first_op;
    enum gv_subgroup_feature bit;
    const char *name;
    const struct gv_shader *shader;
} features[] = {
    {GV_SUBGROUP_OP_IDS, GV_SUBGROUP_BASIC, "VK_SUBGROUP_FEATURE_BASIC_BIT",
     &gv_shader_subgroup_basic},
    {GV_SUBGROUP_OP_ALL, GV_SUBGROUP_VOTE, "VK_SUBGROUP_FEATURE_VOTE_BIT",
     &gv_shader_subgroup_vote},
    {GV_SUBGROUP_OP_BALLOT, GV_SUBGROUP_BALLOT, "VK_SUBGROUP_FEATURE_BALLOT_BIT",
     &gv_shader_subgroup_ballot},
    {GV_SUBGROUP_OP_REDUCE, GV_SUBGROUP_ARITHMETIC, "VK_SUBGROUP_FEATURE_ARITHMETIC_BIT",
     &gv_shader_subgroup_arithmetic},
    {GV_SUBGROUP_OP_SHUFFLE, GV_SUBGROUP_SHUFFLE, "VK_SUBGROUP_FEATURE_SHUFFLE_BIT",
     &gv_shader_subgroup_shuffle},
    {GV_SUBGROUP_OP_SHUFFLE_UP, GV_SUBGROUP_SHUFFLE_RELATIVE,
     "VK_SUBGROUP_FEATURE_SHUFFLE_RELATIVE_BIT", &gv_shader_subgroup_shuffle_relative},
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
    /* One size fills its subgroups, and the other, a prime, leaves one partly filled. */
    FULL_GROUP = 256,
    RAGGED_GROUP = 83,
    GROUPS = 128,
    FIRST_GROUPS = 32,
};
static_assert(offsetof(struct gv_lane_inputs, mask) == 24 && INPUT_PLANES == 10,
              "as in subgroup.comp");

struct subgroup_subject {
    enum gv_subgroup_op op;
    uint32_t group_size;
    uint64_t seed;
    bool software;
};

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "shader.subgroup.%s",
              gv_subgroup_op_name((enum gv_subgroup_op)member));
}

static const struct feature *feature_of(uint32_t member)
{
    const struct feature *feature = &features[GV_COUNT_OF(features) - 1];
    while (feature->first_op > member) {
        feature--;
    }
    return feature;
}

static const char *missing_feature(const struct gv_capabilities *capabilities, uint32_t member)
{
    const struct feature *feature = feature_of(member);
    return capabilities->subgroup_features & feature->bit ? NULL : feature->name;
}

static uint32_t full_group(const struct gv_capabilities *capabilities)
{
    uint32_t most = GV_MIN(capabilities->max_group_invocations, capabilities->max_group_size[0]);
    return GV_MIN(most, FULL_GROUP);
}

static struct gv_pipeline_key pipeline_key(uint32_t member, uint32_t group_size)
{
    return (struct gv_pipeline_key){feature_of(member)->shader, {group_size}};
}

static void add_pipelines(const struct gv_capabilities *capabilities, uint32_t member,
                          struct gv_pipeline_set *set)
{
    gv_pipeline_set_add(set, pipeline_key(member, full_group(capabilities)));
    gv_pipeline_set_add(set, pipeline_key(member, RAGGED_GROUP));
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct subgroup_subject *subject = context;
    uint32_t group_size = subject->group_size;
    uint32_t *planes = chunk->inputs;
    struct gv_lane_inputs lanes[FULL_GROUP];
    for (uint32_t first = 0; first < chunk->count; first += group_size) {
        gv_subgroup_inputs(subject->seed, (chunk->first + first) / group_size, lanes, group_size);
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
struct gathering {
    uint32_t first;
    uint32_t id;
    bool consistent; /* its lanes' ids make sense together; if not, the rest is incomplete */
    struct gv_subgroup subgroup;
    struct gv_lane_inputs inputs[GV_MAX_LANES];
};

static bool ids_in_range(const struct gv_chunk *chunk, uint32_t index, uint32_t group_size)
{
    uint32_t size = output(chunk, OUT_SIZE, index);
    return output(chunk, OUT_LANE, index) < size && size <= GV_MAX_LANES &&
           (size & (size - 1)) == 0 && output(chunk, OUT_SUBGROUP, index) < group_size;
}

/* Gathers the subgroup of case `index`, unless `gathering` holds it already. */
static void gather(const struct subgroup_subject *subject, const struct gv_chunk *chunk,
                   uint32_t index, struct gathering *gathering)
{
    uint32_t first = index - index % subject->group_size;
    uint32_t id = output(chunk, OUT_SUBGROUP, index);
    if (gathering->first == first && gathering->id == id) {
        return;
    }
    gathering->first = first;
    gathering->id = id;
    gathering->subgroup = (struct gv_subgroup){.size = output(chunk, OUT_SIZE, index)};
    gathering->consistent = false;
    bool present[GV_MAX_LANES] = {false};
    for (uint32_t i = first; i < first + subject->group_size; i++) {
        if (output(chunk, OUT_SUBGROUP, i) != id) {
            continue;
        }
        uint32_t lane = output(chunk, OUT_LANE, i);
        if (!ids_in_range(chunk, i, subject->group_size) || present[lane] ||
            output(chunk, OUT_SIZE, i) != gathering->subgroup.size) {
            return;
        }
        present[lane] = true;
        uint32_t words[INPUT_PLANES];
        for (uint32_t plane = 0; plane < INPUT_PLANES; plane++) {
            words[plane] = ((const uint32_t *)chunk->inputs)[plane * chunk->count + i];
        }
        struct gv_lane_inputs *inputs = memcpy(&gathering->inputs[lane], words, sizeof words);
        gathering->subgroup.lanes[lane] = inputs->active ? inputs : NULL;
    }
    gathering->consistent = true;
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_tally *tally)
{
    const struct subgroup_subject *subject = context;
    struct gathering gathering = {.first = UINT32_MAX};
    for (uint32_t i = 0; i < chunk->count; i++) {
        gather(subject, chunk, i, &gathering);
        uint32_t lane = output(chunk, OUT_LANE, i);
        bool wrong = !gathering.consistent;
        bool judged = wrong || subject->op == GV_SUBGROUP_OP_IDS;
        if (!judged && gathering.subgroup.lanes[lane]) {
            struct gv_lane_result expected =
                gv_subgroup_reference(subject->op, &gathering.subgroup, lane);
            for (uint32_t word = 0; word < GV_LANE_RESULTS; word++) {
                uint32_t difference = expected.words[word] ^ output(chunk, OUT_RESULTS + word, i);
                wrong = wrong || (difference & expected.defined[word]);
                judged = judged || expected.defined[word];
            }
        }
        chunk->verdicts[i] = wrong ? GV_CASE_WRONG : GV_CASE_RIGHT;
        tally->cases += judged;
        tally->wrong_cases += wrong;
    }
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct subgroup_subject *subject = context;
    struct gathering gathering = {.first = UINT32_MAX};
    gather(subject, chunk, index, &gathering);
    uint32_t lane = output(chunk, OUT_LANE, index);
    char place[96];
    GV_FORMAT(place, "lane %" PRIu32 " of %" PRIu32 " in subgroup %" PRIu32, lane,
              output(chunk, OUT_SIZE, index), gathering.id);
    GV_FORMAT(error->inputs, "invocation %" PRIu32 " of %" PRIu32, index - gathering.first,
              subject->group_size);
    if (!gathering.consistent) {
        GV_FORMAT(error->expected, "distinct ids, within sizes on which all lanes agree");
        GV_FORMAT(error->actual, "%s", place);
        return;
    }
    GV_APPEND(error->inputs, ", %s", place);
    gv_subgroup_describe_inputs(subject->op, &gathering.subgroup, lane, error->inputs,
                                sizeof error->inputs);
    struct gv_lane_result expected = gv_subgroup_reference(subject->op, &gathering.subgroup, lane);
    for (uint32_t word = 0; word < GV_LANE_RESULTS; word++) {
        if (expected.defined[word]) {
            const char *gap = error->expected[0] ? " " : "";
            GV_APPEND(error->expected, "%s0x%08" PRIx32, gap, expected.words[word]);
            GV_APPEND(error->actual, "%s0x%08" PRIx32, gap,
                      output(chunk, OUT_RESULTS + word, index));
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

static void judge_count(const void *context, const struct gv_chunk *chunk, struct gv_tally *tally)
{
    const struct subgroup_subject *subject = context;
    uint32_t seen = 0;
    for (uint32_t i = 0; i < chunk->count; i++) {
        if (i % subject->group_size == 0) {
            seen = subgroups_seen(chunk, i, subject->group_size);
        }
        uint32_t count = output(chunk, OUT_SUBGROUP_COUNT, i);
        if (count == seen) {
            continue;
        }
        /* lavapipe 22.3 has this defect. On a GPU it fails like any other. */
        bool known = subject->software && subject->group_size == RAGGED_GROUP && count + 1 == seen;
        chunk->verdicts[i] = known ? GV_CASE_WARNED : GV_CASE_WRONG;
        tally->warned_cases += known;
        tally->wrong_cases += !known;
    }
    tally->cases += chunk->count;
    tally->warning = "gl_NumSubgroups leaves out a partly filled subgroup, a known defect of "
                     "older lavapipe versions";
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

static enum gv_status check_groups_of(struct gv_shader_test *test, uint32_t group_size)
{
    uint64_t state = test->seed + group_size;
    struct subgroup_subject subject = {(enum gv_subgroup_op)test->member, group_size,
                                       gv_random64(&state),
                                       test->capabilities->type == GPUVET_DEVICE_SOFTWARE};
    struct gv_case_kernel kernel = {
        .pipeline = gv_pipeline_set_find(test->pipelines, pipeline_key(test->member, group_size)),
        .operation = subject.op,
        .group_size = group_size,
        .word_bytes = 4,
        .input_planes = INPUT_PLANES,
        .output_planes = OUTPUT_PLANES,
        .work = OUTPUT_PLANES,
    };
    struct gv_cases cases = {kernel, &subject, generate, judge, describe};
    if (subject.op == GV_SUBGROUP_OP_SUBGROUP_COUNT) {
        cases.judge = judge_count;
        cases.describe = describe_count;
    }
    return gv_check_cases(test, &cases, GROUPS * group_size, FIRST_GROUPS);
}

static enum gv_status run_test(struct gv_shader_test *test)
{
    GV_TRY(check_groups_of(test, full_group(test->capabilities)));
    return check_groups_of(test, RAGGED_GROUP);
}

static double estimate(const struct gv_trial *trial, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_family_seconds(trial, 0.02 * trial->count, 0.05 * trial->count);
}

static const struct gv_family family = {
    .missing_feature = missing_feature,
    .add_pipelines = add_pipelines,
    .run_test = run_test,
};

const struct gv_suite gv_suite_shader_subgroup = {
    .name = "shader.subgroup",
    .summary = "votes, ballots, reductions, scans, broadcasts and shuffles",
    .kind = GV_KIND_SHADER,
    .member_count = GV_SUBGROUP_OP_COUNT,
    .member_name = member_name,
    .estimate = estimate,
    .run = gv_family_run,
    .data = &family,
};
