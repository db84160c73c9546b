/* shader.int.<type>.<operator>.w<width>. One pipeline serves all operators of a type and width,
 * but for the two 64-bit divisions: see int.comp. */
#include "harness/cases/case_runner.h"
#include "suites/shader/int_inputs.h"
#include "suites/shader/int_steps.h"

#include <inttypes.h>

GV_VECTOR_SHADERS(int_i8);
GV_VECTOR_SHADERS(int_u8);
GV_VECTOR_SHADERS(int_i16);
GV_VECTOR_SHADERS(int_u16);
GV_VECTOR_SHADERS(int_i32);
GV_VECTOR_SHADERS(int_u32);
GV_VECTOR_SHADERS(int_i64);
GV_VECTOR_SHADERS(int_u64);

static const struct int_type {
    uint32_t bits;
    bool is_signed;
    const struct gv_shader *const *shaders;
    enum gv_feature feature;
} types[] = {
    {8, true, int_i8_shaders, GV_FEATURE_INT8},    {8, false, int_u8_shaders, GV_FEATURE_INT8},
    {16, true, int_i16_shaders, GV_FEATURE_INT16}, {16, false, int_u16_shaders, GV_FEATURE_INT16},
    {32, true, int_i32_shaders, GV_FEATURE_NONE},  {32, false, int_u32_shaders, GV_FEATURE_NONE},
    {64, true, int_i64_shaders, GV_FEATURE_INT64}, {64, false, int_u64_shaders, GV_FEATURE_INT64},
};

static const uint32_t widths[] = {1, 2, 3, 4, 8, 16};

enum {
    WIDTH_COUNT = GV_COUNT_OF(widths),
    TESTS_PER_TYPE = GV_INT_OP_COUNT * WIDTH_COUNT,
    GROUP_SIZE = 64,
    FIRST_LANES = 65536,
    BLOCK = 256, /* the most cases that the host takes through each step together */
};

/* The inputs are the planes of a's lanes and then those of b's. */
struct int_subject {
    struct gv_int_form form;
    uint32_t word_bytes;
    uint64_t seed;
};

static struct gv_int_form form_of(uint32_t member)
{
    const struct int_type *type = &types[member / TESTS_PER_TYPE];
    return (struct gv_int_form){(enum gv_int_op)(member % TESTS_PER_TYPE / WIDTH_COUNT), type->bits,
                                type->is_signed, widths[member % WIDTH_COUNT]};
}

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    struct gv_int_form form = form_of(member);
    gv_format(name, GV_NAME_SIZE, "shader.int.%c%" PRIu32 ".%s.w%" PRIu32,
              form.is_signed ? 'i' : 'u', form.bits, gv_int_op_name(form.op), form.width);
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    return gv_has_feature(device, types[member / TESTS_PER_TYPE].feature, reason);
}

/* Vulkan's vectors end at four lanes: wider ones are several pieces of four. */
static struct gv_pipeline_spec pipeline_spec(uint32_t member)
{
    struct gv_int_form form = form_of(member);
    uint32_t lanes = GV_MIN(form.width, 4);
    uint32_t division = form.bits == 64 && gv_int_divides(form.op) ? form.op : 0;
    return (struct gv_pipeline_spec){.shader = types[member / TESTS_PER_TYPE].shaders[lanes - 1],
                                     .layout = &gv_case_layout,
                                     .constants =
                                         GV_CONSTANTS(GROUP_SIZE, form.width / lanes, division)};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    return gv_precompile(test, pipeline_spec(test->member));
}

/* Bits above a narrow operand are filled, to catch a compiler that does not drop them. */
static uint64_t input_word(uint32_t bits, uint64_t value)
{
    return value | ~value << (bits - 1) << 1;
}

/* The shader widens a narrow result by its type's own rule. */
static uint64_t output_word(const struct gv_int_form *form, uint64_t value)
{
    uint64_t sign = (uint64_t)form->is_signed << (form->bits - 1);
    return form->bits < 32 ? (uint32_t)((value ^ sign) - sign) : value;
}

static void store_operands(const struct int_subject *subject, const struct gv_chunk *chunk,
                           size_t at, uint32_t count, const uint64_t *values)
{
    const struct int_subject own = *subject; /* which no store can change */
    void *inputs = chunk->inputs;
    for (size_t i = 0; i < count; i++) {
        gv_store_word(inputs, own.word_bytes, at + i, input_word(own.form.bits, values[i]));
    }
}

