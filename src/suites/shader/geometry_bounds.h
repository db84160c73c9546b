/* How far a geometric result may be from the exact one. docs/shader-tests.md derives the bounds. */
#ifndef GV_SUITES_SHADER_GEOMETRY_BOUNDS_H
#define GV_SUITES_SHADER_GEOMETRY_BOUNDS_H

#include "base/allowed.h"
#include "harness/cases/chunk.h"
#include "suites/shader/geometry_reference.h"

struct gv_geometry_form {
    const struct gv_float_format *format;
    enum gv_geometry_function function;
    uint32_t width;
    bool full_range; /* the range-safe version of the function, not the built-in one */
};

struct gv_geometry_error {
    enum gv_case_verdict verdict;
    double ulp; /* in units in the last place of the exact result's `magnitude` */
};

/* Judges one component of a result. */
struct gv_geometry_error gv_geometry_error(const struct gv_geometry_form *form,
                                           const struct gv_exact *expected, double actual);

/* The same for one component of a whole block of cases: raises their verdicts, and `worst_ulp`. */
void gv_geometry_judge(const struct gv_geometry_form *form, const struct gv_exact_column *expected,
                       const double *actual, uint8_t *verdicts, double *worst_ulp);

/* The values for which that verdict is not GV_CASE_WRONG. */
struct gv_allowed gv_geometry_allowed(const struct gv_geometry_form *form,
                                      const struct gv_exact *expected);

#endif
