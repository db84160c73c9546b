/* shader.constant.<type>.<operation>: integer instructions with operands that the compiler can see.
 * shaders/shader/integer/constant.glsl tells how one shader holds many constants. */
#include "base/bits.h"
#include "base/random.h"
#include "suites/shader/integer/constant_lists.h"
#include "suites/shader/integer/functions.h"
#include "suites/shader/integer/operands.h"
#include "suites/shader/integer/table.h"

GV_INTEGER_SHADERS(literal);
GV_INTEGER_SHADERS(specialized);
extern const struct gv_shader gv_shader_literal_division_i64, gv_shader_literal_division_u64;

enum {
    CASES_PER_CONSTANT = 256,
    SECOND_FORM = 64, /* added to the function's number: a constant on the left, or on both sides */
    SPECIALIZED_COUNT = 7, /* each takes two of a pipeline's constants */
};

enum list {
    DIVISORS,
    MASKS,
    DIVIDENDS,
    SHIFT_COUNTS,
    FIELDS, /* each is the offset and 256 times the count */
    SPECIALIZED,
};

/* A row's details. */
struct form {
    enum list list;
    uint32_t constant_operands;
};

struct constants {
    const uint64_t *values;
    uint32_t count;
};

#define VALUE(unused, value) (uint64_t)(value),
#define FIELD(offset, count) (offset) + 256 * (count),
#define CONSTANTS(values)                                                                          \
    {                                                                                              \
        (const uint64_t[]){values}, sizeof((const uint64_t[]){values}) / sizeof(uint64_t)          \
    }
