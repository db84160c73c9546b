/* docs/graphics-units.md gives the source of each bound. */
#include "suites/unit/tile.h"

#include "base/floats.h"
#include "base/random.h"

#include <stdlib.h>

/* A device may evaluate a plane from the framebuffer's corner, up to 1536 pixels away over both
 * axes, in four operations of one part in 10^5. That is as if it were a subpixel off. */
#define PLACE_ERROR 1
#define RELATIVE_ERROR 4e-5

/* In subpixels: twenty roundings of a float at that distance. A perspective divides two planes, so
 * their errors remain even where the value does not change with the place. */
#define WEIGHT_ERROR (1.0 / 16)

enum {
    WIDTH = GV_TILE_WIDTH * GV_SUBPIXELS,
    HEIGHT = GV_TILE_HEIGHT * GV_SUBPIXELS,
    DEPTH_BANDS = 32,
};

struct point {
    int32_t x;
    int32_t y;
};

/* Vulkan's standard places, in subpixels. */
static const struct point sample_places[GV_RASTER_SAMPLES] = {{6, 2}, {14, 6}, {2, 10}, {10, 14}};

/* Twice the area that the point spans with the edge opposite a corner. It is negative if they run
 * counter-clockwise, since y points down. */
static int32_t area_at(const struct gv_tile_vertex *triangle, size_t corner, struct point point)
{
    const struct gv_tile_vertex *from = &triangle[(corner + 1) % 3];
    const struct gv_tile_vertex *to = &triangle[(corner + 2) % 3];
    return (to->x - from->x) * (point.y - from->y) - (to->y - from->y) * (point.x - from->x);
}

static int32_t area_of(const struct gv_tile_vertex *triangle)
{
    return area_at(triangle, 0, (struct point){triangle->x, triangle->y});
}

/* From 0 to 1, in 23 bits. */
static float random_fraction(uint64_t *random)
{
    return (float)(gv_random32(random) >> 9) * 0x1p-23F;
}

/* Samples are at even coordinates, and the corners have the three other pairs of parities. So the
 * area that a sample spans with an edge is odd, and never 0. */
static void place_corners(uint64_t *random, struct gv_tile_vertex *triangle)
{
    do {
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t bits = gv_random32(random);
            triangle[corner].x = (int32_t)((bits % WIDTH & ~1U) | ((corner + 1) & 1));
            triangle[corner].y = (int32_t)((bits / WIDTH % HEIGHT & ~1U) | (corner + 1) >> 1);
        }
    } while (3 * GV_MAX(area_of(triangle), -area_of(triangle)) < WIDTH * HEIGHT);
}

/* Sums that saturate would hide their terms, so few do. */
static void choose_colors(uint64_t *random, uint32_t colors[GV_FLAT_COLORS])
{
    uint32_t bits = gv_random32(random);
    uint32_t alpha = bits >> 24;
    colors[GV_BLENDED] = alpha << 24;
    colors[GV_ADDED] = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8) {
        colors[GV_BLENDED] |= (bits >> shift & 255) * (alpha + 1) / 256 << shift;
        uint32_t term = gv_random32(random);
        colors[GV_ADDED] |= (term & 255) >> (term >> 30) << shift;
    }
    colors[GV_REPLACED] = gv_random32(random) | UINT32_C(0xff000000);
}

void gv_make_triangles(uint64_t seed, struct gv_tile *tile)
{
    uint32_t bands[DEPTH_BANDS];
    for (uint32_t i = 0; i < DEPTH_BANDS; i++) {
        bands[i] = i;
    }
    for (uint32_t i = 0; i < GV_TILE_TRIANGLES; i++) {
        uint32_t *chosen = &bands[i + gv_random32(&seed) % (DEPTH_BANDS - i)];
        float band = (float)*chosen;
        *chosen = bands[i];
        place_corners(&seed, tile->vertices[i]);
        for (size_t corner = 0; corner < 3; corner++) {
            struct gv_tile_vertex *vertex = &tile->vertices[i][corner];
            /* Every other triangle is level, which leaves its depth the least room. */
            vertex->depth = corner > 0 && i % 2
                                ? tile->vertices[i]->depth
                                : (band + 0.375F + random_fraction(&seed) / 4) / (float)DEPTH_BANDS;
            vertex->w = (float)(1 + gv_random32(&seed) % 2); /* dividing by it is exact */
            vertex->value = 2 + random_fraction(&seed);
            choose_colors(&seed, vertex->colors);
        }
    }
}

struct estimate {
    double value;
    double error;
};

typedef struct estimate interpolation(const struct gv_tile_vertex *triangle, struct point point);

static struct estimate depth_at(const struct gv_tile_vertex *triangle, struct point point)
{
    double sum = 0;
    for (size_t corner = 0; corner < 3; corner++) {
        sum += area_at(triangle, corner, point) * (double)triangle[corner].depth;
    }
    return (struct estimate){sum / area_of(triangle), RELATIVE_ERROR * sum / area_of(triangle)};
}

