#include "harness/cases/operation.h"

#include "base/random.h"

#include <inttypes.h>

enum {
    FIRST_GROUPS = 64
};

struct subject {
    const struct gv_operation *operation;
    uint64_t seed;
    uint32_t input_planes;
};

/* A case with the verdict on it. */
struct outcome {
    struct gv_values values;
    struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS];
    enum gv_case_verdict verdict;
    bool is_defined;
    bool has_ulp;
    double worst_ulp;

    /* The first component that has that verdict. */
    uint32_t result;
    uint32_t component;
    uint32_t plane;
    uint64_t word;
    bool is_widened;
};

static uint32_t count_planes(const struct gv_value_type *types, size_t count)
{
    uint32_t planes = 0;
    for (size_t i = 0; i < count; i++) {
        planes += gv_component_count(types[i]);
    }
    return planes;
}

static uint64_t input_word(enum gv_number_type type, uint64_t bits)
{
    uint64_t above = UINT64_MAX << (gv_bits_of(type) - 1) << 1;
    return (bits & ~above) | (~bits << (gv_bits_of(type) - 1) << 1);
}

/* A shader widens to 32 bits, and leaves the rest of a wide word 0. */
static uint64_t output_word(enum gv_number_type type, uint64_t bits)
{
    return gv_bits_of(type) == 64 ? bits : (uint32_t)gv_widen(type, bits);
}

static void generate(const void *context, const struct gv_chunk *chunk)
{
    const struct subject *subject = context;
    const struct gv_operation *operation = subject->operation;
    struct gv_values values = {0};
    for (uint32_t i = 0; i < chunk->count; i++) {
        uint64_t random = subject->seed + chunk->first + i;
        random = gv_random64(&random);
        operation->generate(operation, chunk->first + i, &random, &values);
        size_t plane = 0;
        for (size_t operand = 0; operand < GV_MAX_OPERANDS; operand++) {
            struct gv_value_type type = operation->instruction.operands[operand];
            for (uint32_t part = 0; part < gv_component_count(type); part++) {
                gv_store_word(chunk->inputs, operation->word_bytes, plane++ * chunk->count + i,
                              input_word(type.number, values.operands[operand][part]));
            }
        }
        for (; plane < subject->input_planes; plane++) {
            gv_store_word(chunk->inputs, operation->word_bytes, plane * chunk->count + i, 0);
        }
    }
}

static void load_values(const struct gv_operation *operation, const struct gv_chunk *chunk,
                        uint32_t index, struct outcome *outcome)
{
    size_t at = index;
    for (size_t operand = 0; operand < GV_MAX_OPERANDS; operand++) {
        struct gv_value_type type = operation->instruction.operands[operand];
        for (uint32_t part = 0; part < gv_component_count(type); part++, at += chunk->count) {
            outcome->values.operands[operand][part] =
                gv_widen(type.number, gv_load_word(chunk->inputs, operation->word_bytes, at));
        }
    }
    at = index;
    for (size_t result = 0; result < GV_MAX_RESULTS; result++) {
        struct gv_value_type type = operation->instruction.results[result];
        for (uint32_t part = 0; part < gv_component_count(type); part++, at += chunk->count) {
            outcome->values.results[result][part] =
                gv_widen(type.number, gv_load_word(chunk->outputs, operation->word_bytes, at));
            outcome->expected[result][part] = (struct gv_expected){0};
        }
    }
}

static void judge_component(struct outcome *outcome, enum gv_number_type type, uint32_t result,
                            uint32_t component, uint32_t plane, uint64_t word)
{
    const struct gv_expected *expected = &outcome->expected[result][component];
    if (expected->is_undefined) {
        return;
    }
    if (expected->has_ulp) {
        outcome->has_ulp = true;
        outcome->worst_ulp = GV_MAX(outcome->worst_ulp, expected->ulp);
    }
    bool is_widened = word == output_word(type, word);
    enum gv_case_verdict verdict = expected->warning ? GV_CASE_WARNED : GV_CASE_RIGHT;
    if (!is_widened || !gv_is_allowed(type, &expected->allowed, word)) {
        verdict = GV_CASE_WRONG;
    }
    if (verdict > outcome->verdict || !outcome->is_defined) {
        outcome->is_defined = true;
        outcome->verdict = verdict;
        outcome->result = result;
        outcome->component = component;
        outcome->plane = plane;
        outcome->word = word;
        outcome->is_widened = is_widened;
    }
}

static void judge_case(const struct gv_operation *operation, const struct gv_chunk *chunk,
                       uint32_t index, struct outcome *outcome)
{
    load_values(operation, chunk, index, outcome);
    operation->expect(operation, &outcome->values, outcome->expected);
    outcome->verdict = GV_CASE_RIGHT;
    outcome->is_defined = false;
    uint32_t plane = 0;
    for (uint32_t result = 0; result < GV_MAX_RESULTS; result++) {
        struct gv_value_type type = operation->instruction.results[result];
        for (uint32_t part = 0; part < gv_component_count(type); part++, plane++) {
            judge_component(outcome, type.number, result, part, plane,
                            gv_load_word(chunk->outputs, operation->word_bytes,
                                         (size_t)plane * chunk->count + index));
        }
    }
}

