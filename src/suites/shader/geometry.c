/* shader.geometry.<type>.<function>.w<width>. One pipeline serves all functions of a type and
 * width. */
#include "harness/cases/case_runner.h"
#include "suites/shader/geometry_inputs.h"

#include <assert.h>
#include <inttypes.h>

GV_VECTOR_SHADERS(geometry_f16);
GV_VECTOR_SHADERS(geometry_f32);
GV_VECTOR_SHADERS(geometry_f64);
extern const struct gv_shader gv_shader_geometry_fullrange;

static const struct geometry_type {
    const struct gv_float_format *format;
    const struct gv_shader *const *shaders;
    enum gv_feature feature;
} types[] = {
    {&gv_float16, geometry_f16_shaders, GV_FEATURE_FLOAT16},
    {&gv_float32, geometry_f32_shaders, GV_FEATURE_NONE},
    {&gv_float64, geometry_f64_shaders, GV_FEATURE_FLOAT64},
};

enum {
    /* Of every function and width, a type lacks only the cross products of widths 1 and 2. */
    MISSING_CROSSES = 2,
    TESTS_PER_TYPE = GV_GEOMETRY_FUNCTION_COUNT * GV_GEOMETRY_WIDTH - MISSING_CROSSES,
    BUILT_IN_TESTS = GV_COUNT_OF(types) * TESTS_PER_TYPE,
    FULL_RANGE_TESTS = (GV_GEOMETRY_FUNCTION_COUNT - GV_GEOMETRY_DISTANCE) * GV_GEOMETRY_WIDTH,
    VECTORS = 1 << 20,
    SOFTWARE_VECTORS = 1 << 17,
    GROUP_SIZE = 64,
    FIRST_GROUPS = 64,
};
static_assert(GROUP_SIZE % GV_GEOMETRY_BLOCK == 0, "a chunk is a whole number of blocks");

/* The inputs are the planes of a's components and then those of b's. */
struct geometry_subject {
    struct gv_geometry_form form;
    uint32_t word_bytes;
    uint64_t seed;
};

static struct gv_geometry_form form_of(uint32_t member)
{
    bool full_range = member >= BUILT_IN_TESTS;
    uint32_t place = full_range ? member - BUILT_IN_TESTS + GV_GEOMETRY_DISTANCE * GV_GEOMETRY_WIDTH
                                : member % TESTS_PER_TYPE + MISSING_CROSSES;
    return (struct gv_geometry_form){
        .format = full_range ? &gv_float64 : types[member / TESTS_PER_TYPE].format,
        .function = (enum gv_geometry_function)(place / GV_GEOMETRY_WIDTH),
        .width = place % GV_GEOMETRY_WIDTH + 1,
        .full_range = full_range,
    };
}

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    static const char *const functions[GV_GEOMETRY_FUNCTION_COUNT] = {"cross", "dot", "distance",
                                                                      "length", "normalize"};
    struct gv_geometry_form form = form_of(member);
    gv_format(name, GV_NAME_SIZE, "shader.geometry.f%" PRIu32 ".%s%s.w%" PRIu32, form.format->bits,
              functions[form.function], form.full_range ? "-fullrange" : "", form.width);
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    return gv_has_feature(device,
                          member < BUILT_IN_TESTS ? types[member / TESTS_PER_TYPE].feature
                                                  : GV_FEATURE_FLOAT64,
                          reason);
}

static struct gv_pipeline_spec pipeline_spec(uint32_t member)
{
    struct gv_geometry_form form = form_of(member);
    return (struct gv_pipeline_spec){
        .shader = form.full_range ? &gv_shader_geometry_fullrange
                                  : types[member / TESTS_PER_TYPE].shaders[form.width - 1],
        .layout = &gv_case_layout,
        .constants = GV_CONSTANTS(GROUP_SIZE, form.width)};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    return gv_precompile(test, pipeline_spec(test->member));
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct geometry_subject *subject = context;
    const struct gv_geometry_form *form = &subject->form;
    size_t count = chunk->count;
    for (uint32_t first = 0; first < count; first += GV_GEOMETRY_BLOCK) {
        struct gv_geometry_block block;
        gv_geometry_operands(form, subject->seed, chunk->first + first, &block);
        for (size_t lane = 0; lane < form->width; lane++) {
            gv_geometry_store(form->format, block.a[lane], chunk->inputs, lane * count + first);
            gv_geometry_store(form->format, block.b[lane], chunk->inputs,
                              (form->width + lane) * count + first);
        }
    }
}

