/* The integer instructions that work lane by lane: their types, and what they must give. Whether
 * one is the signed or the unsigned instruction follows from its type. */
#ifndef GV_SUITES_SHADER_INTEGER_FUNCTIONS_H
#define GV_SUITES_SHADER_INTEGER_FUNCTIONS_H

#include "harness/cases/operation.h"

/* In the order of shaders/shader/integer/codes.glsl. */
enum gv_function {
    GV_FN_ADD,
    GV_FN_SUB,
    GV_FN_MUL,
    GV_FN_DIV,
    GV_FN_MOD,
    GV_FN_REM,
    GV_FN_AND,
    GV_FN_OR,
    GV_FN_XOR,
    GV_FN_NOT,
    GV_FN_SHL,
    GV_FN_SHR,
    GV_FN_LT,
    GV_FN_LE,
    GV_FN_GT,
    GV_FN_GE,
    GV_FN_EQ,
    GV_FN_NE,
    GV_FN_NEGATE,
    GV_FN_ABS,
    GV_FN_SIGN,
    GV_FN_MIN,
    GV_FN_MAX,
    GV_FN_CLAMP,
    GV_FN_MUL_EXTENDED,
    GV_FN_ADD_CARRY,
    GV_FN_SUB_BORROW,
    GV_FN_INSERT,
    GV_FN_EXTRACT,
    GV_FN_REVERSE,
    GV_FN_COUNT,
    GV_FN_FIND_LSB,
    GV_FN_FIND_MSB,
    GV_FUNCTION_COUNT,
};

static inline bool gv_divides(enum gv_function function)
{
    return function == GV_FN_DIV || function == GV_FN_MOD || function == GV_FN_REM;
}

/* Which operand is a bit field's offset, with its count after it; 0 if there is none. */
static inline uint32_t gv_offset_operand(enum gv_function function)
{
    return function == GV_FN_INSERT ? 2 : function == GV_FN_EXTRACT ? 1 : 0;
}

struct gv_instruction gv_function_instruction(enum gv_function function, enum gv_number_type type,
                                              uint32_t lanes);

/* Cuts one lane's operands to the type, and changes those for which Vulkan defines no result. A bit
 * field must lie within the word already. */
void gv_make_defined(enum gv_function function, enum gv_number_type type,
                     uint64_t x[GV_MAX_OPERANDS]);

/* One lane of each result, for operands that are defined. Only the type's bits count, in both. */
void gv_compute(enum gv_function function, enum gv_number_type type,
                const uint64_t x[GV_MAX_OPERANDS], uint64_t results[GV_MAX_RESULTS]);

/* An operation's `expect`, where the variant of its row is the function. */
void gv_expect_function(const struct gv_operation *operation, const struct gv_values *values,
                        struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS]);

/* The upper 64 bits of an unsigned product. */
uint64_t gv_high_product(uint64_t a, uint64_t b);

#endif
