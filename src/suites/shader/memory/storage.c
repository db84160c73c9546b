/* shader.storage.<access>.<subject>: runs the rows of storage_test.h. */
#include "base/random.h"
#include "harness/cases/case_runner.h"
#include "suites/shader/memory/storage_test.h"

enum {
    /* Chunks have 1 to this many groups, so that sizes and arguments differ. */
    CHUNKS = 5
};

static const struct gv_storage_test *test_of(uint32_t member)
{
    return member < GV_RECORD_TEST_COUNT ? &gv_record_tests[member]
                                         : &gv_group_tests[member - GV_RECORD_TEST_COUNT];
}

static void member_name(uint32_t member, char name[GV_NAME_SIZE])
{
    gv_format(name, GV_NAME_SIZE, "shader.storage.%s", test_of(member)->name);
}

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    const struct gv_storage_test *row = test_of(member);
    return gv_has_feature(device, row->features[0], reason) &&
           gv_has_feature(device, row->features[1], reason);
}

struct subject {
    const struct gv_storage_test *row;
    struct gv_offsets offsets;
    struct gv_case_kernel kernel;
};

static struct subject subject_of(uint32_t member)
{
    const struct gv_storage_test *row = test_of(member);
    struct subject subject = {row, .kernel = row->kind->kernel};
    if (row->record.members) {
        subject.offsets =
            gv_lay_out_record(&row->record, gv_bits_of(row->type) / 8, row->kind->record_start);
    }
    struct gv_case_kernel *kernel = &subject.kernel;
    kernel->operation = row->operation;
    kernel->word_bytes = GV_OR_DEFAULT(kernel->word_bytes, 4);
    if (row->kind->count_work) {
        kernel->work = row->kind->count_work(row, &subject.offsets);
    }
    kernel->pipeline = (struct gv_pipeline_spec){.shader = row->shader,
                                                 .layout = row->is_uniform ? &gv_uniform_case_layout
                                                                           : &gv_case_layout,
                                                 .constants = GV_CONSTANTS(kernel->group_size)};
    if (row->is_uniform) {
        kernel->max_cases = GV_UNIFORM_BYTES / (kernel->input_planes * kernel->word_bytes);
    }
    return subject;
}

static enum gv_status prepare(struct gv_test_context *test)
{
    return gv_precompile(test, subject_of(test->member).kernel.pipeline);
}

/* For floats, the second and third bits of each 16 differ. They are the top of an exponent. */
static uint64_t random_word(enum gv_number_type type, uint64_t *random)
{
    const uint64_t second_bits = UINT64_C(0x4000400040004000);
    uint64_t word = gv_random64(random);
    return gv_is_float(type) ? (word & ~(second_bits >> 1)) | (~word & second_bits) >> 1 : word;
}

static void fill_chunk(const struct subject *subject, uint64_t *random, struct gv_chunk *chunk)
{
    enum gv_number_type type = subject->row->type;
    for (size_t i = 0; i < (size_t)subject->kernel.input_planes * chunk->count; i++) {
        gv_store_word(chunk->inputs, subject->kernel.word_bytes, i, random_word(type, random));
    }
    for (size_t i = 0; i < GV_CHUNK_ARGUMENTS; i++) {
        chunk->arguments[i] = (uint32_t)random_word(type, random);
    }
}

static enum gv_number_type word_type(const struct subject *subject)
{
    return subject->kernel.word_bytes == 8 ? GV_U64 : GV_U32;
}

/* A case's first wrong word, if it has one. */
struct outcome {
    struct gv_storage_group group;
    uint32_t lane;
    bool is_defined;
    bool is_wrong;
    uint32_t plane;
    struct gv_expected_word expected;
    uint64_t actual;
};

static struct outcome judge_case(const struct subject *subject, const struct gv_chunk *chunk,
                                 uint32_t index)
{
    const struct gv_case_kernel *kernel = &subject->kernel;
    uint32_t lane = index % kernel->group_size;
    struct outcome outcome = {{subject->row, kernel, &subject->offsets, chunk, index - lane},
                              .lane = lane};
    for (uint32_t plane = 0; plane < kernel->output_planes && !outcome.is_wrong; plane++) {
        outcome.plane = plane;
        outcome.expected = subject->row->kind->expect(&outcome.group, plane, lane);
        outcome.expected.mask = gv_widen(word_type(subject), outcome.expected.mask);
        outcome.expected.value &= outcome.expected.mask;
        outcome.actual =
            gv_load_word(chunk->outputs, kernel->word_bytes, (size_t)plane * chunk->count + index) &
            outcome.expected.mask;
        outcome.is_defined |= outcome.expected.mask != 0;
        outcome.is_wrong = outcome.actual != outcome.expected.value;
    }
    return outcome;
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct subject *subject = context;
    for (uint32_t i = 0; i < chunk->count; i++) {
        struct outcome outcome = judge_case(subject, chunk, i);
        chunk->verdicts[i] = outcome.is_wrong ? GV_CASE_WRONG : GV_CASE_RIGHT;
        counts->cases += outcome.is_defined;
        counts->wrong_cases += outcome.is_wrong;
    }
    counts->through_memory = subject->kernel.has_scratch ? counts->wrong_cases : 0;
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct subject *subject = context;
    struct outcome outcome = judge_case(subject, chunk, index);
    subject->row->kind->describe(&outcome.group, outcome.plane, outcome.lane, error->inputs,
                                 sizeof error->inputs);
    enum gv_number_type type = word_type(subject);
    gv_append_number(error->expected, sizeof error->expected, type, outcome.expected.value);
    gv_append_number(error->actual, sizeof error->actual, type, outcome.actual);
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    struct outcome outcome = judge_case(context, chunk, index);
    explanation->plane = outcome.plane;
    explanation->type = word_type(context);
    explanation->ignored_bits = gv_widen(explanation->type, ~outcome.expected.mask);
    gv_allow(&explanation->allowed, outcome.expected.value);
}

static enum gv_status run_test(struct gv_test_context *test)
{
    struct subject subject = subject_of(test->member);
    struct gv_cases cases = {.kernel = subject.kernel,
                             .subject = &subject,
                             .judge = judge,
                             .describe = describe,
                             .explain = explain};
    memcpy(cases.address_words, subject.row->kind->address_words, sizeof cases.address_words);
    uint64_t random = test->seed;
    for (uint32_t groups = CHUNKS; groups > 0; groups--) {
        struct gv_chunk chunk;
        GV_TRY(gv_chunk_init(test, &cases.kernel, 0, groups * cases.kernel.group_size, &chunk));
        fill_chunk(&subject, &random, &chunk);
        cases.joint_cases = subject.row->kind->sees_chunk_size ? chunk.count : 0;
        GV_TRY(gv_check_chunk(test, &cases, &chunk, NULL));
    }
    return GV_OK;
}

static double estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.01 * run->count, 0.02 * run->count);
}

const struct gv_suite gv_suite_shader_storage = {
    .name = "shader.storage",
    .summary = "narrow types, layouts, shared memory, initializers, pointers and addresses",
    GV_CASE_TEST,
    .member_count = GV_RECORD_TEST_COUNT + GV_GROUP_TEST_COUNT,
    .member_name = member_name,
    .is_supported = is_supported,
    .estimate = estimate,
    .prepare = prepare,
    .run = run_test,
};
