#include "harness/cases/forms.h"

#include "harness/cases/case_image.h"
#include "harness/cases/instruction_shader.h"
#include "spirv/case_shader.h"
#include "spirv/reduce.h"

#include <inttypes.h>
#include <stdlib.h>

#define UNWRITTEN_WORD UINT32_C(0xfdfdfdfd)

enum binding {
    INPUTS,
    OUTPUTS,
    RECEIPTS,
    EXTRA, /* the scratch plane, or the inputs as a uniform buffer */
};

static bool allocate(struct gv_saved_buffer *buffer, size_t bytes)
{
    buffer->count = (uint32_t)((bytes + 3) / 4);
    buffer->words = bytes ? calloc(buffer->count, sizeof *buffer->words) : NULL;
    return buffer->words || !bytes;
}

static uint64_t wrong_word(const struct gv_wrong_case *wrong)
{
    return gv_load_word(wrong->chunk->outputs, wrong->cases->kernel.word_bytes,
                        (size_t)wrong->explanation.plane * wrong->chunk->count + wrong->index);
}

/* If the value's own bits were right, it is the rest of its word that was wrong. */
static bool is_wrongly_widened(const struct gv_wrong_case *wrong)
{
    const struct gv_explanation *explanation = &wrong->explanation;
    return gv_is_allowed(explanation->type, &explanation->allowed,
                         wrong_word(wrong) & ~explanation->ignored_bits);
}

/* Narrow integers are checked in 32 bits, and anything else for the zeros above it. */
static void expect_widened(struct gv_expectation *expectation, uint32_t word_bytes)
{
    enum gv_number_type type = expectation->type;
    struct gv_allowed *allowed = &expectation->allowed;
    if (!gv_is_float(type) && gv_bits_of(type) < 32) {
        expectation->type = gv_is_signed(type) ? GV_I32 : GV_U32;
        for (uint32_t i = 0; i < allowed->count; i++) {
            allowed->ranges[i].low = gv_widen(type, allowed->ranges[i].low);
            allowed->ranges[i].high = gv_widen(type, allowed->ranges[i].high);
        }
    } else if (gv_expected_bytes(expectation) < word_bytes) {
        expectation->offset += gv_expected_bytes(expectation);
        expectation->type = gv_bits_of(type) == 32   ? GV_U32
                            : gv_bits_of(type) == 16 ? GV_U16
                                                     : GV_U8;
        *allowed = (struct gv_allowed){.count = 1};
    }
}

static void expect(const struct gv_wrong_case *wrong, const struct gv_explanation *explanation,
                   uint32_t word, uint32_t word_bytes, struct gv_expectation *expectation)
{
    expectation->exists = true;
    expectation->offset = word * word_bytes;
    expectation->type = explanation->type;
    expectation->allowed = explanation->allowed;
    expectation->ignored_bits = explanation->ignored_bits;
    if (is_wrongly_widened(wrong)) {
        expect_widened(expectation, word_bytes);
    }
}

static void append_type(char *text, size_t size, struct gv_value_type type)
{
    gv_append(text, size, "%s", gv_number_formats[type.number].name);
    if (type.lanes > 1) {
        gv_append(text, size, "x%d", type.lanes);
    }
    if (type.columns) {
        gv_append(text, size, "x%d", type.columns);
    }
}

static void describe_instruction(const struct gv_explanation *step, char text[GV_REASON_SIZE])
{
    const struct gv_instruction *instruction = &step->instruction;
    struct gv_value_type result = instruction->results[step->result];
    text[0] = '\0';
    if (gv_component_count(result) > 1) {
        gv_append(text, GV_REASON_SIZE, "component %" PRIu32 " of ", step->component);
    }
    if (instruction->results[1].lanes > 0) {
        gv_append(text, GV_REASON_SIZE, "result %" PRIu32 " of ", step->result);
    }
    gv_append(text, GV_REASON_SIZE, "%s%s ", strchr(instruction->name, '.') ? "" : "Op",
              instruction->name);
    append_type(text, GV_REASON_SIZE, result);
    for (uint32_t i = 0; i < GV_MAX_OPERANDS && instruction->operands[i].lanes; i++) {
        struct gv_value_type type = instruction->operands[i];
        gv_append(text, GV_REASON_SIZE, "%s %c = %s", i ? "," : " with", (int)('a' + i),
                  instruction->constant_operands >> i & 1 ? "constant " : "");
        append_type(text, GV_REASON_SIZE, type);
        for (uint32_t part = 0; part < gv_component_count(type); part++) {
            gv_append(text, GV_REASON_SIZE, "%s", part ? ", " : "(");
            gv_append_number(text, GV_REASON_SIZE, type.number, step->values.operands[i][part]);
        }
        gv_append(text, GV_REASON_SIZE, ")");
    }
}

