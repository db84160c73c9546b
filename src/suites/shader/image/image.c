/* shader.image.<format>.<operation>[.<mark>]. A case is one access to an image, with four results.
 */
#include "harness/cases/case_image.h"
#include "harness/cases/case_runner.h"
#include "harness/resources.h"
#include "suites/shader/image/image_inputs.h"
#include "suites/shader/image/image_pipelines.h"
#include "suites/shader/image/image_reference.h"

#include <inttypes.h>

enum {
    RESULTS = 4,
    FIRST_GROUPS = 64, /* the whole of any test */
};

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    struct gv_image_test test = gv_image_test(member);
    gv_format(name, GV_NAME_SIZE, "shader.image.%s.%s", gv_texel_format(test.format)->name,
              test.name);
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    struct gv_image_test test = gv_image_test(member);
    return gv_supports_image_test(device, &test, reason);
}

static enum gv_status prepare(struct gv_test_context *test)
{
    struct gv_image_test row = gv_image_test(test->member);
    return gv_precompile(test, gv_image_pipeline(&row));
}

static void generate(const void *subject, const struct gv_chunk *chunk)
{
    uint32_t *planes = chunk->inputs;
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint32_t inputs[GV_IMAGE_INPUTS];
        gv_make_image_case(subject, chunk->first + i, inputs);
        for (uint32_t plane = 0; plane < GV_IMAGE_INPUTS; plane++) {
            planes[plane * chunk->count + i] = inputs[plane];
        }
    }
}

struct judged_case {
    uint32_t inputs[GV_IMAGE_INPUTS];
    struct gv_allowed allowed[RESULTS];
    uint32_t wrong; /* the first result that is not allowed, or RESULTS */
    uint32_t actual;
};

static void judge_case(const struct gv_image_subject *subject, const struct gv_chunk *chunk,
                       uint32_t index, struct judged_case *judged)
{
    const uint32_t *planes = chunk->inputs;
    for (uint32_t plane = 0; plane < GV_IMAGE_INPUTS; plane++) {
        judged->inputs[plane] = planes[plane * chunk->count + index];
    }
    if (subject->test.op == GV_IMAGE_CONTENDED_ADD) {
        const uint32_t *group = planes + index - index % GV_IMAGE_GROUP_SIZE;
        judged->inputs[GV_IN_POINT] = group[0];
        judged->inputs[GV_IN_POINT + 1] = 0;
        for (uint32_t i = 0; i < GV_IMAGE_GROUP_SIZE; i++) {
            judged->inputs[GV_IN_POINT + 1] += group[chunk->count + i];
        }
    }
    gv_expect_image(subject, judged->inputs, judged->allowed);
    enum gv_number_type type = gv_image_result_type(subject);
    for (judged->wrong = 0; judged->wrong < RESULTS; judged->wrong++) {
        judged->actual = ((const uint32_t *)chunk->outputs)[judged->wrong * chunk->count + index];
        if (!gv_is_allowed(type, &judged->allowed[judged->wrong], judged->actual)) {
            return;
        }
    }
}

static void judge(const void *subject, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    for (uint32_t i = 0; i < chunk->count; i++) {
        struct judged_case judged;
        judge_case(subject, chunk, i, &judged);
        if (judged.wrong < RESULTS) {
            chunk->verdicts[i] = GV_CASE_WRONG;
            counts->wrong_cases++;
        }
    }
    counts->cases += chunk->count;
}

static void append_operand(struct gv_case_error *error, const char *name, enum gv_number_type type,
                           const uint32_t *words, uint32_t count)
{
    GV_APPEND(error->inputs, ", %s %s", name, count > 1 ? "(" : "");
    for (uint32_t i = 0; i < count; i++) {
        GV_APPEND(error->inputs, type == GV_F32 ? "%s%.9g" : "%s%.0f", i ? ", " : "",
                  gv_number_value(type, words[i]).high);
    }
    GV_APPEND(error->inputs, "%s", count > 1 ? ")" : "");
}

static void describe_sample(const struct gv_image_subject *subject, const uint32_t *inputs,
                            struct gv_case_error *error)
{
    enum gv_image_op op = subject->test.op;
    uint32_t axes = gv_axes_of(subject->spec.shape);
    bool has_more = gv_is_array(subject->spec.shape) || subject->spec.shape == GV_SHAPE_CUBE ||
                    op == GV_IMAGE_PROJECT;
    append_operand(error, "at", GV_F32, &inputs[GV_IN_POINT], axes + has_more);
    if (subject->spec.sampler.compare != GV_COMPARE_NONE) {
        append_operand(error, "reference", GV_F32, &inputs[GV_IN_CHOICE], 1);
    } else if (op == GV_IMAGE_GATHER) {
        append_operand(error, "component", GV_U32, &inputs[GV_IN_CHOICE], 1);
    } else if (op == GV_IMAGE_GATHER_ANY_OFFSET) {
        append_operand(error, "offset", GV_I32, &inputs[GV_IN_DX], 2);
    } else if (op == GV_IMAGE_GRADIENT) {
        append_operand(error, "dx", GV_F32, &inputs[GV_IN_DX], axes);
        append_operand(error, "dy", GV_F32, &inputs[GV_IN_DY], axes);
    } else if (!gv_is_gather(op)) {
        append_operand(error, "level", GV_F32, &inputs[GV_IN_LEVEL], 1);
    }
}

