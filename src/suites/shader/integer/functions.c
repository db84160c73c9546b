#include "suites/shader/integer/functions.h"

#include "base/bits.h"
#include "suites/shader/int_reference.h"
#include "suites/shader/integer/table.h"

static const struct {
    const char *name;
    const char *signed_name; /* if it is another */
    uint32_t operands;
    enum gv_int_op op; /* for those up to GV_FN_NE */
} functions[GV_FUNCTION_COUNT] = {
    [GV_FN_ADD] = {"IAdd", NULL, 2, GV_INT_ADD},
    [GV_FN_SUB] = {"ISub", NULL, 2, GV_INT_SUB},
    [GV_FN_MUL] = {"IMul", NULL, 2, GV_INT_MUL},
    [GV_FN_DIV] = {"UDiv", "SDiv", 2, GV_INT_DIV},
    [GV_FN_MOD] = {"UMod", "SMod", 2, GV_INT_REM},
    [GV_FN_REM] = {"UMod", "SRem", 2, GV_INT_REM},
    [GV_FN_AND] = {"BitwiseAnd", NULL, 2, GV_INT_AND},
    [GV_FN_OR] = {"BitwiseOr", NULL, 2, GV_INT_OR},
    [GV_FN_XOR] = {"BitwiseXor", NULL, 2, GV_INT_XOR},
    [GV_FN_NOT] = {"Not", NULL, 1, GV_INT_NOT},
    [GV_FN_SHL] = {"ShiftLeftLogical", NULL, 2, GV_INT_SHL},
    [GV_FN_SHR] = {"ShiftRightLogical", "ShiftRightArithmetic", 2, GV_INT_SHR},
    [GV_FN_LT] = {"ULessThan", "SLessThan", 2, GV_INT_LT},
    [GV_FN_LE] = {"ULessThanEqual", "SLessThanEqual", 2, GV_INT_LE},
    [GV_FN_GT] = {"UGreaterThan", "SGreaterThan", 2, GV_INT_GT},
    [GV_FN_GE] = {"UGreaterThanEqual", "SGreaterThanEqual", 2, GV_INT_GE},
    [GV_FN_EQ] = {"IEqual", NULL, 2, GV_INT_EQ},
    [GV_FN_NE] = {"INotEqual", NULL, 2, GV_INT_NE},
    [GV_FN_NEGATE] = {"SNegate", .operands = 1},
    [GV_FN_ABS] = {"GLSL.SAbs", .operands = 1},
    [GV_FN_SIGN] = {"GLSL.SSign", .operands = 1},
    [GV_FN_MIN] = {"GLSL.UMin", "GLSL.SMin", .operands = 2},
    [GV_FN_MAX] = {"GLSL.UMax", "GLSL.SMax", .operands = 2},
    [GV_FN_CLAMP] = {"GLSL.UClamp", "GLSL.SClamp", .operands = 3},
    [GV_FN_MUL_EXTENDED] = {"UMulExtended", "SMulExtended", .operands = 2},
    [GV_FN_ADD_CARRY] = {"IAddCarry", .operands = 2},
    [GV_FN_SUB_BORROW] = {"ISubBorrow", .operands = 2},
    [GV_FN_INSERT] = {"BitFieldInsert", .operands = 4},
    [GV_FN_EXTRACT] = {"BitFieldUExtract", "BitFieldSExtract", .operands = 3},
    [GV_FN_REVERSE] = {"BitReverse", .operands = 1},
    [GV_FN_COUNT] = {"BitCount", .operands = 1},
    [GV_FN_FIND_LSB] = {"GLSL.FindILsb", .operands = 1},
    [GV_FN_FIND_MSB] = {"GLSL.FindUMsb", "GLSL.FindSMsb", .operands = 1},
};

struct gv_instruction gv_function_instruction(enum gv_function function, enum gv_number_type type,
                                              uint32_t lanes)
{
    const char *signed_name = gv_is_signed(type) ? functions[function].signed_name : NULL;
    struct gv_instruction instruction = {
        .name = signed_name ? signed_name : functions[function].name,
    };
    uint32_t offset = gv_offset_operand(function);
    for (uint32_t i = 0; i < functions[function].operands; i++) {
        instruction.operands[i] =
            offset > 0 && i >= offset ? gv_vector_of(GV_I32, 1) : gv_vector_of(type, lanes);
    }
    bool compares = function >= GV_FN_LT && function <= GV_FN_NE;
    instruction.results[0] = gv_vector_of(compares ? GV_BOOL : type, lanes);
    if (function >= GV_FN_MUL_EXTENDED && function <= GV_FN_SUB_BORROW) {
        instruction.results[1] = instruction.results[0];
    }
    return instruction;
}

static struct gv_int_form form_of(enum gv_function function, enum gv_number_type type)
{
    return (struct gv_int_form){functions[function].op, gv_bits_of(type), gv_is_signed(type), 1};
}

/* This and the functions below take numbers whose bits above the type's are 0. */
static bool is_less(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    uint64_t sign = (uint64_t)form->is_signed << (form->bits - 1);
    return (a ^ sign) < (b ^ sign);
}

