/* The operands of the float tests: every pair of some edge values, and then random ones. */
#ifndef GV_SUITES_SHADER_FLOAT_INPUTS_H
#define GV_SUITES_SHADER_FLOAT_INPUTS_H

#include "harness/cases/operation.h"
#include "suites/shader/float/table.h"

uint32_t gv_float_case_count(const struct gv_float_form *form);

/* For a struct gv_operation whose `row` is the form. */
void gv_generate_floats(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                        struct gv_values *values);

/* Of either sign, with an exponent in that range. */
double gv_random_float(struct gv_float_inputs *inputs, int lowest, int highest);

/* Rounded towards zero. An infinity or a NaN stays one. */
double gv_cut_to(const struct gv_float_format *format, double value);

/* The bits of a number or an infinity of the format. */
uint64_t gv_float_bits(const struct gv_float_format *format, double value);

#endif
