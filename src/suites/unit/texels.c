/* docs/graphics-units.md gives the source of each bound. */
#include "suites/unit/texels.h"

#include "base/floats.h"
#include "base/random.h"
#include "suites/unit/blocks.h"

/* Of a filter's arithmetic, as a share of 1 or, for floats, of the largest texel. */
#define FILTER_ERROR (1.0 / 63)

/* A filter may flush each of its products and sums that is below the normal range of halves. */
#define FLUSH_ERROR (8 * 0x1p-14)

enum {
    MAX_SUBTEXEL_BITS = 8 /* that are relied on */
};

static void decode_bytes(const struct gv_block *block, uint32_t texel, double color[4])
{
    (void)texel;
    for (uint32_t i = 0; i < 4; i++) {
        color[i] = gv_block_bits(block, 8 * i, 8) / 255.0;
    }
}

static void decode_halves(const struct gv_block *block, uint32_t texel, double color[4])
{
    (void)texel;
    for (uint32_t i = 0; i < 4; i++) {
        color[i] = gv_float_decode(&gv_float16, gv_block_bits(block, 16 * i, 16));
    }
}

static const struct format {
    const char *name;
    gv_decode_block *decode;
    double error; /* of a texel, in 255ths */
    uint32_t mode_mask;
    uint32_t mode;
} formats[] = {
    [GV_FORMAT_RGBA8] = {"RGBA8", decode_bytes, .error = 0.5},
    [GV_FORMAT_RGBA8_SRGB] = {"sRGB", decode_bytes, .error = 2.5},
    [GV_FORMAT_RGBA16F] = {"RGBA16F", decode_halves, .error = 0},
    [GV_FORMAT_BC1] = {"BC1", gv_decode_bc1, .error = 8.5},
    [GV_FORMAT_BC7] = {"BC7", gv_decode_bc7, 1.5, GV_BC7_MODE_MASK, GV_BC7_MODE},
    [GV_FORMAT_ETC2] = {"ETC2", gv_decode_etc2, 3.5, GV_ETC2_MODE_MASK, GV_ETC2_MODE},
    [GV_FORMAT_ASTC] = {"ASTC", gv_decode_astc, 3.5, GV_ASTC_MODE_MASK, GV_ASTC_MODE},
};

const char *gv_texture_format_name(enum gv_image_format format)
{
    return formats[format].name;
}

struct gv_image_spec gv_texture_spec(enum gv_image_format format)
{
    return (struct gv_image_spec){GV_IMAGE_TEXTURE, format, GV_TEXTURE_SIDE, GV_TEXTURE_SIDE,
                                  .levels = GV_TEXTURE_LEVELS};
}

/* Normal, and so small that the difference of two is finite. */
static uint32_t ordinary_half(uint32_t bits)
{
    return (bits & 0x83ff) | (1 + (bits >> 10 & 31) % 29) << 10;
}

/* `number` counts row by row. */
static struct gv_block make_block(const struct gv_texture *texture, uint32_t level, uint32_t number)
{
    struct gv_block block;
    for (uint32_t i = 0; i < GV_COUNT_OF(block.words); i++) {
        uint32_t word = gv_mix32(texture->key + 4 * (GV_TEXTURE_LEVELS * number + level) + i);
        block.words[i] = texture->format == GV_FORMAT_RGBA16F
                             ? ordinary_half(word) | ordinary_half(word >> 16) << 16
                             : word;
    }
    const struct format *format = &formats[texture->format];
    block.words[0] = (block.words[0] & ~format->mode_mask) | format->mode;
    return block;
}

void gv_make_texels(const struct gv_texture *texture, void *upload)
{
    struct gv_block_size size = gv_block_size(texture->format);
    char *next = upload;
    for (uint32_t level = 0; level < GV_TEXTURE_LEVELS; level++) {
        uint32_t across = (GV_TEXTURE_SIDE >> level) / size.side;
        for (uint32_t number = 0; number < across * across; number++, next += size.bytes) {
            struct gv_block block = make_block(texture, level, number);
            memcpy(next, block.words, size.bytes);
        }
    }
}

