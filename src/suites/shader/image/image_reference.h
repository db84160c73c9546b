/* What each case of an image test may give. */
#ifndef GV_SUITES_SHADER_IMAGE_IMAGE_REFERENCE_H
#define GV_SUITES_SHADER_IMAGE_IMAGE_REFERENCE_H

#include "harness/cases/instruction.h"
#include "suites/shader/image/texture_reference.h"

/* Of a test's four results. */
enum gv_number_type gv_image_result_type(const struct gv_image_subject *subject);

/* For GV_IMAGE_CONTENDED_ADD the inputs are the group's: the texel's first value, and the sum of
 * what is added. */
void gv_expect_image(const struct gv_image_subject *subject, const uint32_t inputs[GV_IMAGE_INPUTS],
                     struct gv_allowed allowed[4]);

#endif