static struct estimate value_at(const struct gv_tile_vertex *triangle, struct point point)
{
    double sum = 0;
    double total = 0;
    double sum_error = 0;
    double total_error = 0;
    double area = area_of(triangle);
    for (size_t corner = 0; corner < 3; corner++) {
        const struct gv_tile_vertex *vertex = &triangle[corner];
        const struct gv_tile_vertex *from = &triangle[(corner + 1) % 3];
        const struct gv_tile_vertex *to = &triangle[(corner + 2) % 3];
        double scale = 1 / (area * (double)vertex->w);
        double weight = area_at(triangle, corner, point) * scale;
        double error = WEIGHT_ERROR * (abs(to->x - from->x) + abs(to->y - from->y)) * fabs(scale);
        sum += weight * (double)vertex->value;
        total += weight;
        sum_error += error * (double)vertex->value;
        total_error += error;
    }
    if (total <= total_error) {
        return (struct estimate){0, HUGE_VAL};
    }
    double value = sum / total;
    return (struct estimate){value, (sum_error + value * total_error) / (total - total_error)};
}

/* For any place in the pixel; the extremes are at its corners. Outside a thin triangle, a
 * perspective may give any value. */
static struct gv_float_span find_span(const struct gv_tile_vertex *triangle,
                                      interpolation *interpolate, struct point pixel)
{
    double least = HUGE_VAL;
    double most = 0;
    for (int corner = 0; corner < 4; corner++) {
        struct point point = {pixel.x + (corner % 2 ? GV_SUBPIXELS + PLACE_ERROR : -PLACE_ERROR),
                              pixel.y + (corner / 2 ? GV_SUBPIXELS + PLACE_ERROR : -PLACE_ERROR)};
        struct estimate at = interpolate(triangle, point);
        least = GV_MIN(least, at.value - at.error);
        most = GV_MAX(most, at.value + at.error);
    }
    if (least <= 0) {
        return (struct gv_float_span){0, (uint32_t)gv_float_encode(&gv_float32, 0x1p127)};
    }
    uint32_t first = (uint32_t)gv_float_encode(&gv_float32, least);
    return (struct gv_float_span){first, (uint32_t)gv_float_encode(&gv_float32, most) - first};
}

static void blend(struct gv_sample_colors *sample, const uint32_t colors[GV_FLAT_COLORS])
{
    for (size_t i = 0; i < GV_FLAT_COLORS; i++) {
        double kept = 1 - (colors[i] >> 24) / 255.0;
        for (size_t channel = 0; channel < 4; channel++) {
            double sum = (colors[i] >> 8 * channel & 255) + kept * sample->channels[i][channel];
            sample->channels[i][channel] = GV_MIN(sum, 255);
        }
        /* The product and the sum may each be a step off. */
        sample->errors[i] = i == GV_BLENDED ? kept * sample->errors[i] + 2 : 0;
    }
}

static bool covers(const struct gv_tile_vertex *triangle, struct point point)
{
    bool sign = area_at(triangle, 0, point) < 0;
    return (area_at(triangle, 1, point) < 0) == sign && (area_at(triangle, 2, point) < 0) == sign;
}

/* Returns the last triangle that passed both tests, or NULL. */
static const struct gv_tile_vertex *draw_sample(const struct gv_tile *tile, struct point point,
                                                struct gv_sample_colors *sample)
{
    const struct gv_tile_vertex *nearest = NULL;
    uint32_t layers = 0;
    for (size_t i = 0; i < GV_TILE_TRIANGLES; i++) {
        const struct gv_tile_vertex *triangle = tile->vertices[i];
        if (!covers(triangle, point)) {
            continue;
        }
        bool is_front = area_of(triangle) < 0;
        uint32_t old = sample->stencil;
        if (old % 4 == 0) {
            sample->stencil = is_front ? old - 1 : ~old;
        } else if (nearest && triangle->depth > nearest->depth) {
            sample->stencil = is_front ? ~old : old + 1;
        } else {
            sample->stencil = is_front ? old + 1 : old - 1;
            blend(sample, triangle->colors);
            nearest = triangle;
            layers++;
        }
    }
    sample->stencil &= 255;
    /* A tile's memory may hold halves, in which each term and each sum is up to an eighth of a step
     * off. The nearest step is stored. */
    uint32_t steps = (2 * layers - 1 + 4) / 8;
    sample->errors[GV_ADDED] = steps;
    return nearest;
}

void gv_draw_tile(struct gv_drawn_tile *drawn, uint32_t stencil)
{
    for (int32_t pixel = 0; pixel < GV_TILE_PIXELS; pixel++) {
        struct point corner = {pixel % GV_TILE_WIDTH * GV_SUBPIXELS,
                               pixel / GV_TILE_WIDTH * GV_SUBPIXELS};
        for (size_t i = 0; i < GV_RASTER_SAMPLES; i++) {
            struct point point = {corner.x + sample_places[i].x, corner.y + sample_places[i].y};
            struct gv_sample_colors *colors = &drawn->colors[pixel][i];
            *colors = (struct gv_sample_colors){.stencil = stencil};
            const struct gv_tile_vertex *nearest = draw_sample(&drawn->tile, point, colors);

            /* A depth of 1 in 24 bits may be read as the float before it. */
            struct gv_sample_limits *limits = &drawn->tile.limits[pixel][i];
            *limits = (struct gv_sample_limits){
                .depth = {(uint32_t)gv_float_encode(&gv_float32, 1) - 1, 1}};
            if (nearest) {
                limits->depth = find_span(nearest, depth_at, corner);
                limits->value = find_span(nearest, value_at, corner);
            }
        }
    }
}