struct outcome {
    struct gv_geometry_operands operands;
    struct gv_exact expected[GV_GEOMETRY_WIDTH];
    double actual[GV_GEOMETRY_WIDTH];
    struct gv_geometry_error worst;
};

static void load_vector(const struct geometry_subject *subject, const void *planes, size_t first,
                        size_t stride, uint32_t width, double *vector)
{
    for (size_t lane = 0; lane < width; lane++) {
        uint64_t word = gv_load_word(planes, subject->word_bytes, first + lane * stride);
        vector[lane] = gv_float_decode(subject->form.format, word);
    }
}

static void examine(const struct geometry_subject *subject, const struct gv_chunk *chunk,
                    uint32_t index, struct outcome *outcome)
{
    const struct gv_geometry_form *form = &subject->form;
    uint32_t results = gv_geometry_result_count(form->function, form->width);
    size_t count = chunk->count;
    load_vector(subject, chunk->inputs, index, count, form->width, outcome->operands.a);
    load_vector(subject, chunk->inputs, form->width * count + index, count, form->width,
                outcome->operands.b);
    load_vector(subject, chunk->outputs, index, count, results, outcome->actual);
    gv_geometry_reference(form->function, form->width, &outcome->operands, outcome->expected);
    outcome->worst = (struct gv_geometry_error){GV_CASE_RIGHT, 0};
    for (uint32_t lane = 0; lane < results; lane++) {
        struct gv_geometry_error error =
            gv_geometry_error(form, &outcome->expected[lane], outcome->actual[lane]);
        outcome->worst.verdict = GV_MAX(outcome->worst.verdict, error.verdict);
        outcome->worst.ulp = GV_MAX(outcome->worst.ulp, error.ulp);
    }
}

static void judge_block(const struct gv_geometry_form *form, const struct gv_chunk *chunk,
                        size_t first, double *worst_ulp)
{
    size_t count = chunk->count;
    struct gv_geometry_block block;
    block.count = GV_GEOMETRY_BLOCK;
    for (size_t lane = 0; lane < form->width; lane++) {
        gv_geometry_load(form->format, chunk->inputs, lane * count + first, block.a[lane]);
        if (gv_geometry_operand_count(form->function) == 2) {
            gv_geometry_load(form->format, chunk->inputs, (form->width + lane) * count + first,
                             block.b[lane]);
        }
    }
    struct gv_exact_column expected[GV_GEOMETRY_WIDTH];
    gv_geometry_references(form->function, form->width, &block, expected);
    for (size_t lane = 0; lane < gv_geometry_result_count(form->function, form->width); lane++) {
        double actual[GV_GEOMETRY_BLOCK];
        gv_geometry_load(form->format, chunk->outputs, lane * count + first, actual);
        gv_geometry_judge(form, &expected[lane], actual, &chunk->verdicts[first], worst_ulp);
    }
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct geometry_subject *subject = context;
    for (size_t first = 0; first < chunk->count; first += GV_GEOMETRY_BLOCK) {
        judge_block(&subject->form, chunk, first, &counts->worst_ulp);
    }
    counts->wrong_cases += gv_count_verdicts(chunk, GV_CASE_WRONG);
    counts->warned_cases += gv_count_verdicts(chunk, GV_CASE_WARNED);
    counts->cases += chunk->count;
    counts->has_ulp = true;
    counts->warning = "results are less precise than doubles should be, which Vulkan permits";
}

