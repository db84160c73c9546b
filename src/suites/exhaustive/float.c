/* exhaustive.float.<function>: a function of one 32-bit float, on all 2^32 of them. An invocation
 * computes a run of consecutive ones, and the host judges every result. */
#include "suites/exhaustive/float_runs.h"
#include "suites/shader/float/form.h"

extern const struct gv_shader gv_shader_exhaustive_f32;

enum {
    RUNS = (1 << 30) / (GV_RUN_LENGTH / 4),
    FIRST_GROUPS = 4,
    /* The functions of one float are the first rows of their two tables. */
    COMMON_FUNCTIONS = 10,
    ELEMENTARY_FUNCTIONS = 18,
};

static struct gv_float_form form_of(uint32_t member)
{
    bool is_common = member < COMMON_FUNCTIONS;
    uint32_t code = is_common ? member : member - COMMON_FUNCTIONS;
    return (struct gv_float_form){
        .row = &(is_common ? gv_float_common : gv_float_elementary).rows[code],
        .table = is_common ? GV_FLOAT_COMMON : GV_FLOAT_ELEMENTARY,
        .code = code,
        .type = GV_F32,
        .lanes = 1,
    };
}

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "exhaustive.float.%s", form_of(member).row->name);
}

static struct gv_pipeline_spec pipeline_spec(uint32_t member)
{
    struct gv_float_form form = form_of(member);
    return (struct gv_pipeline_spec){
        .shader = &gv_shader_exhaustive_f32,
        .layout = &gv_case_layout,
        .constants = GV_CONSTANTS(GV_RUN_GROUP, (uint32_t)form.table, form.code, GV_RUN_LENGTH)};
}

static enum gv_status prepare(struct gv_test_context *test)
{
    return gv_precompile(test, pipeline_spec(test->member));
}

static void generate(const void *form, const struct gv_chunk *chunk)
{
    (void)form;
    uint32_t *inputs = chunk->inputs;
    for (uint32_t i = 0; i < chunk->count; i++) {
        /* An odd factor visits every run once, and spreads even the first few over all values. */
        inputs[i] = (chunk->first + i) * UINT32_C(0x278ddf) * GV_RUN_LENGTH;
    }
}

static void judge(const void *form, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    gv_judge_runs(form, chunk, counts);
}

/* The first result of the run with the worst verdict. */
static struct gv_expected find_worst(const struct gv_float_form *form, const struct gv_chunk *chunk,
                                     uint32_t run, struct gv_explanation *explanation)
{
    *explanation = (struct gv_explanation){.type = GV_F32};
    explanation->instruction = gv_float_instruction(form);
    enum gv_case_verdict worst = GV_CASE_RIGHT;
    struct gv_expected found = {0};
    for (uint32_t place = 0; place < GV_RUN_LENGTH && worst != GV_CASE_WRONG; place++) {
        uint32_t operand = ((const uint32_t *)chunk->inputs)[run] + place;
        uint32_t result = ((const uint32_t *)chunk->outputs)[(size_t)place * chunk->count + run];
        struct gv_expected expected;
        enum gv_case_verdict verdict = gv_judge_float(form, operand, result, &expected);
        if (verdict > worst) {
            worst = verdict;
            found = expected;
            explanation->plane = place;
            explanation->values.operands[0][0] = operand;
            explanation->values.results[0][0] = result;
        }
    }
    explanation->allowed = found.allowed;
    return found;
}

static void explain(const void *form, const struct gv_chunk *chunk, uint32_t run,
                    struct gv_explanation *explanation)
{
    find_worst(form, chunk, run, explanation);
}

static void describe(const void *form, const struct gv_chunk *chunk, uint32_t run,
                     struct gv_case_error *error)
{
    struct gv_explanation worst;
    struct gv_expected expected = find_worst(form, chunk, run, &worst);
    GV_FORMAT(error->inputs, "a=");
    gv_append_number(error->inputs, sizeof error->inputs, GV_F32, worst.values.operands[0][0]);
    gv_append_allowed(error->expected, sizeof error->expected, GV_F32, &worst.allowed);
    gv_append_number(error->actual, sizeof error->actual, GV_F32, worst.values.results[0][0]);
    error->ulp = expected.has_ulp ? expected.ulp : (double)NAN;
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_float_form form = form_of(test->member);
    struct gv_cases cases = {
        .kernel = {.pipeline = pipeline_spec(test->member),
                   .group_size = GV_RUN_GROUP,
                   .word_bytes = 4,
                   .input_planes = 1,
                   .output_planes = GV_RUN_LENGTH,
                   .work = GV_RUN_LENGTH},
        .subject = &form,
        .generate = generate,
        .judge = judge,
        .describe = describe,
        .explain = explain,
    };
    return gv_check_cases(test, &cases, RUNS, FIRST_GROUPS);
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, run->count * 15.0, run->count * 15.0);
}

const struct gv_suite gv_suite_exhaustive_float = {
    .name = "exhaustive.float",
    .summary = "functions of one 32-bit float, on every input",
    GV_CASE_TEST,
    .member_count = COMMON_FUNCTIONS + ELEMENTARY_FUNCTIONS,
    .member_name = member_name,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
