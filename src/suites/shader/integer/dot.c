#include "suites/shader/integer/dot.h"

#include "base/random.h"
#include "suites/shader/int_reference.h"
#include "suites/shader/integer/functions.h"
#include "suites/shader/integer/operands.h"

extern const struct gv_shader gv_shader_dot_8, gv_shader_dot_16, gv_shader_dot_32, gv_shader_dot_64;

/* In the order of their opcodes. A shader's operation is the place here, and for a narrow result
 * the same past the end. */
static const char *const names[] = {"SDot",       "UDot",       "SUDot",
                                    "SDotAccSat", "UDotAccSat", "SUDotAccSat"};

/* Two vectors, whose components are widened. */
struct factors {
    enum gv_number_type types[2];
    uint32_t lanes;
    uint64_t vectors[2][4];
};

static bool has_form(const struct gv_operation *operation, enum gv_dot_form form)
{
    return (gv_row_of(operation)->variant & form) != 0;
}

static struct factors empty_factors(const struct gv_operation *operation)
{
    const struct gv_value_type *operands = operation->instruction.operands;
    struct factors factors = {.types = {operands[0].number, operands[1].number},
                              .lanes = operands[0].lanes};
    if (has_form(operation, GV_DOT_PACKED)) {
        factors.types[0] = gv_is_signed(factors.types[0]) ? GV_I8 : GV_U8;
        factors.types[1] = gv_is_signed(factors.types[1]) ? GV_I8 : GV_U8;
        factors.lanes = 4;
    }
    return factors;
}

static bool is_negative(enum gv_number_type type, uint64_t widened)
{
    return gv_is_signed(type) && widened >> 63;
}

static uint64_t wrapped_product(const struct factors *factors)
{
    uint64_t sum = 0;
    for (uint32_t lane = 0; lane < factors->lanes; lane++) {
        sum += factors->vectors[0][lane] * factors->vectors[1][lane];
    }
    return sum;
}

static uint64_t greatest(enum gv_number_type type)
{
    return gv_int_mask(gv_bits_of(type) - gv_is_signed(type));
}

/* Whether a product overflows, or a sum of some of them in any order. So does an unsigned factor
 * that the signed result cannot hold. */
static bool may_overflow(const struct factors *factors, enum gv_number_type sum)
{
    uint64_t room[2] = {greatest(sum), greatest(sum) + 1}; /* above 0 and below it */
    for (uint32_t lane = 0; lane < factors->lanes; lane++) {
        uint64_t a = factors->vectors[0][lane];
        uint64_t b = factors->vectors[1][lane];
        bool a_is_negative = is_negative(factors->types[0], a);
        bool b_is_negative = is_negative(factors->types[1], b);
        uint64_t *left = &room[a_is_negative != b_is_negative];
        a = a_is_negative ? 0 - a : a;
        b = b_is_negative ? 0 - b : b;
        if (gv_high_product(a, b) != 0 || a * b > *left || (!b_is_negative && b > greatest(sum))) {
            return true;
        }
        *left -= a * b;
    }
    return false;
}

/* Takes some bits off one component. */
static void shrink(struct factors *factors, uint64_t *random)
{
    uint32_t choice = gv_random32(random);
    enum gv_number_type type = factors->types[choice & 1];
    uint64_t *component = &factors->vectors[choice & 1][(choice >> 1 & 0xff) % factors->lanes];
    uint64_t fill = 0 - (uint64_t)is_negative(type, *component);
    *component = (*component ^ fill) >> (1 + (choice >> 9) % (gv_bits_of(type) - 1)) ^ fill;
}

/* Half of them bring the sum to within 2 of a limit. */
static uint64_t accumulator(const struct factors *factors, enum gv_number_type sum,
                            uint64_t *random)
{
    uint32_t choice = gv_random32(random);
    if (choice & 1) {
        return gv_any_number(sum, random);
    }
    return greatest(sum) - wrapped_product(factors) + (choice >> 1 & 3) - 1;
}

