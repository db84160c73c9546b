/* The texels and the cases of an image test, as functions of its seed. No float is an infinity or a
 * NaN, which a shader without float controls need not keep. */
#ifndef GV_SUITES_SHADER_IMAGE_IMAGE_INPUTS_H
#define GV_SUITES_SHADER_IMAGE_IMAGE_INPUTS_H

#include "suites/shader/image/texture_reference.h"

/* All levels, as gv_batch_upload() takes them. */
void gv_make_image_texels(const struct gv_image_subject *subject, uint8_t *texels);

/* A whole number of groups. A test that writes has no more cases than texels. */
uint32_t gv_image_case_count(const struct gv_image_subject *subject);

void gv_make_image_case(const struct gv_image_subject *subject, uint32_t index,
                        uint32_t inputs[GV_IMAGE_INPUTS]);

#endif
