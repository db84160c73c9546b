/* From a row's formula to the bits that a result may have. */
#ifndef GV_SUITES_SHADER_FLOAT_EXPECTED_H
#define GV_SUITES_SHADER_FLOAT_EXPECTED_H

#include "harness/cases/operation.h"
#include "suites/shader/float/table.h"

/* A row's warning is for results that are further than this from the exact one. */
#define GV_FLOAT_WARNING_DISTANCE 0.0625

/* For a struct gv_operation whose `row` is the form. */
void gv_expect_floats(const struct gv_operation *operation, const struct gv_values *values,
                      struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS]);

/* For a function of one scalar: its bound, which points to the rules, and the verdict on a result.
 */
struct gv_bound gv_function_bound(const struct gv_float_form *form,
                                  const struct gv_float_rules *rules, double operand);
struct gv_expected gv_expect_within(const struct gv_float_form *form, const struct gv_bound *bound,
                                    enum gv_number_type type, uint64_t actual);

/* Whether errors are measured against this bound, in ULP of its scale. */
bool gv_measures_error(const struct gv_float_form *form, const struct gv_bound *bound);

#endif
