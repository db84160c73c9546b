/* What Vulkan allows a conversion between any two number types, in a shader without float controls.
 * It is all integer arithmetic, so the host's own floats play no part. */
#ifndef GV_SUITES_SHADER_INTEGER_CONVERSION_H
#define GV_SUITES_SHADER_INTEGER_CONVERSION_H

#include "harness/cases/instruction.h"

/* Adds to an empty `allowed`. False, with nothing added, if the operand is not finite, or if the
 * conversion is to or from a float and the value is out of range. Of a float's ranges, the first
 * has the value's neighbours, and any second one the zeros. */
bool gv_allow_conversion(enum gv_number_type from, enum gv_number_type to, uint64_t bits,
                         struct gv_allowed *allowed);

/* An operand for which that is true. Most are at or beside a number of the type `to`, or halfway
 * between two. */
uint64_t gv_conversion_operand(enum gv_number_type from, enum gv_number_type to, uint64_t *random);

#endif