/* As in the tests, a narrow operand has junk above it, which a compiler must drop. */
static void fill_row(const struct gv_explanation *step, uint32_t word_bytes, uint32_t *words)
{
    const struct gv_instruction *instruction = &step->instruction;
    for (uint32_t operand = 0; operand < GV_MAX_OPERANDS; operand++) {
        struct gv_value_type type = instruction->operands[operand];
        bool is_constant = instruction->constant_operands >> operand & 1;
        for (uint32_t part = 0; !is_constant && part < gv_component_count(type); part++) {
            uint64_t bits = step->values.operands[operand][part];
            uint32_t size = gv_bits_of(type.number);
            uint64_t word = bits & UINT64_MAX >> (64 - size);
            word |= size == 8 || size == 16 ? (uint32_t)(~bits << size) : 0;
            memcpy(words, &word, word_bytes);
            words += word_bytes / sizeof *words;
        }
    }
}

bool gv_make_instruction_form(const struct gv_wrong_case *wrong, const struct gv_explanation *step,
                              struct gv_reproducer *reproducer)
{
    struct gv_instruction_shader shader = gv_build_instruction(&step->instruction, &step->values);
    reproducer->shader = shader.module;
    size_t row_bytes = (size_t)shader.row_words * shader.word_bytes;
    struct gv_saved_buffer *buffers = reproducer->buffers;
    if (!shader.module.words ||
        !allocate(&buffers[INPUTS], GV_INSTRUCTION_INVOCATIONS * row_bytes)) {
        return false;
    }
    describe_instruction(step, reproducer->subject);
    reproducer->layout = (struct gv_layout){
        .bindings = {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER}};
    reproducer->groups[0] = reproducer->groups[1] = reproducer->groups[2] = 1;
    for (size_t row = 0; row < GV_INSTRUCTION_INVOCATIONS; row++) {
        fill_row(step, shader.word_bytes, buffers[INPUTS].words + row * row_bytes / 4);
    }
    buffers[OUTPUTS].count = buffers[INPUTS].count;
    buffers[OUTPUTS].fill = UNWRITTEN_WORD;
    buffers[RECEIPTS].count = GV_INSTRUCTION_INVOCATIONS;
    reproducer->receipt = GV_INSTRUCTION_RECEIPT;
    uint32_t before = step->result ? gv_component_count(step->instruction.results[0]) : 0;
    reproducer->expectation.binding = OUTPUTS;
    expect(wrong, step, before + step->component, shader.word_bytes, &reproducer->expectation);
    return true;
}

/* The cases of the chunk that a reproducer has. */
struct span {
    uint32_t first;
    uint32_t count;
};

static struct span group_of(const struct gv_wrong_case *wrong)
{
    uint32_t size = GV_OR_DEFAULT(wrong->cases->joint_cases, wrong->cases->kernel.group_size);
    uint32_t first = wrong->index - wrong->index % size;
    return (struct span){first, GV_MIN(size, wrong->chunk->count - first)};
}

static void copy_cases(const struct gv_wrong_case *wrong, const void *planes, uint32_t plane,
                       struct span span, void *to)
{
    size_t word_bytes = wrong->cases->kernel.word_bytes;
    size_t first = (size_t)plane * wrong->chunk->count + span.first;
    memcpy(to, (const char *)planes + first * word_bytes, span.count * word_bytes);
}

static bool copy_inputs(const struct gv_wrong_case *wrong, struct span span, size_t least_bytes,
                        struct gv_saved_buffer *buffer)
{
    const struct gv_case_kernel *kernel = &wrong->cases->kernel;
    size_t plane_bytes = (size_t)span.count * kernel->word_bytes;
    if (!allocate(buffer, GV_MAX(plane_bytes * kernel->input_planes, least_bytes))) {
        return false;
    }
    for (uint32_t plane = 0; buffer->words && plane < kernel->input_planes; plane++) {
        copy_cases(wrong, wrong->chunk->inputs, plane, span,
                   buffer->words + plane * plane_bytes / 4);
    }
    return true;
}

static bool copy_image(const struct gv_case_image *image, struct gv_reproducer *reproducer)
{
    reproducer->image = image->spec;
    size_t bytes = image->texels ? gv_level_offset(&image->spec, image->spec.levels) : 0;
    if (!allocate(&reproducer->texels, bytes)) {
        return false;
    }
    if (bytes > 0) {
        memcpy(reproducer->texels.words, image->texels, bytes);
    }
    return true;
}

