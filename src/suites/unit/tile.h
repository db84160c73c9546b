/* The triangles that a seed puts into a tile of pixels, and what Vulkan allows drawing them to
 * leave there, with the fixed state of vk/raster.h. */
#ifndef GV_SUITES_UNIT_TILE_H
#define GV_SUITES_UNIT_TILE_H

#include "vk/raster.h"

/* As in shaders/unit/tile.glsl. */
enum {
    GV_TILE_WIDTH = 16,
    GV_TILE_HEIGHT = 8,
    GV_TILE_PIXELS = GV_TILE_WIDTH * GV_TILE_HEIGHT,
    GV_TILE_TRIANGLES = 24,
    GV_SUBPIXELS = 16, /* across a pixel; every device places vertices that finely */
    GV_INTERPOLATED_MASK = 0xffffff,
};

/* The color attachments. The last holds the low bits of an interpolated float. */
enum {
    GV_BLENDED,
    GV_ADDED,
    GV_REPLACED,
    GV_INTERPOLATED,
    GV_FLAT_COLORS = GV_INTERPOLATED,
};

struct gv_tile_vertex {
    int32_t x; /* in subpixels from the tile's corner, like y */
    int32_t y;
    float depth;
    float w;
    uint32_t colors[GV_FLAT_COLORS]; /* the first vertex's count */
    float value;                     /* to interpolate */
};
_Static_assert(sizeof(struct gv_tile_vertex) == 32, "must match tile.glsl");

/* The bits of a positive float, and how much higher they may be. */
struct gv_float_span {
    uint32_t first;
    uint32_t more;
};

/* Of the results that may differ between two tiles with the same triangles. */
struct gv_sample_limits {
    struct gv_float_span depth;
    struct gv_float_span value;
};

/* What the shaders read. */
struct gv_tile {
    struct gv_tile_vertex vertices[GV_TILE_TRIANGLES][3];
    struct gv_sample_limits limits[GV_TILE_PIXELS][GV_RASTER_SAMPLES];
};
_Static_assert(offsetof(struct gv_tile, limits) == 2304 && sizeof(struct gv_tile) == 10496,
               "must match tile.glsl");

/* The other results of a sample. Channels are from 0 to 255. */
struct gv_sample_colors {
    double channels[GV_FLAT_COLORS][4];
    double errors[GV_FLAT_COLORS]; /* that each of the channels may have */
    uint32_t stencil;
};

struct gv_drawn_tile {
    struct gv_tile tile;
    struct gv_sample_colors colors[GV_TILE_PIXELS][GV_RASTER_SAMPLES];
};

/* Writes the vertices. No sample lies on an edge, and no two triangles are close in depth. */
void gv_make_triangles(uint64_t seed, struct gv_tile *tile);

/* Works out the rest from the vertices, for a stencil that was cleared to `stencil`. */
void gv_draw_tile(struct gv_drawn_tile *drawn, uint32_t stencil);

#endif
