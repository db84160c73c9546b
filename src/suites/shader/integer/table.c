#include "suites/shader/integer/table.h"

#include "base/bits.h"
#include "base/random.h"

#include <inttypes.h>

enum {
    USUAL_CASES = 4096,
    MOST_LOADED_PLANES = 12, /* of any shader here */

    SPIRV_HEADER_WORDS = 5,
    SPIRV_1_4 = 0x10400,
    CAPABILITY_INSTRUCTION = 2 << 16 | 17,
};

/* By the number of a SPIR-V capability. The others that these shaders declare need no more. */
static const struct {
    uint32_t capability;
    enum gv_feature feature;
} requirements[] = {
    {9, GV_FEATURE_FLOAT16},     {10, GV_FEATURE_FLOAT64},
    {11, GV_FEATURE_INT64},      {22, GV_FEATURE_INT16},
    {39, GV_FEATURE_INT8},       {4212, GV_FEATURE_FLOAT8},
    {5116, GV_FEATURE_BFLOAT16}, {6019, GV_FEATURE_INTEGER_DOT_PRODUCT},
};

/* A type's tests run together, and so share a line of the output. */
static const enum gv_number_type type_order[] = {
    GV_I8,  GV_U8,  GV_I16, GV_U16,  GV_I32,  GV_U32,  GV_I64,  GV_U64,
    GV_F16, GV_F32, GV_F64, GV_BF16, GV_E4M3, GV_E5M2, GV_BOOL,
};

struct gv_table_test gv_table_test(const struct gv_table *table, uint32_t member)
{
    for (size_t t = 0; t < GV_COUNT_OF(type_order); t++) {
        for (size_t r = 0; r < table->row_count; r++) {
            const struct gv_table_row *row = &table->rows[r];
            if (!(GV_OR_DEFAULT(row->types, GV_ONLY(type_order[0])) & GV_ONLY(type_order[t]))) {
                continue;
            }
            for (uint32_t widths = GV_OR_DEFAULT(row->widths, GV_ONLY(1)); widths;
                 widths &= widths - 1) {
                if (member-- == 0) {
                    return (struct gv_table_test){row, type_order[t], gv_lowest_bit(widths), 0};
                }
            }
        }
    }
    return (struct gv_table_test){0};
}

static bool is_wide(struct gv_value_type type)
{
    return type.lanes > 0 && gv_bits_of(type.number) == 64;
}

struct gv_operation gv_table_operation(const struct gv_table_test *test)
{
    struct gv_operation operation = {
        .pipeline = {.layout = &gv_case_layout, .constants = GV_CONSTANTS(GV_OPERATION_GROUP_SIZE)},
        .loaded_planes = MOST_LOADED_PLANES,
        .cases = USUAL_CASES,
        .row = test->row,
    };
    test->row->define(test, &operation);
    const struct gv_instruction *instruction = &operation.instruction;
    operation.word_bytes =
        is_wide(instruction->operands[0]) || is_wide(instruction->results[0]) ? 8 : 4;
    return operation;
}

void gv_table_name(const struct gv_table *table, uint32_t member, char name[GV_NAME_SIZE])
{
    struct gv_table_test test = gv_table_test(table, member);
    bool has_type = test.row->types != 0;
    gv_format(name, GV_NAME_SIZE, "%s.%s%s%s", table->family,
              has_type ? gv_number_formats[test.type].name : "", has_type ? "." : "",
              test.row->name);
    if (test.row->widths) {
        gv_append(name, GV_NAME_SIZE, ".w%" PRIu32, test.lanes);
    }
}

static enum gv_feature feature_for(uint32_t capability)
{
    for (size_t i = 0; i < GV_COUNT_OF(requirements); i++) {
        if (requirements[i].capability == capability) {
            return requirements[i].feature;
        }
    }
    return GV_FEATURE_NONE;
}

bool gv_table_supports(const struct gv_table *table, const struct gv_capabilities *device,
                       uint32_t member, char reason[GV_REASON_SIZE])
{
    struct gv_table_test test = gv_table_test(table, member);
    struct gv_operation operation = gv_table_operation(&test);
    const struct gv_shader *shader = operation.pipeline.shader;
    if (!gv_has_types(device, &operation.instruction, reason)) {
        return false;
    }
    if (shader->bytes == 0) {
        gv_format(reason, GV_REASON_SIZE,
                  "this gpuvet was built with a glslang that is too old for the test");
        return false;
    }
    for (const uint32_t *at = shader->words + SPIRV_HEADER_WORDS; *at == CAPABILITY_INSTRUCTION;
         at += 2) {
        if (!gv_has_feature(device, feature_for(at[1]), reason)) {
            return false;
        }
    }
    return shader->words[1] < SPIRV_1_4 || gv_has_feature(device, GV_FEATURE_SPIRV_1_4, reason);
}

double gv_table_estimate(const struct gv_suite_run *run, double bytes_per_second)
{
    (void)bytes_per_second;
    return gv_estimate_cases(run, 0.004 * run->count, 0.01 * run->count);
}

static struct gv_operation operation_of(const struct gv_test_context *context)
{
    struct gv_table_test test = gv_table_test(context->suite->data, context->member);
    uint64_t state = context->parameters->seed;
    test.seed = gv_random64(&state) + context->pass;
    return gv_table_operation(&test);
}

enum gv_status gv_table_prepare(struct gv_test_context *test)
{
    return gv_precompile(test, operation_of(test).pipeline);
}

enum gv_status gv_table_run(struct gv_test_context *test)
{
    struct gv_operation operation = operation_of(test);
    return gv_check_operation(test, &operation);
}