/* An sRGB texel stays encoded. */
static void read_texel(const struct gv_texture *texture, uint32_t level, uint32_t x, uint32_t y,
                       double color[4])
{
    uint32_t side = gv_block_size(texture->format).side;
    uint32_t width = GV_TEXTURE_SIDE >> level;
    struct gv_block block =
        make_block(texture, level, y % width / side * (width / side) + x % width / side);
    formats[texture->format].decode(&block, y % side * side + x % side, color);
}

static double to_linear(const struct gv_texture *texture, size_t channel, double value)
{
    if (texture->format != GV_FORMAT_RGBA8_SRGB || channel == 3) {
        return value;
    }
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

struct gv_color_range gv_fetch_range(const struct gv_texture *texture, uint32_t level, uint32_t x,
                                     uint32_t y)
{
    double color[4];
    read_texel(texture, level, x, y, color);
    struct gv_color_range range;
    for (size_t i = 0; i < 4; i++) {
        double value = to_linear(texture, i, color[i]);
        range.least[i] = value - formats[texture->format].error / 255;
        range.most[i] = value + formats[texture->format].error / 255;
    }
    return range;
}

struct interval {
    double least;
    double most;
};

/* Snapping moves each of the two coordinates by up to a step. Rounding the four weights, whose sum
 * stays 1, moves up to two more steps of weight from one texel to another. */
static struct interval weigh(const struct gv_texture *texture, const double values[4], double x,
                             double y)
{
    double upper = values[0] + x * (values[1] - values[0]);
    double lower = values[2] + x * (values[3] - values[2]);
    double spread = fmax(fmax(values[0], values[1]), fmax(values[2], values[3])) -
                    fmin(fmin(values[0], values[1]), fmin(values[2], values[3]));
    double error = 4 * spread / (1U << GV_MIN(texture->subtexel_bits, MAX_SUBTEXEL_BITS));
    double exact = upper + y * (lower - upper);
    return (struct interval){exact - error, exact + error};
}

/* Widens the range to what the level gives, and raises `largest` to its texels' magnitudes. */
static void filter_level(const struct gv_texture *texture, uint32_t level, const double at[2],
                         struct gv_color_range *range, double largest[4])
{
    double x = at[0] * (GV_TEXTURE_SIDE >> level) - 0.5;
    double y = at[1] * (GV_TEXTURE_SIDE >> level) - 0.5;
    double texels[4][4];
    for (uint32_t i = 0; i < 4; i++) {
        read_texel(texture, level, (uint32_t)(int32_t)floor(x) + i % 2,
                   (uint32_t)(int32_t)floor(y) + i / 2, texels[i]);
    }
    for (size_t channel = 0; channel < 4; channel++) {
        double stored[4];
        double linear[4];
        for (size_t i = 0; i < 4; i++) {
            stored[i] = texels[i][channel];
            linear[i] = to_linear(texture, channel, stored[i]);
            largest[channel] = fmax(largest[channel], fabs(linear[i]));
        }
        /* sRGB may be converted before or after. */
        struct interval before = weigh(texture, linear, x - floor(x), y - floor(y));
        struct interval after = weigh(texture, stored, x - floor(x), y - floor(y));
        range->least[channel] = fmin(fmin(range->least[channel], before.least),
                                     to_linear(texture, channel, after.least));
        range->most[channel] =
            fmax(fmax(range->most[channel], before.most), to_linear(texture, channel, after.most));
    }
}

/* Drivers bend the weights of the two levels for speed, so any blend of them is allowed. */
struct gv_color_range gv_filter_range(const struct gv_texture *texture, double u, double v,
                                      double lod)
{
    struct gv_color_range range = {{HUGE_VAL, HUGE_VAL, HUGE_VAL, HUGE_VAL},
                                   {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL, -HUGE_VAL}};
    double largest[4] = {0};
    for (uint32_t level = (uint32_t)lod; level <= (uint32_t)ceil(lod); level++) {
        filter_level(texture, level, (const double[]){u, v}, &range, largest);
    }
    for (size_t i = 0; i < 4; i++) {
        double error = texture->format == GV_FORMAT_RGBA16F
                           ? FILTER_ERROR * largest[i] + FLUSH_ERROR
                           : FILTER_ERROR + formats[texture->format].error / 255;
        range.least[i] -= error;
        range.most[i] += error;
    }
    return range;
}