static void load_operands(const struct int_subject *subject, const struct gv_chunk *chunk,
                          size_t at, uint32_t count, uint64_t *restrict values)
{
    uint64_t mask = gv_int_mask(subject->form.bits);
    for (size_t i = 0; i < count; i++) {
        values[i] = gv_load_word(chunk->inputs, subject->word_bytes, at + i) & mask;
    }
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct int_subject *subject = context;
    const struct gv_int_form *form = &subject->form;
    size_t b_planes = (size_t)form->width * chunk->count;
    for (uint32_t lane = 0; lane < form->width; lane++) {
        struct gv_int_stream stream = gv_int_stream(subject->seed, form->bits, lane);
        for (uint32_t first = 0; first < chunk->count; first += BLOCK) {
            uint32_t count = GV_MIN(BLOCK, chunk->count - first);
            uint64_t a[BLOCK];
            uint64_t b[BLOCK];
            gv_int_pairs(&stream, chunk->first + first, count, a, b);
            for (uint32_t i = 0; gv_int_divides(form->op) && i < count; i++) {
                b[i] = gv_int_defined_operand(form, a[i], b[i]);
            }
            size_t at = (size_t)lane * chunk->count + first;
            store_operands(subject, chunk, at, count, a);
            store_operands(subject, chunk, b_planes + at, count, b);
        }
    }
}

struct lane_result {
    struct gv_int_operands operands;
    uint64_t expected;
    uint64_t actual;
};

static struct lane_result lane_result(const struct int_subject *subject,
                                      const struct gv_chunk *chunk, uint32_t index, uint32_t lane)
{
    uint32_t bytes = subject->word_bytes;
    uint64_t mask = gv_int_mask(subject->form.bits);
    size_t b_planes = (size_t)subject->form.width * chunk->count;
    size_t at = (size_t)lane * chunk->count + index;
    struct gv_int_operands operands = {
        .a = gv_load_word(chunk->inputs, bytes, at) & mask,
        .b = gv_load_word(chunk->inputs, bytes, b_planes + at) & mask,
        .a0 = gv_load_word(chunk->inputs, bytes, index) & mask,
        .b0 = gv_load_word(chunk->inputs, bytes, b_planes + index) & mask,
    };
    uint64_t expected = output_word(&subject->form, gv_int_reference(&subject->form, &operands));
    return (struct lane_result){operands, expected, gv_load_word(chunk->outputs, bytes, at)};
}

/* Marks the wrong cases of a block, given one lane's results. */
static void compare_lane(const struct int_subject *subject, const struct gv_chunk *chunk, size_t at,
                         uint32_t count, const uint64_t *results, uint8_t *verdicts)
{
    uint64_t differences[BLOCK];
    uint64_t any = 0;
    for (size_t i = 0; i < count; i++) {
        differences[i] = gv_load_word(chunk->outputs, subject->word_bytes, at + i) ^
                         output_word(&subject->form, results[i]);
        any |= differences[i];
    }
    for (size_t i = 0; any && i < count; i++) {
        verdicts[i] = differences[i] ? GV_CASE_WRONG : verdicts[i];
    }
}

static void judge_block(const struct int_subject *subject, const struct gv_chunk *chunk,
                        uint32_t first, uint32_t count)
{
    size_t b_planes = (size_t)subject->form.width * chunk->count;
    uint64_t a[2][BLOCK]; /* lane 0, and the lane at hand if it is another */
    uint64_t b[2][BLOCK];
    for (uint32_t lane = 0; lane < subject->form.width; lane++) {
        size_t at = (size_t)lane * chunk->count + first;
        size_t row = lane > 0;
        load_operands(subject, chunk, at, count, a[row]);
        load_operands(subject, chunk, b_planes + at, count, b[row]);
        uint64_t results[BLOCK];
        gv_int_references(&subject->form, (struct gv_int_columns){a[row], b[row], a[0], b[0]},
                          count, results);
        compare_lane(subject, chunk, at, count, results, &chunk->verdicts[first]);
    }
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    for (uint32_t first = 0; first < chunk->count; first += BLOCK) {
        judge_block(context, chunk, first, GV_MIN(BLOCK, chunk->count - first));
    }
    counts->wrong_cases += gv_count_verdicts(chunk, GV_CASE_WRONG);
    counts->cases += chunk->count;
}

