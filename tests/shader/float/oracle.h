/* The float operations in MPFR, written apart from the product's formulas. */
#ifndef TESTS_SHADER_FLOAT_ORACLE_H
#define TESTS_SHADER_FLOAT_ORACLE_H

#include "suites/shader/float/table.h"

#include <mpfr.h>

struct oracle_case {
    const struct gv_float_form *form;
    struct gv_instruction instruction;
    double operands[GV_FLOAT_OPERANDS][GV_MAX_COMPONENTS];
    uint32_t result;
    uint32_t component;
};

/* Enough for any sum of products in the type. */
mpfr_prec_t oracle_precision(enum gv_number_type type);

void oracle_compute(const struct oracle_case *x, mpfr_t exact);

/* To a number of the format, or an infinity. */
double oracle_round(const struct gv_float_format *format, mpfr_t exact, mpfr_rnd_t direction);

#endif
