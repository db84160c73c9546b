/* What the integer operators must give, for every type and width. Values are bit patterns,
 * zero-extended to 64 bits. */
#ifndef GV_SUITES_SHADER_INT_REFERENCE_H
#define GV_SUITES_SHADER_INT_REFERENCE_H

#include <stdbool.h>
#include <stdint.h>

/* In the order of shaders/shader/int_operators.glsl. */
enum gv_int_op {
    GV_INT_ADD,
    GV_INT_SUB,
    GV_INT_MUL,
    GV_INT_DIV,
    GV_INT_REM,
    GV_INT_AND,
    GV_INT_OR,
    GV_INT_XOR,
    GV_INT_SHR,
    GV_INT_SHL,
    GV_INT_SHR_SCALAR,
    GV_INT_SHL_SCALAR,
    GV_INT_NOT,
    GV_INT_SELECT,
    GV_INT_LAND,
    GV_INT_LOR,
    GV_INT_LT,
    GV_INT_GT,
    GV_INT_LE,
    GV_INT_GE,
    GV_INT_EQ,
    GV_INT_NE,
    GV_INT_LNOT,
    GV_INT_OP_COUNT,
};

struct gv_int_form {
    enum gv_int_op op;
    uint32_t bits;
    bool is_signed;
    uint32_t width;
};

/* The operands of one lane, and those of lane 0, which some operators apply to every lane. */
struct gv_int_operands {
    uint64_t a;
    uint64_t b;
    uint64_t a0;
    uint64_t b0;
};

/* The same for several cases, as an array of each. */
struct gv_int_columns {
    const uint64_t *a;
    const uint64_t *b;
    const uint64_t *a0;
    const uint64_t *b0;
};

const char *gv_int_op_name(enum gv_int_op op);

static inline uint64_t gv_int_mask(uint32_t bits)
{
    return UINT64_MAX >> (64 - bits);
}

static inline bool gv_int_divides(enum gv_int_op op)
{
    return op == GV_INT_DIV || op == GV_INT_REM;
}

/* `b`, or 1 where the operator would divide by 0, or MIN by -1: Vulkan defines neither. */
uint64_t gv_int_defined_operand(const struct gv_int_form *form, uint64_t a, uint64_t b);

/* One lane of the result. Divisors are replaced as by gv_int_defined_operand(). */
uint64_t gv_int_reference(const struct gv_int_form *form, const struct gv_int_operands *operands);

/* The same for `count` cases. */
void gv_int_references(const struct gv_int_form *form, struct gv_int_columns columns,
                       uint32_t count, uint64_t *results);

#endif
