/* The texture that a key stands for, and what Vulkan allows a read of it to give. */
#ifndef GV_SUITES_UNIT_TEXELS_H
#define GV_SUITES_UNIT_TEXELS_H

#include "vk/image.h"

/* As in shaders/unit/texture.comp. */
enum {
    GV_TEXTURE_SIDE = 32,
    GV_TEXTURE_LEVELS = 4,
};

struct gv_texture {
    enum gv_image_format format; /* any up to GV_FORMAT_ASTC */
    uint32_t key;
    uint32_t subtexel_bits; /* of the device that filters it */
};

/* Of red, green, blue and alpha. */
struct gv_color_range {
    double least[4];
    double most[4];
};

const char *gv_texture_format_name(enum gv_image_format format);
struct gv_image_spec gv_texture_spec(enum gv_image_format format);

/* Writes all levels, as gv_batch_upload() takes them. */
void gv_make_texels(const struct gv_texture *texture, void *upload);

/* Coordinates repeat. */
struct gv_color_range gv_fetch_range(const struct gv_texture *texture, uint32_t level, uint32_t x,
                                     uint32_t y);

/* For normalized coordinates, and a level of detail from 0 to GV_TEXTURE_LEVELS - 1. */
struct gv_color_range gv_filter_range(const struct gv_texture *texture, double u, double v,
                                      double lod);

#endif
