/* The operands of the geometric tests. */
#ifndef GV_SUITES_SHADER_GEOMETRY_INPUTS_H
#define GV_SUITES_SHADER_GEOMETRY_INPUTS_H

#include "suites/shader/geometry_bounds.h"

/* A whole block of cases, from number `first` on, in values of the form's format. For a built-in
 * function, every product, difference and sum of squares is normal or zero, and no vector under a
 * root is zero. For the full range they are hard values and random bit patterns. */
void gv_geometry_operands(const struct gv_geometry_form *form, uint64_t seed, uint32_t first,
                          struct gv_geometry_block *block);

/* As gv_float_encode() and gv_float_decode() on a block of values, in loops that compilers
 * vectorize. The words begin at index `at` of a chunk's planes. */
void gv_geometry_store(const struct gv_float_format *format, const double *values, void *planes,
                       size_t at);
void gv_geometry_load(const struct gv_float_format *format, const void *planes, size_t at,
                      double *values);

#endif