static void describe_inputs(const struct gv_image_subject *subject, const uint32_t *inputs,
                            struct gv_case_error *error)
{
    const struct gv_image_spec *spec = &subject->spec;
    enum gv_image_op op = subject->test.op;
    enum gv_number_type type = gv_texel_type(subject->format);
    GV_FORMAT(error->inputs, "%s of %" PRIu32 " x %" PRIu32 " x %" PRIu32,
              gv_image_format_name(spec->format), spec->width, spec->height, spec->depth);
    if (gv_uses_sampler(op)) {
        describe_sample(subject, inputs, error);
    } else if (op == GV_IMAGE_STORE) {
        append_operand(error, "stored", type, &inputs[GV_IN_POINT], 4);
    } else if (gv_is_image_atomic(op)) {
        append_operand(error, "texel", type, &inputs[GV_IN_POINT], 1);
        append_operand(error, op == GV_IMAGE_CONTENDED_ADD ? "the group adds" : "operand", type,
                       &inputs[GV_IN_POINT + 1], 1 + (op == GV_IMAGE_ATOMIC_COMPARE_EXCHANGE));
    } else {
        if (!gv_is_image_query(op)) {
            append_operand(error, "at", GV_I32, &inputs[GV_IN_POINT], 3);
        }
        append_operand(error, "level", GV_U32, &inputs[GV_IN_LEVEL], 1);
    }
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct gv_image_subject *subject = context;
    struct judged_case judged;
    judge_case(subject, chunk, index, &judged);
    describe_inputs(subject, judged.inputs, error);
    if (gv_is_image_atomic(subject->test.op)) {
        GV_APPEND(error->inputs, ": %s", judged.wrong ? "the texel afterwards" : "the result");
    } else {
        GV_APPEND(error->inputs, ": component %" PRIu32, judged.wrong);
    }
    enum gv_number_type type = gv_image_result_type(subject);
    gv_append_allowed(error->expected, sizeof error->expected, type, &judged.allowed[judged.wrong]);
    gv_append_number(error->actual, sizeof error->actual, type, judged.actual);
}

static void explain(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    struct judged_case judged;
    judge_case(subject, chunk, index, &judged);
    explanation->plane = judged.wrong;
    explanation->type = gv_image_result_type(subject);
    explanation->allowed = judged.allowed[judged.wrong];
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_image_subject subject = {.test = gv_image_test(test->member),
                                       .subtexel_bits = test->capabilities->subtexel_bits,
                                       .seed = test->seed};
    enum gv_image_op op = subject.test.op;
    subject.format = gv_texel_format(subject.test.format);
    subject.spec = gv_image_spec_of(&subject.test);
    if (!gv_is_image_query(op)) {
        uint8_t *texels = gv_allocate(test, gv_level_offset(&subject.spec, subject.spec.levels));
        if (!texels) {
            return gv_gpu_out_of_host_memory(test->gpu);
        }
        gv_make_image_texels(&subject, texels);
        subject.texels = texels;
    }
    uint32_t count = gv_image_case_count(&subject);
    bool writes = op == GV_IMAGE_STORE || gv_is_image_atomic(op);
    struct gv_cases cases = {
        .kernel = {.pipeline = gv_image_pipeline(&subject.test),
                   .operation = op,
                   .group_size = GV_IMAGE_GROUP_SIZE,
                   .word_bytes = 4,
                   .input_planes = GV_IMAGE_INPUTS,
                   .output_planes = RESULTS,
                   .work = RESULTS,
                   .max_cases = writes ? count : 0},
        .subject = &subject,
        .generate = generate,
        .judge = judge,
        .describe = describe,
        .explain = explain,
    };
    struct gv_case_image image = {
        .spec = subject.spec, .texels = subject.texels, .is_overwritten = writes};
    GV_TRY(gv_attach_image(test, &image, &cases.kernel));
    return gv_check_cases(test, &cases, count, FIRST_GROUPS);
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.008 * run->count, 0.025 * run->count);
}

const struct gv_suite gv_suite_shader_image = {
    .name = "shader.image",
    .summary = "image loads, stores, atomics, sampling and format conversion",
    GV_CASE_TEST,
    .member_count = GV_IMAGE_TEST_COUNT,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
