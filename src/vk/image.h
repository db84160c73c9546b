/* Two-dimensional images in the device's memory, each with its allocation, view and sampler. */
#ifndef GV_VK_IMAGE_H
#define GV_VK_IMAGE_H

#include "vk/batch.h"

enum gv_image_format {
    GV_FORMAT_RGBA8,
    GV_FORMAT_RGBA8_SRGB,
    GV_FORMAT_RGBA16F,
    /* These four have blocks of 4 x 4 texels, and need a feature. */
    GV_FORMAT_BC1,
    GV_FORMAT_BC7,
    GV_FORMAT_ETC2,
    GV_FORMAT_ASTC,
    GV_FORMAT_RGBA8_UINT,
    GV_FORMAT_DEPTH_STENCIL, /* whichever the device has; needs GV_FEATURE_GRAPHICS */
    GV_FORMAT_COUNT,
};

enum gv_image_use {
    GV_IMAGE_TEXTURE,    /* uploaded; filtered linearly, also between levels; repeats */
    GV_IMAGE_STORAGE,    /* written and read by a shader */
    GV_IMAGE_ATTACHMENT, /* drawn to, then fetched from */
};

struct gv_image_spec {
    enum gv_image_use use;
    enum gv_image_format format;
    uint32_t width; /* at most 4096, like the height */
    uint32_t height;
    uint32_t levels;  /* 0 counts as 1 */
    uint32_t samples; /* 1 or 4; 0 counts as 1 */
};

enum gv_status gv_image_create(struct gv_gpu *gpu, struct gv_image_spec spec,
                               struct gv_image **image);

/* Accepts NULL. Batches that use the image must have ended, or been destroyed. */
void gv_image_destroy(struct gv_image *image);

/* A block of a format that is not compressed is one texel. */
struct gv_block_size {
    uint32_t side;
    uint32_t bytes;
};
struct gv_block_size gv_block_size(enum gv_image_format format);

/* Where a level begins in an upload, which packs its texels or blocks row by row. With the number
 * of levels, the upload's size. */
uint32_t gv_level_offset(const struct gv_image_spec *spec, uint32_t level);

/* Gives a texture new contents, for the dispatches that follow. */
void gv_batch_upload(struct gv_batch *batch, struct gv_range from, const struct gv_image *texture);

/* Readies a storage image for the dispatches that follow. Its contents are undefined. */
void gv_batch_discard(struct gv_batch *batch, const struct gv_image *image);

#endif