void gv_make_defined(enum gv_function function, enum gv_number_type type,
                     uint64_t x[GV_MAX_OPERANDS])
{
    struct gv_int_form form = form_of(function, type);
    bool needs_positives = form.is_signed && form.op == GV_INT_REM;
    for (size_t i = 0; i < GV_MAX_OPERANDS; i++) {
        x[i] &= gv_int_mask(form.bits - needs_positives);
    }
    x[1] = gv_int_defined_operand(&form, x[0], x[1]);
    if (function == GV_FN_SHL || function == GV_FN_SHR) {
        x[1] &= form.bits - 1;
    } else if (function == GV_FN_CLAMP && is_less(&form, x[2], x[1])) {
        uint64_t least = x[2];
        x[2] = x[1];
        x[1] = least;
    }
}

uint64_t gv_high_product(uint64_t a, uint64_t b)
{
    uint64_t a_low = (uint32_t)a;
    uint64_t b_low = (uint32_t)b;
    uint64_t first = (a >> 32) * b_low + (a_low * b_low >> 32);
    uint64_t second = a_low * (b >> 32) + (uint32_t)first;
    return (a >> 32) * (b >> 32) + (first >> 32) + (second >> 32);
}

/* A negative factor is its bits less 2^bits, which takes the other factor off the upper half. */
static uint64_t upper_half(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    uint64_t half = form->bits == 64 ? gv_high_product(a, b) : a * b >> form->bits;
    return half - (is_less(form, a, 0) ? b : 0) - (is_less(form, b, 0) ? a : 0);
}

static uint64_t field_mask(uint64_t count)
{
    return (UINT64_C(1) << count) - 1;
}

static uint64_t extract(const struct gv_int_form *form, uint64_t a, uint64_t offset, uint64_t count)
{
    uint64_t sign = (uint64_t)form->is_signed << count >> 1;
    return ((a >> offset & field_mask(count)) ^ sign) - sign;
}

static uint64_t reversed(uint32_t bits, uint64_t a)
{
    uint64_t result = 0;
    for (uint32_t i = 0; i < bits; i++) {
        result = result << 1 | (a >> i & 1);
    }
    return result;
}

static uint64_t bit_function(enum gv_function function, const struct gv_int_form *form,
                             const uint64_t x[GV_MAX_OPERANDS])
{
    uint64_t a = x[0];
    switch (function) {
    case GV_FN_INSERT:
        return a ^ ((a ^ x[1] << x[2]) & field_mask(x[3]) << x[2]);
    case GV_FN_EXTRACT:
        return extract(form, a, x[1], x[2]);
    case GV_FN_REVERSE:
        return reversed(form->bits, a);
    case GV_FN_COUNT:
        return gv_count_bits(a);
    case GV_FN_FIND_LSB:
        return a ? gv_lowest_bit(a) : UINT64_MAX;
    default:
        a ^= is_less(form, a, 0) ? gv_int_mask(form->bits) : 0;
        return a ? gv_lowest_bit(gv_floor_power_of_two((uint32_t)a)) : UINT64_MAX;
    }
}

static uint64_t lesser(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    return is_less(form, a, b) ? a : b;
}

static uint64_t greater(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    return is_less(form, a, b) ? b : a;
}

static uint64_t first_result(enum gv_function function, const struct gv_int_form *form,
                             const uint64_t x[GV_MAX_OPERANDS])
{
    uint64_t a = x[0];
    uint64_t b = x[1];
    switch (function) {
    case GV_FN_NEGATE:
        return 0 - a;
    case GV_FN_ABS:
        return is_less(form, a, 0) ? 0 - a : a;
    case GV_FN_SIGN:
        return is_less(form, a, 0) ? UINT64_MAX : a != 0;
    case GV_FN_MIN:
        return lesser(form, a, b);
    case GV_FN_MAX:
        return greater(form, a, b);
    case GV_FN_CLAMP:
        return lesser(form, greater(form, a, b), x[2]);
    case GV_FN_MUL_EXTENDED:
        return a * b;
    case GV_FN_ADD_CARRY:
        return a + b;
    case GV_FN_SUB_BORROW:
        return a - b;
    default:
        return function <= GV_FN_NE ? gv_int_reference(form, &(struct gv_int_operands){a, b, a, b})
                                    : bit_function(function, form, x);
    }
}

void gv_compute(enum gv_function function, enum gv_number_type type,
                const uint64_t x[GV_MAX_OPERANDS], uint64_t results[GV_MAX_RESULTS])
{
    struct gv_int_form form = form_of(function, type);
    uint64_t mask = gv_int_mask(form.bits);
    uint64_t a = x[0] & mask;
    uint64_t b = x[1] & mask;
    results[0] = first_result(function, &form, (uint64_t[]){a, b, x[2] & mask, x[3] & mask}) & mask;
    if (function == GV_FN_MUL_EXTENDED) {
        results[1] = upper_half(&form, a, b) & mask;
    } else {
        results[1] = function == GV_FN_ADD_CARRY ? results[0] < a : a < b;
    }
}

void gv_expect_function(const struct gv_operation *operation, const struct gv_values *values,
                        struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    const struct gv_instruction *instruction = &operation->instruction;
    for (uint32_t lane = 0; lane < instruction->results[0].lanes; lane++) {
        uint64_t x[GV_MAX_OPERANDS];
        for (size_t i = 0; i < GV_MAX_OPERANDS; i++) {
            x[i] = values->operands[i][instruction->operands[i].lanes > 1 ? lane : 0];
        }
        uint64_t results[GV_MAX_RESULTS];
        gv_compute((enum gv_function)gv_row_of(operation)->variant, instruction->operands[0].number,
                   x, results);
        for (size_t i = 0; i < GV_MAX_RESULTS && instruction->results[i].lanes > 0; i++) {
            gv_allow(&expected[i][lane].allowed, results[i]);
        }
    }
}