/* The first cases have the same two corners in every lane. */
static void generate(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values)
{
    struct factors factors = empty_factors(operation);
    for (uint32_t i = 0; i < 2; i++) {
        enum gv_number_type type = factors.types[i];
        uint64_t corner = gv_corner(gv_bits_of(type), i ? index : index / GV_CORNERS);
        for (uint32_t lane = 0; lane < factors.lanes; lane++) {
            factors.vectors[i][lane] = gv_widen(
                type, index < GV_CORNERS * GV_CORNERS ? corner : gv_any_number(type, random));
        }
    }
    if (has_form(operation, GV_DOT_SATURATES)) {
        enum gv_number_type sum = operation->instruction.results[0].number;
        while (may_overflow(&factors, sum)) {
            shrink(&factors, random);
        }
        values->operands[2][0] = accumulator(&factors, sum, random);
    }
    for (uint32_t i = 0; i < 2; i++) {
        const uint64_t *vector = factors.vectors[i];
        memcpy(values->operands[i], vector, sizeof factors.vectors[i]);
        if (has_form(operation, GV_DOT_PACKED)) {
            values->operands[i][0] = (vector[0] & 0xff) | (vector[1] & 0xff) << 8 |
                                     (vector[2] & 0xff) << 16 | vector[3] << 24;
        }
    }
}

/* Of widened numbers. */
static uint64_t saturated_sum(enum gv_number_type type, uint64_t a, uint64_t b)
{
    uint64_t sum = gv_widen(type, a + b);
    if (!gv_is_signed(type)) {
        return sum < a ? greatest(type) : sum;
    }
    return ((a ^ sum) & (b ^ sum)) >> 63 ? greatest(type) + (a >> 63) : sum;
}

static void expect(const struct gv_operation *operation, const struct gv_values *values,
                   struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    struct factors factors = empty_factors(operation);
    bool is_packed = has_form(operation, GV_DOT_PACKED);
    for (uint32_t i = 0; i < 2; i++) {
        for (uint32_t lane = 0; lane < factors.lanes; lane++) {
            const uint64_t *operand = values->operands[i];
            factors.vectors[i][lane] =
                gv_widen(factors.types[i], is_packed ? operand[0] >> 8 * lane : operand[lane]);
        }
    }
    enum gv_number_type type = operation->instruction.results[0].number;
    uint64_t result = wrapped_product(&factors);
    if (has_form(operation, GV_DOT_SATURATES)) {
        result = saturated_sum(type, result, values->operands[2][0]);
    }
    gv_allow(&expected[0][0].allowed, gv_widen(type, result));
}

void gv_define_dot(const struct gv_table_test *test, struct gv_operation *operation)
{
    static const struct {
        const struct gv_shader *shader;
        enum gv_number_type as_unsigned;
        enum gv_number_type sum;
    } types[GV_NUMBER_TYPE_COUNT] = {
        [GV_I8] = {&gv_shader_dot_8, GV_U8, GV_I32},
        [GV_U8] = {&gv_shader_dot_8, GV_U8, GV_U32},
        [GV_I16] = {&gv_shader_dot_16, GV_U16, GV_I32},
        [GV_U16] = {&gv_shader_dot_16, GV_U16, GV_U32},
        [GV_I32] = {&gv_shader_dot_32, GV_U32, GV_I32},
        [GV_U32] = {&gv_shader_dot_32, GV_U32, GV_U32},
        [GV_I64] = {&gv_shader_dot_64, GV_U64, GV_I64},
        [GV_U64] = {&gv_shader_dot_64, GV_U64, GV_U64},
    };
    enum gv_number_type type = test->type;
    bool is_mixed = has_form(operation, GV_DOT_MIXED);
    bool is_narrow = has_form(operation, GV_DOT_NARROW);
    bool saturates = has_form(operation, GV_DOT_SATURATES);
    uint32_t place = (is_mixed ? 2u : !gv_is_signed(type)) + (saturates ? 3u : 0u);
    enum gv_number_type sum = is_narrow ? type : types[type].sum;
    operation->instruction = (struct gv_instruction){
        .name = names[place],
        .operands = {gv_vector_of(type, test->lanes),
                     gv_vector_of(is_mixed ? types[type].as_unsigned : type, test->lanes),
                     gv_vector_of(sum, saturates)},
        .results = {gv_vector_of(sum, 1)},
        .literal_count = has_form(operation, GV_DOT_PACKED), /* 0, for four bytes */
    };
    operation->pipeline.shader = types[type].shader;
    operation->code = GV_CODE(place + (is_narrow ? GV_COUNT_OF(names) : 0), test->lanes);
    operation->generate = generate;
    operation->expect = expect;
}