#define IN_EACH_SIZE(LIST)                                                                         \
    {                                                                                              \
        CONSTANTS(LIST##_8(VALUE, 0)), CONSTANTS(LIST##_16(VALUE, 0)),                             \
            CONSTANTS(LIST##_32(VALUE, 0)), CONSTANTS(LIST##_64(VALUE, 0))                         \
    }

static const struct constants divisors[] = IN_EACH_SIZE(GV_DIVISORS);
static const struct constants masks[] = IN_EACH_SIZE(GV_MASKS);
static const struct constants dividends = CONSTANTS(GV_DIVIDENDS(VALUE, 0));
static const struct constants fields = CONSTANTS(GV_FIELDS(FIELD));

static const struct form *form_of(const struct gv_operation *operation)
{
    return gv_row_of(operation)->details;
}

/* Has no values for the lists that are not tables. */
static struct constants constants_of(const struct gv_operation *operation)
{
    uint32_t bits = gv_bits_of(operation->instruction.operands[0].number);
    uint32_t size = gv_lowest_bit(bits / 8);
    switch (form_of(operation)->list) {
    case DIVISORS:
        return divisors[size];
    case MASKS:
        return masks[size];
    case DIVIDENDS:
        return dividends;
    case FIELDS:
        return fields;
    case SHIFT_COUNTS:
        return (struct constants){NULL, bits};
    default:
        return (struct constants){NULL, SPECIALIZED_COUNT};
    }
}

static uint64_t constant_at(const struct gv_operation *operation, uint32_t number)
{
    if (form_of(operation)->list == SPECIALIZED) {
        const uint32_t *words = &operation->pipeline.constants.values[1 + 2 * number];
        return (uint64_t)words[1] << 32 | words[0];
    }
    const uint64_t *values = constants_of(operation).values;
    return values ? values[number] : number;
}

/* A wrong reciprocal shows first beside the multiples, and among those at the greatest. */
static uint64_t near_multiple(enum gv_number_type type, uint64_t number, uint64_t divisor,
                              uint32_t turn)
{
    uint64_t x[GV_MAX_OPERANDS] = {number, divisor};
    uint64_t quotient[GV_MAX_RESULTS];
    gv_make_defined(GV_FN_DIV, type, x);
    gv_compute(GV_FN_DIV, type, x, quotient);
    return quotient[0] * x[1] + turn % 3 - 1;
}

/* The operand that goes with a constant in its `turn`th case. */
static uint64_t variable(enum gv_function function, enum gv_number_type type, uint64_t constant,
                         uint32_t turn, uint64_t *random)
{
    uint32_t bits = gv_bits_of(type);
    if (bits == 8) {
        return turn;
    }
    if (turn < GV_CORNERS) {
        return gv_corner(bits, turn);
    }
    if (gv_divides(function) && turn < 4 * GV_CORNERS) {
        return near_multiple(type, gv_corner(bits, turn), constant, turn);
    }
    if (turn % 4 == 0) {
        return turn % 8 ? constant + turn % 3 - 1
                        : constant ^ UINT64_C(1) << (gv_random32(random) & (bits - 1));
    }
    uint64_t number = turn % 2 ? gv_any_number(type, random) : gv_random64(random);
    return gv_divides(function) && turn % 8 != 7 ? near_multiple(type, number, constant, turn)
                                                 : number;
}

/* Both operands are constant: each with the next, and then the first with itself. */
static void fill_pair(const struct gv_operation *operation, uint32_t index,
                      uint64_t x[GV_MAX_OPERANDS])
{
    uint32_t number = index % (SPECIALIZED_COUNT + 1);
    x[0] = constant_at(operation, number < SPECIALIZED_COUNT - 1 ? number + 1 : 0);
    x[1] = constant_at(operation, number % SPECIALIZED_COUNT);
}

static bool is_folded(const struct gv_operation *operation)
{
    return form_of(operation)->list == SPECIALIZED && form_of(operation)->constant_operands & 1;
}

static void generate(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values)
{
    enum gv_function function = (enum gv_function)gv_row_of(operation)->variant;
    enum gv_number_type type = operation->instruction.operands[0].number;
    uint32_t count = constants_of(operation).count;
    uint32_t turn = index / count;
    uint32_t offset = gv_offset_operand(function);
    uint64_t constant = constant_at(operation, index % count);
    uint64_t x[GV_MAX_OPERANDS] = {0, constant};
    if (is_folded(operation)) {
        fill_pair(operation, index, x);
    } else if (form_of(operation)->constant_operands == 1) {
        x[0] = constant;
        x[1] = gv_divides(function) || function == GV_FN_SUB
                   ? variable(GV_FN_SUB, type, constant, turn, random)
                   : turn;
    } else if (offset > 0) {
        x[0] = variable(function, type, 0, turn, random);
        x[1] = gv_random64(random);
        x[offset] = constant % 256;
        x[offset + 1] = constant / 256;
    } else {
        gv_make_defined(function, type, x);
        x[0] = variable(function, type, x[1], turn, random);
    }
    gv_make_defined(function, type, x);
    for (size_t i = 0; i < GV_MAX_OPERANDS; i++) {
        values->operands[i][0] = x[i];
    }
}

/* Of any size, and the last three negative. No divisor that the shader makes of one is 0 or -1. */
static struct gv_constants specialization(enum gv_number_type type, uint64_t seed)
{
    uint32_t bits = gv_bits_of(type);
    struct gv_constants constants = {{GV_OPERATION_GROUP_SIZE}, 1};
    uint64_t random = seed ^ gv_mix32((uint32_t)type);
    for (uint32_t i = 0; i < SPECIALIZED_COUNT; i++) {
        uint32_t size = i % 3 ? 2 + gv_random32(&random) % (bits - 2) : bits - 1;
        uint64_t value = (gv_random64(&random) | UINT64_C(1) << 63) >> (64 - size);
        value = i < SPECIALIZED_COUNT - 3 ? value : 0 - value;
        constants.values[constants.count++] = (uint32_t)value;
        constants.values[constants.count++] = (uint32_t)(value >> 32);
    }
    constants.values[constants.count++] = true;
    return constants;
}

static void define(const struct gv_table_test *test, struct gv_operation *operation)
{
    enum gv_function function = (enum gv_function)test->row->variant;
    const struct form *form = test->row->details;
    operation->instruction = gv_function_instruction(function, test->type, 1);
    operation->instruction.constant_operands = form->constant_operands;
    operation->code = (uint32_t)function + (form->constant_operands & 1 ? SECOND_FORM : 0);
    operation->cases = is_folded(operation) ? GV_OPERATION_GROUP_SIZE
                                            : constants_of(operation).count * CASES_PER_CONSTANT;
    operation->generate = generate;
    operation->expect = gv_expect_function;

    struct gv_pipeline_spec *pipeline = &operation->pipeline;
    if (form->list == SPECIALIZED) {
        pipeline->shader = specialized_shaders[test->type];
        pipeline->constants = specialization(test->type, test->seed);
    } else if (gv_divides(function) && gv_bits_of(test->type) == 64) {
        pipeline->shader = test->type == GV_I64 ? &gv_shader_literal_division_i64
                                                : &gv_shader_literal_division_u64;
        pipeline->constants.values[pipeline->constants.count++] = operation->code;
    } else {
        pipeline->shader = literal_shaders[test->type];
    }
}

#define ROW(name, types, function, list, constant_operands)                                        \
    {                                                                                              \
        name, types, 0, define, function, &(const struct form)                                     \
        {                                                                                          \
            list, constant_operands                                                                \
        }                                                                                          \
    }
#define RIGHT(name, function, list) ROW(name, GV_INTEGER_TYPES, function, list, 2)
#define LEFT(name, function, list) ROW("left-" name, GV_INTEGER_TYPES, function, list, 1)
#define FOLDED_TYPES (GV_WORD_TYPES | GV_ONLY(GV_I64) | GV_ONLY(GV_U64))
#define FOLD(name, function) ROW("fold-" name, FOLDED_TYPES, function, SPECIALIZED, 3)

static const struct gv_table_row rows[] = {
    RIGHT("div", GV_FN_DIV, DIVISORS),
    RIGHT("mod", GV_FN_MOD, DIVISORS),
    ROW("rem", GV_SIGNED_TYPES, GV_FN_REM, DIVISORS, 2),
    RIGHT("mul", GV_FN_MUL, DIVISORS),
    RIGHT("add", GV_FN_ADD, MASKS),
    RIGHT("and", GV_FN_AND, MASKS),
    RIGHT("or", GV_FN_OR, MASKS),
    RIGHT("xor", GV_FN_XOR, MASKS),
    RIGHT("shl", GV_FN_SHL, SHIFT_COUNTS),
    RIGHT("shr", GV_FN_SHR, SHIFT_COUNTS),
    RIGHT("lt", GV_FN_LT, MASKS),
    RIGHT("le", GV_FN_LE, MASKS),
    RIGHT("gt", GV_FN_GT, MASKS),
    RIGHT("ge", GV_FN_GE, MASKS),
    RIGHT("eq", GV_FN_EQ, MASKS),
    RIGHT("ne", GV_FN_NE, MASKS),
    RIGHT("min", GV_FN_MIN, MASKS),
    RIGHT("max", GV_FN_MAX, MASKS),
    ROW("bit-insert", GV_WORD_TYPES, GV_FN_INSERT, FIELDS, 4 | 8),
    ROW("bit-extract", GV_WORD_TYPES, GV_FN_EXTRACT, FIELDS, 2 | 4),
    LEFT("sub", GV_FN_SUB, MASKS),
    LEFT("div", GV_FN_DIV, DIVIDENDS),
    LEFT("shl", GV_FN_SHL, MASKS),
    LEFT("shr", GV_FN_SHR, MASKS),
    RIGHT("spec-div", GV_FN_DIV, SPECIALIZED),
    RIGHT("spec-mod", GV_FN_MOD, SPECIALIZED),
    RIGHT("spec-mul", GV_FN_MUL, SPECIALIZED),
    FOLD("add", GV_FN_ADD),
    FOLD("sub", GV_FN_SUB),
    FOLD("mul", GV_FN_MUL),
    FOLD("div", GV_FN_DIV),
    FOLD("mod", GV_FN_MOD),
    FOLD("and", GV_FN_AND),
    FOLD("or", GV_FN_OR),
    FOLD("xor", GV_FN_XOR),
    FOLD("shl", GV_FN_SHL),
    FOLD("shr", GV_FN_SHR),
    FOLD("lt", GV_FN_LT),
    FOLD("le", GV_FN_LE),
    FOLD("gt", GV_FN_GT),
    FOLD("ge", GV_FN_GE),
    FOLD("eq", GV_FN_EQ),
    FOLD("ne", GV_FN_NE),
    FOLD("max", GV_FN_MAX),
    ROW("fold-not", FOLDED_TYPES, GV_FN_NOT, SPECIALIZED, 1),
    ROW("fold-negate", FOLDED_TYPES, GV_FN_NEGATE, SPECIALIZED, 1),
};

GV_TABLE_FAMILY(constant, 276, "integer operators with literals and specialization constants");