static void describe_vector(char *text, size_t size, const char *prefix, const double *vector,
                            uint32_t width)
{
    gv_append(text, size, "%s%s", prefix, width > 1 ? "(" : "");
    for (uint32_t lane = 0; lane < width; lane++) {
        gv_append(text, size, "%s%a", lane > 0 ? ", " : "", vector[lane]);
    }
    gv_append(text, size, "%s", width > 1 ? ")" : "");
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct geometry_subject *subject = context;
    const struct gv_geometry_form *form = &subject->form;
    struct outcome outcome = {0};
    examine(subject, chunk, index, &outcome);
    describe_vector(error->inputs, sizeof error->inputs, "a=", outcome.operands.a, form->width);
    if (gv_geometry_operand_count(form->function) == 2) {
        describe_vector(error->inputs, sizeof error->inputs, " b=", outcome.operands.b,
                        form->width);
    }
    uint32_t results = gv_geometry_result_count(form->function, form->width);
    double expected[GV_GEOMETRY_WIDTH] = {0};
    for (uint32_t lane = 0; lane < results; lane++) {
        expected[lane] = gv_scaled(outcome.expected[lane].high, outcome.expected[lane].exponent);
    }
    describe_vector(error->expected, sizeof error->expected, "", expected, results);
    describe_vector(error->actual, sizeof error->actual, "", outcome.actual, results);
    error->ulp = outcome.worst.ulp;
}

static struct gv_instruction instruction_of(const struct gv_geometry_form *form,
                                            enum gv_number_type number)
{
    static const char *const names[GV_GEOMETRY_FUNCTION_COUNT] = {
        "GLSL.Cross", "Dot", "GLSL.Distance", "GLSL.Length", "GLSL.Normalize"};
    uint32_t width = form->function == GV_GEOMETRY_CROSS ? 3 : form->width;
    bool is_product = form->function == GV_GEOMETRY_DOT && width == 1;
    struct gv_instruction instruction = {
        is_product ? "FMul" : names[form->function],
        .results = {{number, (uint8_t)gv_geometry_result_count(form->function, width), 0}},
    };
    for (uint32_t i = 0; i < gv_geometry_operand_count(form->function); i++) {
        instruction.operands[i] = (struct gv_value_type){number, (uint8_t)width, 0};
    }
    return instruction;
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct geometry_subject *subject = context;
    const struct gv_geometry_form *form = &subject->form;
    struct outcome outcome = {0};
    examine(subject, chunk, index, &outcome);
    uint32_t lane = 0;
    while (lane + 1 < gv_geometry_result_count(form->function, form->width) &&
           gv_geometry_error(form, &outcome.expected[lane], outcome.actual[lane]).verdict !=
               GV_CASE_WRONG) {
        lane++;
    }
    uint32_t bits = form->format->bits;
    explanation->plane = lane;
    explanation->type = bits == 16 ? GV_F16 : bits == 32 ? GV_F32 : GV_F64;
    explanation->allowed = gv_geometry_allowed(form, &outcome.expected[lane]);
    struct gv_instruction instruction = instruction_of(form, explanation->type);
    if (form->full_range || lane >= instruction.results[0].lanes) {
        return;
    }
    explanation->instruction = instruction;
    explanation->component = lane;
    for (size_t plane = 0; plane < 2 * (size_t)form->width; plane++) {
        explanation->values.operands[plane / form->width][plane % form->width] =
            gv_load_word(chunk->inputs, subject->word_bytes, plane * chunk->count + index);
    }
}

static uint32_t vector_count(const struct gv_capabilities *capabilities)
{
    return capabilities->type == GPUVET_DEVICE_SOFTWARE ? SOFTWARE_VECTORS : VECTORS;
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_geometry_form form = form_of(test->member);
    struct geometry_subject subject = {form, form.format->bits == 64 ? 8 : 4, test->seed};
    uint32_t results = gv_geometry_result_count(form.function, form.width);
    struct gv_case_kernel kernel = {
        .pipeline = pipeline_spec(test->member),
        .operation = form.function,
        .group_size = GROUP_SIZE,
        .word_bytes = subject.word_bytes,
        .input_planes = 2 * form.width,
        .output_planes = results,
        .work = results,
    };
    struct gv_cases cases = {.kernel = kernel,
                             .subject = &subject,
                             .generate = generate,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain};
    return gv_check_cases(test, &cases, vector_count(test->capabilities), FIRST_GROUPS);
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    double vectors = (double)run->count * vector_count(gv_gpu_capabilities(run->gpu));
    return gv_estimate_cases(run, vectors * 60e-9, vectors * 100e-9);
}

const struct gv_suite gv_suite_shader_geometry = {
    .name = "shader.geometry",
    .summary = "cross, dot, distance, length and normalize, within Vulkan's error bounds",
    GV_CASE_TEST,
    .member_count = BUILT_IN_TESTS + FULL_RANGE_TESTS,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
