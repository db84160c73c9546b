/* shader.program.<nn>. Each test makes a program from its seed, and a case is one invocation of it.
 *
 * A failure is first recorded and looked into like any other, so nothing that happens while the
 * program is shrunk can lose it. The shrunk program then takes the place of its first sample. */
#include "harness/cases/case_runner.h"
#include "harness/cases/reproduce.h"
#include "harness/reproducers.h"
#include "harness/resources.h"
#include "suites/shader/program/emitter.h"
#include "suites/shader/program/generator.h"
#include "suites/shader/program/printer.h"
#include "suites/shader/program/shrinker.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    PROGRAMS = 32,
    MAX_SHRINKING_COMPILES = 250,
};

/* A program that has been compiled. It points into itself. */
struct build {
    const struct gv_program *program;
    bool is_shrunk;
    struct gv_words module;
    struct gv_shader shader;
    struct gv_pipeline *pipeline;
    struct gv_cases cases;
};

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "shader.program.%02" PRIu32, member);
}

static struct gv_program_inputs inputs_of(const struct gv_chunk *chunk, uint32_t index)
{
    struct gv_program_inputs inputs;
    for (uint32_t plane = 0; plane < GV_PROGRAM_INPUTS; plane++) {
        inputs.loaded[plane] = ((const uint32_t *)chunk->inputs)[plane * chunk->count + index];
    }
    memcpy(inputs.pushed, chunk->arguments, sizeof inputs.pushed);
    return inputs;
}

struct judged_case {
    bool is_defined;
    bool is_wrong;
    uint32_t plane; /* the first wrong one */
    uint32_t expected;
    uint32_t actual;
};

static struct judged_case judge_case(const struct build *build, const struct gv_chunk *chunk,
                                     uint32_t index)
{
    struct gv_program_inputs inputs = inputs_of(chunk, index);
    struct gv_program_outputs outputs;
    bool is_defined = gv_evaluate(build->program, &inputs, &outputs);
    for (uint32_t plane = 0; plane < GV_PROGRAM_OUTPUTS && is_defined; plane++) {
        uint32_t actual = ((const uint32_t *)chunk->outputs)[plane * chunk->count + index];
        if (outputs.written >> plane & 1 && actual != outputs.words[plane]) {
            return (struct judged_case){true, true, plane, outputs.words[plane], actual};
        }
    }
    return (struct judged_case){.is_defined = is_defined};
}

static void judge(const void *subject, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    for (uint32_t i = 0; i < chunk->count; i++) {
        struct judged_case judged = judge_case(subject, chunk, i);
        chunk->verdicts[i] = judged.is_wrong ? GV_CASE_WRONG : GV_CASE_RIGHT;
        counts->cases += judged.is_defined;
        counts->wrong_cases += judged.is_wrong;
    }
}

/* Those that the program's text names. */
static void append_inputs(struct gv_case_error *error, const char *text, const char *stem,
                          const uint32_t *words, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        char name[16];
        GV_FORMAT(name, "%s%" PRIu32, stem, i);
        if (strstr(text, name)) {
            GV_APPEND(error->inputs, ", %s = 0x%" PRIx32, name, words[i]);
        }
    }
}

static void describe(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct build *build = subject;
    struct judged_case judged = judge_case(build, chunk, index);
    struct gv_program_inputs inputs = inputs_of(chunk, index);
    struct gv_text text = {0};
    gv_print_program(build->program, true, &text);
    GV_FORMAT(error->inputs, "out%" PRIu32 " of invocation %" PRIu32, judged.plane, index);
    append_inputs(error, gv_text_string(&text), "in", inputs.loaded, GV_PROGRAM_INPUTS);
    append_inputs(error, gv_text_string(&text), "push", inputs.pushed, GV_PROGRAM_PUSHED);
    const char *shown = "; the program, shrunk:";
    if (build->is_shrunk && !text.failed &&
        strlen(error->inputs) + strlen(shown) + text.count < sizeof error->inputs) {
        GV_APPEND(error->inputs, "%s%s", shown, text.bytes);
    } else {
        GV_APPEND(error->inputs, "; a program of %" PRIu32 " statements%s",
                  gv_whole_contents(build->program).statements,
                  build->is_shrunk ? " after shrinking, which --reproducers saves" : "");
    }
    gv_text_finish(&text);
    GV_FORMAT(error->expected, "0x%08" PRIx32, judged.expected);
    GV_FORMAT(error->actual, "0x%08" PRIx32, judged.actual);
}

