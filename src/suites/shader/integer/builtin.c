/* shader.builtin.<type>.<operation>.w<lanes>: integer instructions that shader.int leaves out. */
#include "base/random.h"
#include "suites/shader/int_inputs.h"
#include "suites/shader/integer/dot.h"
#include "suites/shader/integer/functions.h"
#include "suites/shader/integer/operands.h"

GV_INTEGER_SHADERS(builtin);
GV_INTEGER_SHADERS(builtin_extended);
extern const struct gv_shader gv_shader_builtin_division_i64;

enum {
    CORNER_PAIRS = GV_CORNERS * GV_CORNERS,
    FIELD_COUNTS = 33,
};

/* After the corners, four lanes share out all of shader.int's pairs. Fewer lanes take a sample. */
static struct gv_int_pair pair_of(struct gv_value_type type, uint32_t index, uint32_t lane,
                                  uint64_t *random)
{
    uint32_t bits = gv_bits_of(type.number);
    if (index < CORNER_PAIRS) {
        uint32_t number = index + 37 * lane;
        return (struct gv_int_pair){gv_corner(bits, number / GV_CORNERS), gv_corner(bits, number)};
    }
    struct gv_int_stream stream = {bits, gv_random64(random)};
    if (type.lanes == 4) {
        stream.key <<= 32;
    }
    return gv_int_pair(&stream, gv_scattered(4 * index + lane));
}

static void generate(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values)
{
    enum gv_function function = (enum gv_function)gv_row_of(operation)->variant;
    struct gv_value_type type = operation->instruction.operands[0];
    uint32_t offset = gv_offset_operand(function);
    for (uint32_t lane = 0; lane < type.lanes; lane++) {
        struct gv_int_pair pair = pair_of(type, index, lane, random);
        uint64_t x[GV_MAX_OPERANDS] = {pair.a, pair.b};
        if (function == GV_FN_CLAMP) {
            x[2] = gv_any_number(type.number, random);
        } else if (offset > 0) {
            uint32_t count = index % FIELD_COUNTS;
            x[offset] = index / FIELD_COUNTS % (FIELD_COUNTS - count);
            x[offset + 1] = count;
        }
        gv_make_defined(function, type.number, x);
        for (size_t i = 0; i < GV_MAX_OPERANDS; i++) {
            values->operands[i][lane] = x[i];
        }
    }
}

/* A compiler that cannot do two results in some size costs only those tests. */
static void define(const struct gv_table_test *test, struct gv_operation *operation)
{
    enum gv_function function = (enum gv_function)test->row->variant;
    operation->instruction = gv_function_instruction(function, test->type, test->lanes);
    operation->code = GV_CODE(function, test->lanes);
    operation->generate = generate;
    operation->expect = gv_expect_function;
    if (test->lanes == 4) {
        operation->cases = CORNER_PAIRS + GV_INT_CASES / 4;
    }
    if (gv_divides(function) && test->type == GV_I64) {
        operation->pipeline.shader = &gv_shader_builtin_division_i64;
        operation->pipeline.constants =
            (struct gv_constants)GV_CONSTANTS(GV_OPERATION_GROUP_SIZE, operation->code);
    } else if (operation->instruction.results[1].lanes > 0) {
        operation->pipeline.shader = builtin_extended_shaders[test->type];
    } else {
        operation->pipeline.shader = builtin_shaders[test->type];
    }
}

#define FUNCTION(name, types, function)                                                            \
    {                                                                                              \
        name, types, GV_USUAL_WIDTHS, define, function, NULL                                       \
    }
#define DOTS(name, types, widths, form)                                                            \
    {name, types, widths, gv_define_dot, form, NULL},                                              \
    {                                                                                              \
        name "-sat", types, widths, gv_define_dot, (form) | GV_DOT_SATURATES, NULL                 \
    }
#define DOTS_AND_MIXED(name, types, widths, form)                                                  \
    DOTS(name, types, widths, form),                                                               \
        DOTS(name "-mixed", (types)&GV_SIGNED_TYPES, widths, (form) | GV_DOT_MIXED)
#define NARROW_TYPES (GV_ONLY(GV_I8) | GV_ONLY(GV_U8) | GV_ONLY(GV_I16) | GV_ONLY(GV_U16))

static const struct gv_table_row rows[] = {
    FUNCTION("min", GV_INTEGER_TYPES, GV_FN_MIN),
    FUNCTION("max", GV_INTEGER_TYPES, GV_FN_MAX),
    FUNCTION("clamp", GV_INTEGER_TYPES, GV_FN_CLAMP),
    FUNCTION("negate", GV_SIGNED_TYPES, GV_FN_NEGATE),
    FUNCTION("abs", GV_SIGNED_TYPES, GV_FN_ABS),
    FUNCTION("sign", GV_SIGNED_TYPES, GV_FN_SIGN),
    FUNCTION("rem", GV_SIGNED_TYPES, GV_FN_REM),
    FUNCTION("mod", GV_SIGNED_TYPES, GV_FN_MOD),
    FUNCTION("mul-extended", GV_INTEGER_TYPES, GV_FN_MUL_EXTENDED),
    FUNCTION("add-carry", GV_UNSIGNED_TYPES, GV_FN_ADD_CARRY),
    FUNCTION("sub-borrow", GV_UNSIGNED_TYPES, GV_FN_SUB_BORROW),
    FUNCTION("bit-insert", GV_WORD_TYPES, GV_FN_INSERT),
    FUNCTION("bit-extract", GV_WORD_TYPES, GV_FN_EXTRACT),
    FUNCTION("bit-reverse", GV_WORD_TYPES, GV_FN_REVERSE),
    FUNCTION("bit-count", GV_WORD_TYPES, GV_FN_COUNT),
    FUNCTION("find-lsb", GV_WORD_TYPES, GV_FN_FIND_LSB),
    FUNCTION("find-msb", GV_WORD_TYPES, GV_FN_FIND_MSB),
    DOTS_AND_MIXED("dot", GV_INTEGER_TYPES, GV_VECTOR_WIDTHS, 0),
    DOTS_AND_MIXED("dot-narrow", NARROW_TYPES, GV_ONLY(4), GV_DOT_NARROW),
    DOTS_AND_MIXED("dot-packed", GV_WORD_TYPES, 0, GV_DOT_PACKED),
};

GV_TABLE_FAMILY(builtin, 306, "integer built-ins: extended products, bit fields, dot products");
