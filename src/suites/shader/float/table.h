/* The tables of float operations. A row's place in its table is the shader's code for it. */
#ifndef GV_SUITES_SHADER_FLOAT_TABLE_H
#define GV_SUITES_SHADER_FLOAT_TABLE_H

#include "harness/cases/instruction.h"
#include "suites/shader/float/bound.h"

enum {
    GV_FLOAT_OPERANDS = 3,

    /* Sets of execution modes. */
    GV_BOTH_DENORMAL_MODES = GV_PRESERVE_DENORMALS | GV_FLUSH_DENORMALS,
    GV_BOTH_ROUNDING_MODES = GV_ROUND_TO_EVEN | GV_ROUND_TO_ZERO,
    GV_ALL_BUT_ROUNDING = GV_PRESERVE_SPECIALS | GV_BOTH_DENORMAL_MODES,
    GV_ALL_FLOAT_MODES = GV_ALL_BUT_ROUNDING | GV_BOTH_ROUNDING_MODES,
};

enum gv_float_table_id {
    GV_FLOAT_OPERATORS, /* the first three are as in shaders/shader/float/functions.glsl */
    GV_FLOAT_COMMON,
    GV_FLOAT_ELEMENTARY,
    GV_FLOAT_MATRICES,
    GV_FLOAT_CONVERSIONS,
    GV_FLOAT_TABLE_COUNT,
};

enum gv_float_trait {
    GV_INHERITED = 1 << 0,    /* its precision is "inherited from" the formula */
    GV_ENDS_ONLY = 1 << 1,    /* nothing between the ends of its bound is allowed */
    GV_NO_PRECISION = 1 << 2, /* Vulkan gives it none */
    GV_ONLY_F32 = 1 << 3,
    GV_ONLY_VECTORS = 1 << 4,
    GV_ONLY_WIDTH_3 = 1 << 5,
    GV_ONLY_SQUARE = 1 << 6,
    GV_ONLY_IN_MODES = 1 << 7, /* another family tests it without an execution mode */
    GV_OWN_PIPELINE = 1 << 8,  /* the others of its table are compiled without it */
};

/* One test: an operation in a type, a size and an execution mode. */
struct gv_float_form {
    const struct gv_float_row *row;
    enum gv_float_table_id table;
    uint32_t code;
    enum gv_number_type type;
    uint32_t lanes;   /* of a matrix, its rows */
    uint32_t columns; /* 0 unless it is a matrix */
    unsigned mode;    /* one of enum gv_float_control, or 0 */
};

/* What a formula is given, to bound one component of a result. */
struct gv_float_case {
    const struct gv_float_form *form;
    const struct gv_float_rules *rules;
    uint32_t component;
    struct gv_bound a, b, c; /* that component of each operand that has it; a scalar has all */
    struct gv_bound operands[GV_FLOAT_OPERANDS][GV_MAX_COMPONENTS];
};

/* The operands of a case that is being made. Afterwards they are cut to their types. */
struct gv_float_inputs {
    const struct gv_float_form *form;
    const struct gv_float_format *format;
    uint64_t *random;
    double operands[GV_FLOAT_OPERANDS][GV_MAX_COMPONENTS];
};

struct gv_float_row {
    const char *name;
    const char *instruction; /* as in struct gv_instruction */
    /* A letter for each operand, '>', and one for each result:
     *   s  a scalar                  i, u, b  a vector of signed or unsigned integers, or booleans
     *   v  a vector, or a column     w        a vector of the next wider float
     *   r  a row of the matrix       m, t, q  the matrix, its transpose, and their product */
    const char *signature;
    struct gv_bound (*formula)(const struct gv_float_case *x);
    unsigned traits;
    unsigned modes; /* the execution modes in which it is tested too */

    /* The rest is optional. */
    double (*exact)(double); /* of a function of one float */
    struct gv_bound (*second_formula)(const struct gv_float_case *x); /* for a second result */
    /* Where the bound spans a jump of the function: the ends of the gap between its two sides. */
    bool (*gap)(const struct gv_bound *bound, double ends[2]);
    void (*adjust)(struct gv_float_inputs *inputs);
    unsigned relations; /* those for which a comparison is true */
    /* For a result that Vulkan leaves open and that is far from the exact one. */
    const char *warning;
};

struct gv_float_table {
    const struct gv_float_row *rows;
    uint32_t count;
};

extern const struct gv_float_table gv_float_operators, gv_float_common, gv_float_elementary,
    gv_float_matrices, gv_float_conversions;

static inline struct gv_bound gv_literal(const struct gv_float_case *x, double value)
{
    return gv_constant_bound(x->rules, value);
}

#endif