static void explain(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    struct judged_case judged = judge_case(subject, chunk, index);
    explanation->plane = judged.plane;
    explanation->type = GV_U32;
    gv_allow(&explanation->allowed, judged.expected);
}

/* The build is to be released whatever the status. A pipeline that was refused is GV_OK. */
static enum gv_status compile(struct gv_test_context *test, const struct gv_program *program,
                              struct build *build)
{
    *build = (struct build){.program = program, .module = gv_emit_program(program)};
    build->shader =
        (struct gv_shader){"program", build->module.words, build->module.count * sizeof(uint32_t)};
    struct gv_pipeline_spec spec = {.shader = &build->shader, .layout = &gv_case_layout};
    if (!build->module.words) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    GV_TRY(gv_compile_pipeline(test, &spec, &build->pipeline));
    build->cases = (struct gv_cases){
        .kernel = {.pipeline = spec,
                   .group_size = GV_PROGRAM_GROUP_SIZE,
                   .word_bytes = 4,
                   .input_planes = GV_PROGRAM_INPUTS,
                   .output_planes = GV_PROGRAM_OUTPUTS,
                   .work = 1,
                   .compiled = build->pipeline},
        .subject = build,
        .judge = judge,
        .describe = describe,
    };
    return GV_OK;
}

static void release(struct build *build)
{
    gv_pipeline_destroy(build->pipeline);
    free(build->module.words);
}

static enum gv_status make_chunk(struct gv_test_context *test, const struct build *build,
                                 uint32_t first, struct gv_chunk *chunk)
{
    GV_TRY(gv_chunk_init(test, &build->cases.kernel, first, GV_PROGRAM_DISPATCH_CASES, chunk));
    for (uint32_t i = 0; i < chunk->count; i++) {
        struct gv_program_inputs inputs = gv_generate_inputs(test->seed, first + i);
        for (uint32_t plane = 0; plane < GV_PROGRAM_INPUTS; plane++) {
            ((uint32_t *)chunk->inputs)[plane * chunk->count + i] = inputs.loaded[plane];
        }
        memcpy(chunk->arguments, inputs.pushed, sizeof inputs.pushed);
    }
    return GV_OK;
}

struct search {
    struct gv_test_context *test;
    uint32_t first;  /* of the chunk that was wrong */
    uint32_t sample; /* the test's first of that chunk */
    uint32_t compiles;
    enum gv_status status;
};

static bool is_defined(const struct search *search, const struct gv_program *program)
{
    for (uint32_t i = 0; i < GV_PROGRAM_DISPATCH_CASES; i++) {
        struct gv_program_inputs inputs = gv_generate_inputs(search->test->seed, search->first + i);
        struct gv_program_outputs outputs;
        if (!gv_evaluate(program, &inputs, &outputs)) {
            return false;
        }
    }
    return true;
}

/* Runs the chunk without recording it. Sets `index` to a case that is wrong, and the same when run
 * again, or else to the chunk's count. */
static enum gv_status find_wrong_case(const struct search *search, const struct build *build,
                                      struct gv_chunk *chunk, uint32_t *index)
{
    const struct gv_case_kernel *kernel = &build->cases.kernel;
    GV_TRY(make_chunk(search->test, build, search->first, chunk));
    GV_TRY(gv_chunk_compute(search->test, kernel, chunk, NULL));
    GV_TRY(gv_chunk_rerun(search->test, kernel, chunk, NULL));
    for (*index = 0; *index < chunk->count; ++*index) {
        struct judged_case judged = judge_case(build, chunk, *index);
        const uint32_t *again = chunk->second_outputs;
        if (judged.is_wrong && again[judged.plane * chunk->count + *index] == judged.actual) {
            break;
        }
    }
    return GV_OK;
}

/* A wrong branch can skip a program's receipt, and then does so each time. The first trial and the
 * last run are of programs that have left theirs, so a GPU that has stopped working still shows. */
static enum gv_status run_trial(const struct search *search, const struct build *build,
                                bool *is_wrong)
{
    struct gv_failure earlier = search->test->failure;
    struct gv_chunk chunk = {0};
    uint32_t index = 0;
    enum gv_status status = find_wrong_case(search, build, &chunk, &index);
    *is_wrong = status == GV_OK && index < chunk.count;
    if (status == GV_WORK_NOT_DONE && search->compiles > 1 &&
        find_wrong_case(search, build, &chunk, &index) == GV_WORK_NOT_DONE) {
        search->test->failure = earlier;
        return GV_OK;
    }
    return status;
}

/* A program that is refused, or leaves no receipt, is another fault than the one that is followed.
 */
