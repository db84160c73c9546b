/* shader.convert.<from>.<to>.w<lanes>. A row's variant is the type converted to. */
#include "suites/shader/integer/conversion.h"
#include "suites/shader/integer/operands.h"
#include "suites/shader/integer/table.h"

/* Types that need the same feature. */
enum group {
    CORE,
    INT8,
    INT16,
    FLOAT16,
    INT64,
    FLOAT64,
    BFLOAT16,
    FLOAT8,
    GROUP_COUNT,
};

static const enum group groups[GV_NUMBER_TYPE_COUNT] = {
    [GV_I8] = INT8,       [GV_U8] = INT8,     [GV_I16] = INT16,   [GV_U16] = INT16,
    [GV_I64] = INT64,     [GV_U64] = INT64,   [GV_F16] = FLOAT16, [GV_F64] = FLOAT64,
    [GV_BF16] = BFLOAT16, [GV_E4M3] = FLOAT8, [GV_E5M2] = FLOAT8,
};

/* clang-format off */
#define SHADERS(X)                                                                                 \
    X(CORE, CORE, core) X(CORE, INT8, int8) X(CORE, INT16, int16) X(CORE, FLOAT16, float16)        \
    X(CORE, INT64, int64) X(CORE, FLOAT64, float64) X(CORE, BFLOAT16, bf16)                        \
    X(CORE, FLOAT8, float8) X(INT8, INT16, int8_int16) X(INT8, FLOAT16, int8_float16)              \
    X(INT8, INT64, int8_int64) X(INT8, FLOAT64, int8_float64) X(INT16, FLOAT16, int16_float16)     \
    X(INT16, INT64, int16_int64) X(INT16, FLOAT64, int16_float64)                                  \
    X(FLOAT16, INT64, float16_int64) X(FLOAT16, FLOAT64, float16_float64)                          \
    X(FLOAT16, FLOAT8, float16_float8) X(INT64, FLOAT64, int64_float64)
#define DECLARE(earlier, later, name) extern const struct gv_shader gv_shader_convert_##name;
#define ENTRY(earlier, later, name) [earlier][later] = &gv_shader_convert_##name,

SHADERS(DECLARE)
static const struct gv_shader *const shaders[GROUP_COUNT][GROUP_COUNT] = {SHADERS(ENTRY)};
/* clang-format on */

/* Conversions within a group are beside those with the core types. */
static const struct gv_shader *shader_for(enum group one, enum group other)
{
    return shaders[one == other ? CORE : GV_MIN(one, other)][GV_MAX(one, other)];
}

/* Every lane sees every 8-bit operand, and four lanes share out all 16-bit ones. */
static void generate(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values)
{
    struct gv_value_type from = operation->instruction.operands[0];
    enum gv_number_type to = operation->instruction.results[0].number;
    uint32_t bits = gv_bits_of(from.number);
    bool takes_all = bits == 8 || (bits == 16 && from.lanes == 4);
    for (uint32_t lane = 0; lane < from.lanes; lane++) {
        uint64_t operand = bits == 8 ? index + 61 * lane : gv_scattered(4 * index + lane);
        if (!takes_all || !gv_allow_conversion(from.number, to, operand, &(struct gv_allowed){0})) {
            operand = gv_conversion_operand(from.number, to, random);
        }
        values->operands[0][lane] = operand;
    }
}

static void expect(const struct gv_operation *operation, const struct gv_values *values,
                   struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    struct gv_value_type from = operation->instruction.operands[0];
    for (uint32_t lane = 0; lane < from.lanes; lane++) {
        gv_allow_conversion(from.number, operation->instruction.results[0].number,
                            values->operands[0][lane], &expected[0][lane].allowed);
    }
}

/* A bool takes a comparison or a selection, and UConvert cannot give a signed type. */
static const char *instruction_name(enum gv_number_type from, enum gv_number_type to)
{
    if (from == GV_BOOL || to == GV_BOOL) {
        return NULL;
    }
    if (gv_is_float(from)) {
        return gv_is_float(to) ? "FConvert" : gv_is_signed(to) ? "ConvertFToS" : "ConvertFToU";
    }
    if (gv_is_float(to)) {
        return gv_is_signed(from) ? "ConvertSToF" : "ConvertUToF";
    }
    if (gv_bits_of(from) == gv_bits_of(to)) {
        return "Bitcast";
    }
    return gv_is_signed(from) ? "SConvert" : gv_is_signed(to) ? NULL : "UConvert";
}

static void define(const struct gv_table_test *test, struct gv_operation *operation)
{
    enum gv_number_type to = (enum gv_number_type)test->row->variant;
    operation->instruction = (struct gv_instruction){
        .name = instruction_name(test->type, to),
        .operands = {gv_vector_of(test->type, test->lanes)},
        .results = {gv_vector_of(to, test->lanes)},
    };
    operation->pipeline.shader = shader_for(groups[test->type], groups[to]);
    operation->code = GV_CODE(GV_PAIR(test->type, to), test->lanes);
    operation->generate = generate;
    operation->expect = expect;
    if (gv_bits_of(test->type) <= 8) {
        operation->cases = 256;
    } else if (gv_bits_of(test->type) == 16 && test->lanes == 4) {
        operation->cases = 65536 / 4;
    }
}

#define USUAL_TYPES (GV_INTEGER_TYPES | GV_FLOAT_TYPES | GV_ONLY(GV_BOOL))
#define FLOAT8_TYPES (GV_ONLY(GV_E4M3) | GV_ONLY(GV_E5M2))
#define TO(name, to, from)                                                                         \
    {                                                                                              \
        name, (from) & ~GV_ONLY(to), GV_USUAL_WIDTHS, define, to, NULL                             \
    }

static const struct gv_table_row rows[] = {
    TO("i8", GV_I8, USUAL_TYPES),
    TO("u8", GV_U8, USUAL_TYPES),
    TO("i16", GV_I16, USUAL_TYPES),
    TO("u16", GV_U16, USUAL_TYPES),
    TO("i32", GV_I32, USUAL_TYPES),
    TO("u32", GV_U32, USUAL_TYPES),
    TO("i64", GV_I64, USUAL_TYPES),
    TO("u64", GV_U64, USUAL_TYPES),
    TO("f16", GV_F16, USUAL_TYPES | FLOAT8_TYPES),
    TO("f32", GV_F32, USUAL_TYPES | FLOAT8_TYPES | GV_ONLY(GV_BF16)),
    TO("f64", GV_F64, USUAL_TYPES),
    TO("bf16", GV_BF16, GV_ONLY(GV_F32)),
    TO("e4m3", GV_E4M3, GV_ONLY(GV_F16) | GV_ONLY(GV_F32)),
    TO("e5m2", GV_E5M2, GV_ONLY(GV_F16) | GV_ONLY(GV_F32)),
    TO("bool", GV_BOOL, USUAL_TYPES),
};

GV_TABLE_FAMILY(convert, 426, "conversions between all number types");
