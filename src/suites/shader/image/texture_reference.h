/* What Vulkan allows a read of an image to give, with a sampler or without. */
#ifndef GV_SUITES_SHADER_IMAGE_TEXTURE_REFERENCE_H
#define GV_SUITES_SHADER_IMAGE_TEXTURE_REFERENCE_H

#include "suites/shader/image/image_tests.h"

/* One test, with its image. */
struct gv_image_subject {
    struct gv_image_test test;
    const struct gv_texel_format *format;
    struct gv_image_spec spec;
    const uint8_t *texels;
    uint32_t subtexel_bits; /* of the device */
    uint64_t seed;
};

/* The constant offset in the shaders, of the operations that have one. */
extern const int32_t gv_texel_offset[2];

/* `place` is x, y, and z or the layer. */
const uint8_t *gv_texel_at(const struct gv_image_subject *subject, uint32_t level,
                           const int32_t place[3]);

/* The direction of a point on a face of a cube, whose `s` and `t` run from -1 to 1. */
void gv_cube_direction(uint32_t face, double s, double t, double direction[3]);

/* For an operation that uses the sampler. A read of a cube is not at one of its corners. */
void gv_sample_ranges(const struct gv_image_subject *subject,
                      const uint32_t inputs[GV_IMAGE_INPUTS], struct gv_interval ranges[4]);

#endif