static enum gv_trial try_program(void *user, const struct gv_program *program)
{
    struct search *search = user;
    search->status = gv_check_stop(search->test);
    if (search->status != GV_OK || search->compiles == MAX_SHRINKING_COMPILES) {
        return GV_TRIAL_STOP;
    }
    if (!is_defined(search, program)) {
        return GV_TRIAL_UNDO;
    }
    search->compiles++;
    struct build build;
    search->status = compile(search->test, program, &build);
    bool is_wrong = false;
    if (search->status == GV_OK && gv_pipeline_failure(build.pipeline)->status == GV_OK) {
        search->status = run_trial(search, &build, &is_wrong);
    }
    release(&build);
    if (search->status != GV_OK) {
        return GV_TRIAL_STOP;
    }
    return is_wrong ? GV_TRIAL_KEEP : GV_TRIAL_UNDO;
}

static enum gv_status note_no_return(const struct search *search)
{
    if (search->status == GV_OK && gv_wants_reproducer(search->test)) {
        gv_note_no_reproducer(search->test, "the wrong result did not come back");
    }
    return search->status;
}

static enum gv_status show_shrunk(const struct search *search, struct build *build)
{
    struct gv_test_context *test = search->test;
    struct gv_chunk chunk;
    uint32_t index = 0;
    GV_TRY(gv_require_pipeline(test, build->pipeline));
    GV_TRY(find_wrong_case(search, build, &chunk, &index));
    if (index == chunk.count) {
        return note_no_return(search);
    }
    build->is_shrunk = true;
    struct gv_case_error error = gv_result_so_far(test)->details->cases[search->sample];
    describe(build, &chunk, index, &error);
    error.repeats = GV_REPEAT_SAME;
    gv_replace_sample(test, search->sample, &error);

    if (!gv_wants_reproducer(test)) {
        return GV_OK;
    }
    struct gv_text source = {0};
    gv_print_interface(&source);
    gv_print_program(build->program, false, &source);
    build->cases.explain = explain;
    build->cases.source = source.failed ? NULL : source.bytes;
    enum gv_status status = gv_reproduce_case(test, &build->cases, &chunk, index);
    gv_text_finish(&source);
    return status;
}

static enum gv_status shrink(struct search *search, struct gv_program *program)
{
    if (try_program(search, program) != GV_TRIAL_KEEP) {
        return note_no_return(search);
    }
    gv_shrink(program, try_program, search);
    GV_TRY(search->status);
    struct build build;
    enum gv_status status = compile(search->test, program, &build);
    status = status == GV_OK ? show_shrunk(search, &build) : status;
    release(&build);
    return status;
}

static uint32_t sample_count(const struct gv_test_context *test)
{
    const struct gv_error_details *details = gv_result_so_far(test)->details;
    return details ? details->case_count : 0;
}

/* A wrong case gets a sample, even where a known defect excuses it, until the test has enough. */
static bool has_new_sample(const struct search *search)
{
    return sample_count(search->test) > search->sample;
}

/* Ends at the first chunk that is wrong. */
static enum gv_status check(struct search *search, const struct build *build)
{
    struct gv_test_context *test = search->test;
    GV_TRY(gv_require_pipeline(test, build->pipeline));
    search->sample = sample_count(test);
    for (uint32_t i = 0; i < GV_PROGRAM_DISPATCHES && !test->has_errors && !has_new_sample(search);
         i++) {
        struct gv_chunk chunk;
        search->first = i * GV_PROGRAM_DISPATCH_CASES;
        GV_TRY(make_chunk(test, build, search->first, &chunk));
        GV_TRY(gv_check_chunk(test, &build->cases, &chunk, NULL));
    }
    return GV_OK;
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct gv_program *program = gv_allocate(test, sizeof *program);
    if (!program) {
        return gv_gpu_out_of_host_memory(test->gpu);
    }
    GV_TRY(gv_check_stop(test));
    gv_generate_program(test->seed, program);
    struct search search = {.test = test};
    struct build build;
    enum gv_status status = compile(test, program, &build);
    status = status == GV_OK ? check(&search, &build) : status;
    release(&build);
    return status == GV_OK && has_new_sample(&search) ? shrink(&search, program) : status;
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.1 * run->count, 0.15 * run->count);
}

const struct gv_suite gv_suite_shader_program = {
    .name = "shader.program",
    .summary = "random programs of loops, branches, calls and arrays",
    GV_CASE_TEST,
    .member_count = PROGRAMS,
    .member_name = member_name,
    .estimate = estimate,
    .run = run_test,
};
