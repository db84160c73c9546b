/* Images in the device's memory, each with its allocation, view and sampler. */
#ifndef GV_VK_IMAGE_H
#define GV_VK_IMAGE_H

#include "vk/batch.h"

enum gv_image_use {
    GV_IMAGE_TEXTURE,    /* uploaded, then read through its sampler */
    GV_IMAGE_STORAGE,    /* written and read by a shader */
    GV_IMAGE_ATTACHMENT, /* drawn to, then fetched from */
};

enum gv_image_shape {
    GV_SHAPE_2D,
    GV_SHAPE_1D,
    GV_SHAPE_1D_ARRAY,
    GV_SHAPE_2D_ARRAY,
    GV_SHAPE_3D,
    GV_SHAPE_CUBE,   /* its six faces are layers */
    GV_SHAPE_BUFFER, /* a texel buffer of one row, which has no sampler */
    GV_SHAPE_COUNT,
};

enum gv_filter {
    GV_FILTER_TRILINEAR, /* linear, also between levels */
    GV_FILTER_LINEAR,    /* within the nearest level */
    GV_FILTER_NEAREST,
};

enum gv_address_mode {
    GV_ADDRESS_REPEAT,
    GV_ADDRESS_MIRROR,
    GV_ADDRESS_CLAMP,
    GV_ADDRESS_BORDER, /* opaque white; not for integer formats */
};

/* Of the reference with the texel. */
enum gv_depth_compare {
    GV_COMPARE_NONE,
    GV_COMPARE_LESS,
    GV_COMPARE_GREATER,
};

struct gv_sampler_spec {
    enum gv_filter filter;
    enum gv_address_mode address;
    enum gv_depth_compare compare;
    bool is_unnormalized; /* coordinates count texels */
};

struct gv_image_spec {
    enum gv_image_use use;
    enum gv_image_format format;
    uint32_t width; /* at most 4096, like the height */
    uint32_t height;
    uint32_t levels;  /* 0 counts as 1 */
    uint32_t samples; /* 1 or 4; 0 counts as 1 */
    enum gv_image_shape shape;
    uint32_t depth;                 /* of a 3D image, or else its layers; 0 counts as 1 */
    struct gv_sampler_spec sampler; /* of a texture */
};

enum gv_status gv_image_create(struct gv_gpu *gpu, struct gv_image_spec spec,
                               struct gv_image **image);

/* Accepts NULL. Batches that use the image must have ended, or been destroyed. */
void gv_image_destroy(struct gv_image *image);

/* Width, height, and depth or layers. */
struct gv_extent {
    uint32_t size[3];
};
struct gv_extent gv_level_extent(const struct gv_image_spec *spec, uint32_t level);

/* Where a level begins in an upload, which packs its texels or blocks row by row, and then layer by
 * layer. With the number of levels, the upload's size. */
uint32_t gv_level_offset(const struct gv_image_spec *spec, uint32_t level);

/* Gives a texture or a storage image new contents, for the dispatches that follow. A depth format
 * needs GV_FEATURE_GRAPHICS. */
void gv_batch_upload(struct gv_batch *batch, struct gv_range from, const struct gv_image *image);

/* Copies out the first level of an uploaded image. Shaders cannot use it until its next upload. */
void gv_batch_download(struct gv_batch *batch, const struct gv_image *image, struct gv_range to);

/* Readies a color image for the dispatches that follow. Its contents are undefined. */
void gv_batch_discard(struct gv_batch *batch, const struct gv_image *image);

#endif
