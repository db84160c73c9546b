/* The integer dot products of shader.builtin. */
#ifndef GV_SUITES_SHADER_INTEGER_DOT_H
#define GV_SUITES_SHADER_INTEGER_DOT_H

#include "suites/shader/integer/table.h"

/* A row's variant is a sum of these. */
enum gv_dot_form {
    GV_DOT_MIXED = 1 << 0,     /* the second vector is unsigned */
    GV_DOT_SATURATES = 1 << 1, /* the product is added to a third operand */
    GV_DOT_NARROW = 1 << 2,    /* the result has the components' size, and not at least 32 bits */
    GV_DOT_PACKED = 1 << 3,    /* a vector is the four bytes of a word */
};

void gv_define_dot(const struct gv_table_test *test, struct gv_operation *operation);

#endif
