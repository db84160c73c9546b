/* exhaustive.int.<i16|u16>.<operator>: all 2^32 pairs (a, b), as the vectors (a, b) and (b, a).
 *
 * There are too many results for the host, so the device compares each with that of a 32-bit
 * formulation. One invocation takes a row: one a, and ROW_PAIRS values of b. The host checks one
 * result of each row, and the first that the device found wrong. */
#include "harness/cases/case_runner.h"
#include "harness/receipts.h"
#include "suites/shader/int_steps.h"

#include <inttypes.h>

extern const struct gv_shader gv_shader_exhaustive_i16, gv_shader_exhaustive_u16;

enum {
    ROW_PAIRS = 4096,
    ROWS = 65536 / ROW_PAIRS * 65536,
    GROUP_SIZE = 64,
    FIRST_GROUPS = 2,
    /* Enough to keep the device busy. */
    MAX_THREADS = 4,
};

/* These three are as in exhaustive/int.comp. */
enum mode {
    MODE_COMPARE,
    MODE_SELF_CHECK,
};

enum input_plane {
    IN_START,      /* the row's first pair: a in the high half */
    IN_WIDE_START, /* the same, but the compiler cannot know it, and so cannot skip comparing */
    IN_PROBE,      /* the place in the row of the host's sample, and of the planted errors */
    IN_PLANTED,    /* how many errors the self-check plants */
    INPUT_PLANES,
};

enum output_plane {
    OUT_WRONG_COUNT,
    OUT_WRONG_PLACE, /* of the first wrong pair; the next two are its results */
    OUT_NARROW,
    OUT_WIDE,
    OUT_SAMPLE,
    OUTPUT_PLANES,
};

struct exhaustive_subject {
    struct gv_int_form form;
    uint64_t seed;
};

static struct gv_int_form form_of(uint32_t member)
{
    return (struct gv_int_form){(enum gv_int_op)(member % GV_INT_OP_COUNT), 16,
                                member < GV_INT_OP_COUNT, 2};
}

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    struct gv_int_form form = form_of(member);
    gv_format(name, GV_NAME_SIZE, "exhaustive.int.%c16.%s", form.is_signed ? 'i' : 'u',
              gv_int_op_name(form.op));
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    (void)member;
    return gv_has_feature(device, GV_FEATURE_INT16, reason);
}

static struct gv_pipeline_spec pipeline_spec(uint32_t member)
{
    struct gv_int_form form = form_of(member);
    return (struct gv_pipeline_spec){.shader = form.is_signed ? &gv_shader_exhaustive_i16
                                                              : &gv_shader_exhaustive_u16,
                                     .layout = &gv_case_layout,
                                     .constants = GV_CONSTANTS(GROUP_SIZE, form.op, ROW_PAIRS)};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    return gv_precompile(test, pipeline_spec(test->member));
}

static uint32_t input(const struct gv_chunk *chunk, enum input_plane plane, uint32_t row)
{
    return ((const uint32_t *)chunk->inputs)[plane * chunk->count + row];
}

static uint32_t output(const struct gv_chunk *chunk, enum output_plane plane, uint32_t row)
{
    return ((const uint32_t *)chunk->outputs)[plane * chunk->count + row];
}

/* Both lanes of the result, lane 0 in the low half. */
static uint32_t reference(const struct gv_int_form *form, uint32_t pair)
{
    uint64_t a = pair >> 16;
    uint64_t b = pair & 0xffff;
    return (uint32_t)(gv_int_reference(form, &(struct gv_int_operands){a, b, a, b}) |
                      gv_int_reference(form, &(struct gv_int_operands){b, a, a, b}) << 16);
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct exhaustive_subject *subject = context;
    uint32_t *inputs = chunk->inputs;
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint32_t row = chunk->first + i;
        uint64_t state = subject->seed + row;
        uint32_t probe = gv_random32(&state) % ROW_PAIRS;
        /* An odd factor visits every row once, and spreads even the first few over all values. */
        uint32_t start = row * UINT32_C(0x9e3779b9) * ROW_PAIRS;
        inputs[IN_START * chunk->count + i] = start;
        inputs[IN_WIDE_START * chunk->count + i] = start;
        inputs[IN_PROBE * chunk->count + i] = probe;
        inputs[IN_PLANTED * chunk->count + i] = GV_MIN(row % 4 * row, ROW_PAIRS - probe);
    }
}

static uint32_t probed_pair(const struct gv_chunk *chunk, uint32_t row)
{
    return input(chunk, IN_START, row) + input(chunk, IN_PROBE, row);
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct exhaustive_subject *subject = context;
    for (uint32_t row = 0; row < chunk->count; row++) {
        uint32_t wrong = GV_MIN(output(chunk, OUT_WRONG_COUNT, row), ROW_PAIRS);
        /* Where both formulations are wrong in the same way, only the host can tell. */
        if (wrong == 0) {
            wrong = output(chunk, OUT_SAMPLE, row) !=
                    reference(&subject->form, probed_pair(chunk, row));
        }
        if (wrong > 0) {
            chunk->verdicts[row] = GV_CASE_WRONG;
            counts->wrong_cases += wrong;
        }
    }
    counts->cases += (uint64_t)chunk->count * ROW_PAIRS;
}

static void describe_lanes(char *text, size_t size, const char *prefix, uint32_t lanes)
{
    gv_append(text, size, "%s(0x%04" PRIx32 ", 0x%04" PRIx32 ")", prefix, lanes & 0xffff,
              lanes >> 16);
}