static bool add_data(const struct gv_wrong_case *wrong, struct span span,
                     struct gv_reproducer *reproducer)
{
    const struct gv_case_kernel *kernel = &wrong->cases->kernel;
    struct gv_saved_buffer *buffers = reproducer->buffers;
    uint32_t plane_words = span.count * kernel->word_bytes / 4;
    buffers[OUTPUTS].count = plane_words * kernel->output_planes;
    buffers[OUTPUTS].fill = UNWRITTEN_WORD;
    buffers[RECEIPTS].count = span.count;
    if (kernel->has_scratch) {
        buffers[EXTRA] = (struct gv_saved_buffer){.count = plane_words, .is_on_device = true};
    }
    bool has_addresses = false;
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        buffers[i].address_word = wrong->cases->address_words[i];
        has_addresses |= buffers[i].address_word > 0;
    }
    if (reproducer->needs[GV_FEATURE_BUFFER_ADDRESSES] && !has_addresses) {
        return false; /* it would follow stray pointers */
    }
    const struct gv_case_image *image = gv_image_of(kernel);
    return copy_inputs(wrong, span, 0, &buffers[INPUTS]) &&
           (reproducer->layout.bindings[EXTRA] != GV_DESCRIPTOR_UNIFORM ||
            copy_inputs(wrong, span, GV_UNIFORM_BYTES, &buffers[EXTRA])) &&
           (!image || copy_image(image, reproducer));
}

/* Of a case's output, among the words of the kernel's size in the binding that this gives. */
static uint32_t place_of(const struct gv_case_kernel *kernel, struct span span, uint32_t plane,
                         uint32_t index, uint32_t *binding)
{
    bool is_scratch = kernel->has_scratch && plane + 1 == kernel->output_planes;
    *binding = is_scratch ? EXTRA : OUTPUTS;
    return (is_scratch ? 0 : plane * span.count) + index - span.first;
}

/* Where no one word is wrong, and the test does not say which are, it is all of the group's. */
static bool add_given(const struct gv_wrong_case *wrong, struct span span,
                      struct gv_reproducer *reproducer)
{
    const struct gv_case_kernel *kernel = &wrong->cases->kernel;
    uint64_t planes = wrong->explanation.given.planes;
    if (!planes && !gv_allows_some_value(&reproducer->expectation)) {
        planes = UINT64_MAX;
    }
    struct span part = {wrong->explanation.given.first, wrong->explanation.given.count};
    if (part.count == 0) {
        part = group_of(wrong);
    }
    if (part.first < span.first || part.first + part.count > span.first + span.count) {
        return false;
    }
    uint32_t words = kernel->word_bytes / 4;
    for (uint32_t plane = 0; plane < GV_MIN(kernel->output_planes, GV_MAX_GIVEN); plane++) {
        if (!(planes >> plane & 1)) {
            continue;
        }
        struct gv_given_words *given = &reproducer->given[reproducer->given_count++];
        given->first = words * place_of(kernel, span, plane, part.first, &given->binding);
        given->words.count = (size_t)words * part.count;
        given->words.words = calloc(part.count, kernel->word_bytes);
        if (!given->words.words) {
            return false;
        }
        copy_cases(wrong, wrong->chunk->outputs, plane, part, given->words.words);
    }
    return true;
}

bool gv_make_whole_form(const struct gv_wrong_case *wrong, struct gv_reproducer *reproducer)
{
    const struct gv_case_kernel *kernel = &wrong->cases->kernel;
    const struct gv_chunk *chunk = wrong->chunk;
    /* Groups that differ by their ids cannot run alone. */
    bool keeps_all = wrong->cases->wide.subject != NULL;
    struct span span = keeps_all ? (struct span){0, chunk->count} : group_of(wrong);
    const uint32_t groups[] = {span.count / kernel->group_size, 1, 1};
    memcpy(reproducer->groups, keeps_all ? chunk->groups : groups, sizeof groups);
    reproducer->push[GV_PUSH_NONCE] = GV_SAVED_NONCE;
    reproducer->push[GV_PUSH_OPERATION] = kernel->operation;
    reproducer->push[GV_PUSH_COUNT] = span.count;
    memcpy(&reproducer->push[GV_PUSH_ARGUMENTS], chunk->arguments, sizeof chunk->arguments);
    reproducer->receipt = GV_SAVED_NONCE + kernel->work;
    struct gv_expectation *expectation = &reproducer->expectation;
    uint32_t place =
        place_of(kernel, span, wrong->explanation.plane, wrong->index, &expectation->binding);
    expect(wrong, &wrong->explanation, place, kernel->word_bytes, expectation);
    return gv_set_pipeline(reproducer, &kernel->pipeline) && add_data(wrong, span, reproducer) &&
           add_given(wrong, span, reproducer);
}

bool gv_make_reduced_form(const struct gv_wrong_case *wrong, struct gv_reproducer *reproducer)
{
    if (!gv_make_whole_form(wrong, reproducer)) {
        return false;
    }
    struct gv_words whole = reproducer->shader;
    struct gv_push_word operation = {4 * GV_PUSH_OPERATION, wrong->cases->kernel.operation};
    reproducer->shader = gv_reduce(whole.words, whole.count, reproducer->constants.values,
                                   reproducer->constants.count, operation);
    reproducer->constants = (struct gv_constants){0};
    free(whole.words);
    return reproducer->shader.words != NULL;
}
