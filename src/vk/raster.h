/* Drawing triangles off screen, with GV_FEATURE_GRAPHICS. There is one kind of framebuffer, and
 * every graphics pipeline has the same fixed state:
 * - Triangles are listed by a vertex shader without inputs, and none is culled.
 * - The stencil test fails where the two low bits are 0. A front face (counter-clockwise) then
 *   decrements the stencil; it inverts it if it fails the depth test, and else increments it.
 *   A back face inverts, increments and decrements. All of these wrap.
 * - The depth test is "less", and writes.
 * - Blending gives source + destination * (1 - source alpha). */
#ifndef GV_VK_RASTER_H
#define GV_VK_RASTER_H

#include "vk/image.h"

enum {
    GV_COLOR_ATTACHMENTS = 4, /* the least that Vulkan guarantees */
    GV_RASTER_SAMPLES = 4,
};

/* A framebuffer's images: the colors, in RGBA8, and then these. */
enum {
    GV_DEPTH_STENCIL_IMAGE = GV_COLOR_ATTACHMENTS,
    GV_RESOLVED_IMAGE, /* the first color, with one sample */
    GV_FRAMEBUFFER_IMAGES,
};

struct gv_framebuffer;

enum gv_status gv_framebuffer_create(struct gv_gpu *gpu, uint32_t width, uint32_t height,
                                     struct gv_framebuffer **framebuffer);

/* Accepts NULL. Batches that use it must have ended, or been destroyed. */
void gv_framebuffer_destroy(struct gv_framebuffer *framebuffer);

const struct gv_image *gv_framebuffer_image(const struct gv_framebuffer *framebuffer,
                                            uint32_t index);

struct gv_draw {
    const struct gv_framebuffer *framebuffer;
    uint32_t rows;    /* of pixels, from the top; the others are left undefined */
    uint32_t stencil; /* is cleared to this, depth to 1 and colors to 0 */
    uint32_t vertices;
    uint32_t instances;
};

/* Draws with the pipeline, bindings and push constants of `state`. It waits for earlier commands,
 * and later ones wait for it. It counts as a dispatch. */
void gv_batch_draw(struct gv_batch *batch, const struct gv_dispatch *state, struct gv_draw draw);

#endif