struct wrong_pair {
    uint32_t pair;
    uint32_t expected;
    uint32_t actual;
    bool is_wide; /* it is the 32-bit formulation that is wrong */
};

static struct wrong_pair first_wrong_pair(const struct exhaustive_subject *subject,
                                          const struct gv_chunk *chunk, uint32_t row)
{
    bool seen_by_device = output(chunk, OUT_WRONG_COUNT, row) > 0;
    uint32_t pair = seen_by_device
                        ? input(chunk, IN_START, row) + output(chunk, OUT_WRONG_PLACE, row)
                        : probed_pair(chunk, row);
    uint32_t expected = reference(&subject->form, pair);
    uint32_t narrow = output(chunk, seen_by_device ? OUT_NARROW : OUT_SAMPLE, row);
    bool is_wide = narrow == expected;
    return (struct wrong_pair){pair, expected, is_wide ? output(chunk, OUT_WIDE, row) : narrow,
                               is_wide};
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t row,
                     struct gv_case_error *error)
{
    struct wrong_pair wrong = first_wrong_pair(context, chunk, row);
    describe_lanes(error->inputs, sizeof error->inputs, "a=", wrong.pair << 16 | wrong.pair >> 16);
    describe_lanes(error->inputs, sizeof error->inputs, " b=", wrong.pair);
    GV_APPEND(error->inputs, "%s", wrong.is_wide ? ", computed in 32 bits" : "");
    describe_lanes(error->expected, sizeof error->expected, "", wrong.expected);
    describe_lanes(error->actual, sizeof error->actual, "", wrong.actual);
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t row,
                    struct gv_explanation *explanation)
{
    bool seen_by_device = output(chunk, OUT_WRONG_COUNT, row) > 0;
    explanation->plane = seen_by_device ? OUT_WRONG_COUNT : OUT_SAMPLE;
    explanation->type = GV_U32;
    gv_allow(&explanation->allowed,
             seen_by_device ? 0 : first_wrong_pair(context, chunk, row).expected);
}

static bool explain_step(const void *context, const struct gv_chunk *chunk, uint32_t row,
                         uint32_t step, struct gv_explanation *explanation)
{
    struct gv_int_form form = ((const struct exhaustive_subject *)context)->form;
    struct wrong_pair wrong = first_wrong_pair(context, chunk, row);
    enum gv_number_type narrow = gv_int_number_type(16, form.is_signed);
    form.bits = wrong.is_wide ? 32 : 16;
    uint64_t a = gv_widen(narrow, wrong.pair >> 16) & gv_int_mask(form.bits);
    uint64_t b = gv_widen(narrow, wrong.pair) & gv_int_mask(form.bits);
    struct gv_int_piece piece = {{{a, b, a, b}, {b, a, a, b}},
                                 ((wrong.expected ^ wrong.actual) & 0xffff) == 0};
    return gv_explain_int_step(&form, &piece, step, explanation);
}

/* The shader compares the 32-bit results with themselves, but for the planted errors: so this
 * holds even if the operator is wrong. */
static enum gv_status self_check(struct gv_test_context *test, const struct gv_cases *cases)
{
    struct gv_case_kernel kernel = cases->kernel;
    kernel.operation = MODE_SELF_CHECK;
    struct gv_chunk chunk;
    GV_TRY(gv_chunk_init(test, &kernel, 0, GROUP_SIZE, &chunk));
    generate(cases->subject, &chunk);
    GV_TRY(gv_chunk_compute(test, &kernel, &chunk, NULL));
    struct gv_self_check check = {.unit = "wrong result", .described_rightly = true};
    for (uint32_t row = 0; row < chunk.count; row++) {
        uint32_t planted = input(&chunk, IN_PLANTED, row);
        uint32_t counted = output(&chunk, OUT_WRONG_COUNT, row);
        bool located = output(&chunk, OUT_WRONG_PLACE, row) == input(&chunk, IN_PROBE, row) &&
                       output(&chunk, OUT_NARROW, row) != output(&chunk, OUT_WIDE, row);
        check.planted += planted;
        check.counted += counted;
        check.described_rightly &= counted == planted && (planted == 0 || located);
    }
    return gv_require_self_check(test, check);
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct exhaustive_subject subject = {form_of(test->member), test->seed};
    struct gv_case_kernel kernel = {
        .pipeline = pipeline_spec(test->member),
        .operation = MODE_COMPARE,
        .group_size = GROUP_SIZE,
        .word_bytes = 4,
        .input_planes = INPUT_PLANES,
        .output_planes = OUTPUT_PLANES,
        .work = ROW_PAIRS,
    };
    struct gv_cases cases = {.kernel = kernel,
                             .subject = &subject,
                             .generate = generate,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain,
                             .explain_step = explain_step};
    GV_TRY(self_check(test, &cases));
    return gv_check_cases(test, &cases, ROWS, FIRST_GROUPS);
}

/* GPUs do a few operations in the time in which they stream a byte; a pair takes some tens. */
static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    return run->count * 8.0 * (double)ROWS * (double)ROW_PAIRS / bytes_per_second;
}

const struct gv_suite gv_suite_exhaustive_int = {
    .name = "exhaustive.int",
    .summary = "16-bit integer operators, on every pair of operands",
    GV_CASE_TEST,
    .member_count = 2 * GV_INT_OP_COUNT,
    .member_name = member_name,
    .max_threads = MAX_THREADS,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