static void describe_operands(const struct gv_int_form *form, uint32_t lane,
                              const struct gv_int_operands *operands, struct gv_case_error *error)
{
    int digits = (int)form->bits / 4;
    if (form->width > 1) {
        GV_FORMAT(error->inputs, "lane %" PRIu32 ": ", lane);
    }
    GV_APPEND(error->inputs, "a=0x%0*" PRIx64, digits, operands->a);
    if (form->op == GV_INT_SHR_SCALAR || form->op == GV_INT_SHL_SCALAR) {
        GV_APPEND(error->inputs, " b=0x%0*" PRIx64, digits, operands->b0);
    } else if (form->op != GV_INT_NOT && form->op != GV_INT_LNOT) {
        GV_APPEND(error->inputs, " b=0x%0*" PRIx64, digits, operands->b);
    }
    if (form->op == GV_INT_SELECT && lane > 0) {
        GV_APPEND(error->inputs, ", lane 0: a=0x%0*" PRIx64 " b=0x%0*" PRIx64, digits, operands->a0,
                  digits, operands->b0);
    }
}

static uint32_t first_wrong_lane(const struct int_subject *subject, const struct gv_chunk *chunk,
                                 uint32_t index)
{
    uint32_t lane = 0;
    struct lane_result result = lane_result(subject, chunk, index, lane);
    while (result.actual == result.expected && lane + 1 < subject->form.width) {
        result = lane_result(subject, chunk, index, ++lane);
    }
    return lane;
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct int_subject *subject = context;
    const struct gv_int_form *form = &subject->form;
    uint32_t lane = first_wrong_lane(subject, chunk, index);
    struct lane_result result = lane_result(subject, chunk, index, lane);
    describe_operands(form, lane, &result.operands, error);

    /* A result that does not fit its type is shown as the whole word. */
    bool fits = result.actual == output_word(form, result.actual & gv_int_mask(form->bits));
    uint32_t bits = fits ? form->bits : 32;
    int digits = (int)bits / 4;
    GV_FORMAT(error->expected, "0x%0*" PRIx64, digits, result.expected & gv_int_mask(bits));
    GV_FORMAT(error->actual, "0x%0*" PRIx64, digits, result.actual & gv_int_mask(bits));
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct int_subject *subject = context;
    explanation->plane = first_wrong_lane(subject, chunk, index);
    explanation->type = gv_int_number_type(subject->form.bits, subject->form.is_signed);
    uint64_t expected = lane_result(subject, chunk, index, explanation->plane).expected;
    gv_allow(&explanation->allowed, gv_widen(explanation->type, expected));
}

static bool explain_step(const void *context, const struct gv_chunk *chunk, uint32_t index,
                         uint32_t step, struct gv_explanation *explanation)
{
    const struct int_subject *subject = context;
    uint32_t lane = first_wrong_lane(subject, chunk, index);
    struct gv_int_piece piece = {.wrong_lane = lane % 4};
    for (uint32_t i = 0; i < GV_MIN(subject->form.width, 4); i++) {
        piece.lanes[i] = lane_result(subject, chunk, index, lane - piece.wrong_lane + i).operands;
    }
    return gv_explain_int_step(&subject->form, &piece, step, explanation);
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_int_form form = form_of(test->member);
    struct int_subject subject = {form, form.bits == 64 ? 8 : 4, test->seed};
    struct gv_case_kernel kernel = {
        .pipeline = pipeline_spec(test->member),
        .operation = form.op,
        .group_size = GROUP_SIZE,
        .word_bytes = subject.word_bytes,
        .input_planes = 2 * form.width,
        .output_planes = form.width,
        .work = form.width,
    };
    struct gv_cases cases = {.kernel = kernel,
                             .subject = &subject,
                             .generate = generate,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain,
                             .explain_step = explain_step};
    return gv_check_cases(test, &cases, GV_INT_CASES, FIRST_LANES / form.width / GROUP_SIZE);
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.004 * run->count, 0.015 * run->count);
}

const struct gv_suite gv_suite_shader_int = {
    .name = "shader.int",
    .summary = "integer operators, in every type and vector width",
    GV_CASE_TEST,
    .member_count = GV_COUNT_OF(types) * TESTS_PER_TYPE,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
