/* All of it is unsigned arithmetic, which C defines for every operand. */
#include "suites/shader/int_reference.h"

#include <stddef.h>

const char *gv_int_op_name(enum gv_int_op op)
{
    static const char *const names[GV_INT_OP_COUNT] = {
        "add", "sub", "mul",        "div",        "rem", "and",    "or",   "xor",
        "shr", "shl", "shr-scalar", "shl-scalar", "not", "select", "land", "lor",
        "lt",  "gt",  "le",         "ge",         "eq",  "ne",     "lnot",
    };
    return names[op];
}

/* 0 for an unsigned type. */
static uint64_t sign_bit(const struct gv_int_form *form)
{
    return (uint64_t)form->is_signed << (form->bits - 1);
}

/* All ones for a negative value, else 0. */
static uint64_t sign_fill(const struct gv_int_form *form, uint64_t x)
{
    return 0 - (uint64_t)((x & sign_bit(form)) != 0);
}

static uint64_t negate_if(uint64_t fill, uint64_t x)
{
    return (x ^ fill) - fill;
}

static bool less(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    return (a ^ sign_bit(form)) < (b ^ sign_bit(form));
}

static uint64_t truth(const struct gv_int_form *form, bool holds)
{
    return form->width == 1 ? (uint64_t)holds : 0 - (uint64_t)holds;
}

uint64_t gv_int_defined_operand(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    if (!gv_int_divides(form->op)) {
        return b;
    }
    bool overflows = form->is_signed && a == sign_bit(form) && b == gv_int_mask(form->bits);
    return b == 0 || overflows ? 1 : b;
}

static inline uint64_t divide(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    b = gv_int_defined_operand(form, a, b);
    uint64_t a_fill = sign_fill(form, a);
    uint64_t b_fill = sign_fill(form, b);
    uint64_t dividend = negate_if(a_fill, a) & gv_int_mask(form->bits);
    uint64_t divisor = b_fill ? (~b & gv_int_mask(form->bits)) + 1 : b;
    return form->op == GV_INT_DIV ? negate_if(a_fill ^ b_fill, dividend / divisor)
                                  : negate_if(a_fill, dividend % divisor);
}

/* As in C, narrow scalars are shifted as 32-bit values. */
static uint64_t shift_count(const struct gv_int_form *form, uint64_t b)
{
    return b & (form->width == 1 && form->bits < 32 ? 31 : form->bits - 1);
}

static uint64_t shift_right(const struct gv_int_form *form, uint64_t a, uint64_t b)
{
    uint64_t fill = sign_fill(form, a);
    return (((a ^ fill) & gv_int_mask(form->bits)) >> shift_count(form, b)) ^ fill;
}

/* Each operator has a loop of its own, so that it is chosen once for all cases. */
#define RETURN_EACH(result)                                                                        \
    for (size_t i = 0; i < count; i++) {                                                           \
        results[i] = (result)&mask;                                                                \
    }                                                                                              \
    return

void gv_int_references(const struct gv_int_form *form, struct gv_int_columns columns,
                       uint32_t count, uint64_t *restrict results)
{
    const uint64_t *a = columns.a;
    const uint64_t *b = columns.b;
    const uint64_t *a0 = columns.a0;
    const uint64_t *b0 = columns.b0;
    uint64_t mask = gv_int_mask(form->bits);
    switch (form->op) {
    case GV_INT_ADD:
        RETURN_EACH(a[i] + b[i]);
    case GV_INT_SUB:
        RETURN_EACH(a[i] - b[i]);
    case GV_INT_MUL:
        RETURN_EACH(a[i] * b[i]);
    case GV_INT_DIV:
    case GV_INT_REM:
        RETURN_EACH(divide(form, a[i], b[i]));
    case GV_INT_AND:
        RETURN_EACH(a[i] & b[i]);
    case GV_INT_OR:
        RETURN_EACH(a[i] | b[i]);
    case GV_INT_XOR:
        RETURN_EACH(a[i] ^ b[i]);
    case GV_INT_SHR:
        RETURN_EACH(shift_right(form, a[i], b[i]));
    case GV_INT_SHL:
        RETURN_EACH(a[i] << shift_count(form, b[i]));
    case GV_INT_SHR_SCALAR:
        RETURN_EACH(shift_right(form, a[i], b0[i]));
    case GV_INT_SHL_SCALAR:
        RETURN_EACH(a[i] << shift_count(form, b0[i]));
    case GV_INT_NOT:
        RETURN_EACH(~a[i]);
    case GV_INT_SELECT:
        RETURN_EACH(less(form, a0[i], b0[i]) ? a[i] : b[i]);
    case GV_INT_LAND:
        RETURN_EACH(truth(form, a[i] != 0 && b[i] != 0));
    case GV_INT_LOR:
        RETURN_EACH(truth(form, a[i] != 0 || b[i] != 0));
    case GV_INT_LT:
        RETURN_EACH(truth(form, less(form, a[i], b[i])));
    case GV_INT_GT:
        RETURN_EACH(truth(form, less(form, b[i], a[i])));
    case GV_INT_LE:
        RETURN_EACH(truth(form, !less(form, b[i], a[i])));
    case GV_INT_GE:
        RETURN_EACH(truth(form, !less(form, a[i], b[i])));
    case GV_INT_EQ:
        RETURN_EACH(truth(form, a[i] == b[i]));
    case GV_INT_NE:
        RETURN_EACH(truth(form, a[i] != b[i]));
    default:
        RETURN_EACH(truth(form, a[i] == 0));
    }
}

uint64_t gv_int_reference(const struct gv_int_form *form, const struct gv_int_operands *operands)
{
    struct gv_int_columns columns = {&operands->a, &operands->b, &operands->a0, &operands->b0};
    uint64_t result = 0;
    gv_int_references(form, columns, 1, &result);
    return result;
}