static void judge(const void *context, const struct gv_chunk *chunk, struct gv_case_counts *counts)
{
    const struct subject *subject = context;
    struct outcome outcome = {0};
    for (uint32_t i = 0; i < chunk->count; i++) {
        judge_case(subject->operation, chunk, i, &outcome);
        chunk->verdicts[i] = (uint8_t)outcome.verdict;
        counts->cases += outcome.is_defined;
        counts->wrong_cases += outcome.verdict == GV_CASE_WRONG;
        if (outcome.verdict == GV_CASE_WARNED) {
            counts->warned_cases++;
            counts->warning = outcome.expected[outcome.result][outcome.component].warning;
        }
    }
    counts->has_ulp = outcome.has_ulp;
    counts->worst_ulp = outcome.worst_ulp;
}

static void describe_operands(const struct gv_instruction *instruction,
                              const struct gv_values *values, struct gv_case_error *error)
{
    for (int operand = 0; operand < GV_MAX_OPERANDS; operand++) {
        struct gv_value_type type = instruction->operands[operand];
        uint32_t count = gv_component_count(type);
        for (uint32_t part = 0; part < count; part++) {
            if (part == 0) {
                GV_APPEND(error->inputs, "%s%c=%s", operand ? " " : "", 'a' + operand,
                          count > 1 ? "[" : "");
            }
            gv_append_number(error->inputs, sizeof error->inputs, type.number,
                             values->operands[operand][part]);
            GV_APPEND(error->inputs, "%s", part + 1 < count ? ", " : count > 1 ? "]" : "");
        }
    }
}

static void describe(const void *context, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error)
{
    const struct gv_operation *operation = ((const struct subject *)context)->operation;
    const struct gv_instruction *instruction = &operation->instruction;
    struct outcome outcome = {0};
    judge_case(operation, chunk, index, &outcome);
    struct gv_value_type type = instruction->results[outcome.result];
    if (instruction->results[1].lanes > 0) {
        GV_FORMAT(error->inputs, "result %" PRIu32 ", ", outcome.result);
    }
    if (gv_component_count(type) > 1) {
        GV_APPEND(error->inputs, "component %" PRIu32 ", ", outcome.component);
    }
    describe_operands(instruction, &outcome.values, error);

    const struct gv_expected *expected = &outcome.expected[outcome.result][outcome.component];
    gv_append_allowed(error->expected, sizeof error->expected, type.number, &expected->allowed);
    if (outcome.is_widened) {
        gv_append_number(error->actual, sizeof error->actual, type.number, outcome.word);
    } else {
        GV_FORMAT(error->actual, "0x%" PRIx64 ", which does not fit the type", outcome.word);
    }
    error->ulp = expected->has_ulp ? expected->ulp : (double)NAN;
}

static void explain(const void *context, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation)
{
    const struct gv_operation *operation = ((const struct subject *)context)->operation;
    struct outcome outcome = {0};
    judge_case(operation, chunk, index, &outcome);
    *explanation = (struct gv_explanation){
        .plane = outcome.plane,
        .type = operation->instruction.results[outcome.result].number,
        .allowed = outcome.expected[outcome.result][outcome.component].allowed,
        .instruction = operation->instruction,
        .values = outcome.values,
        .result = outcome.result,
        .component = outcome.component,
    };
}

enum gv_status gv_check_operation(struct gv_test_context *test,
                                  const struct gv_operation *operation)
{
    const struct gv_instruction *instruction = &operation->instruction;
    uint32_t operands = count_planes(instruction->operands, GV_MAX_OPERANDS);
    uint32_t results = count_planes(instruction->results, GV_MAX_RESULTS);
    struct subject subject = {operation, test->seed, GV_MAX(operands, operation->loaded_planes)};
    struct gv_cases cases = {
        .kernel = {.pipeline = operation->pipeline,
                   .operation = operation->code,
                   .group_size = GV_OPERATION_GROUP_SIZE,
                   .word_bytes = operation->word_bytes,
                   .input_planes = subject.input_planes,
                   .output_planes = results,
                   .work = results},
        .subject = &subject,
        .generate = generate,
        .judge = judge,
        .describe = describe,
        .explain = explain,
    };
    return gv_check_cases(test, &cases, operation->cases, FIRST_GROUPS);
}

bool gv_has_type(const struct gv_capabilities *device, enum gv_number_type type,
                 char reason[GV_REASON_SIZE])
{
    static const enum gv_feature features[GV_NUMBER_TYPE_COUNT] = {
        [GV_F16] = GV_FEATURE_FLOAT16,   [GV_F64] = GV_FEATURE_FLOAT64,
        [GV_BF16] = GV_FEATURE_BFLOAT16, [GV_E4M3] = GV_FEATURE_FLOAT8,
        [GV_E5M2] = GV_FEATURE_FLOAT8,   [GV_I8] = GV_FEATURE_INT8,
        [GV_U8] = GV_FEATURE_INT8,       [GV_I16] = GV_FEATURE_INT16,
        [GV_U16] = GV_FEATURE_INT16,     [GV_I64] = GV_FEATURE_INT64,
        [GV_U64] = GV_FEATURE_INT64,
    };
    return gv_has_feature(device, features[type], reason);
}

static bool has_each_type(const struct gv_capabilities *device, const struct gv_value_type *types,
                          size_t count, char reason[GV_REASON_SIZE])
{
    for (size_t i = 0; i < count; i++) {
        if (types[i].lanes > 0 && !gv_has_type(device, types[i].number, reason)) {
            return false;
        }
    }
    return true;
}

bool gv_has_types(const struct gv_capabilities *device, const struct gv_instruction *instruction,
                  char reason[GV_REASON_SIZE])
{
    return has_each_type(device, instruction->operands, GV_MAX_OPERANDS, reason) &&
           has_each_type(device, instruction->results, GV_MAX_RESULTS, reason);
}
