/* docs/shaders/images.md gives the source of each bound. */
#include "suites/shader/image/texel_formats.h"

/* CTS allows 1/127, after rounding to 8 bits. */
#define SRGB_ERROR (2.5 / 255)

enum {
    SMALL_EXPONENT_BITS = 5, /* of every float but those of 32 bits */
    SHARED_EXPONENT_SHIFT = 27,
    SHARED_EXPONENT_BIAS = 15 + 9,
};

/* The formats of one, two and four equal components, by the ends of their names. */
#define DECLARE(shader)                                                                            \
    extern const struct gv_shader gv_shader_image_r##shader, gv_shader_image_rg##shader,           \
        gv_shader_image_rgba##shader

DECLARE(8ui);
DECLARE(16ui);
DECLARE(32ui);
DECLARE(8i);
DECLARE(16i);
DECLARE(32i);
DECLARE(8);
DECLARE(16);
DECLARE(8_snorm);
DECLARE(16_snorm);
DECLARE(16f);
DECLARE(32f);
extern const struct gv_shader gv_shader_image_rgb10_a2, gv_shader_image_rgb10_a2ui,
    gv_shader_image_rg11_b10f;

/* clang-format off */
#define THREE(name, shader, format, kind, b)                                                       \
    {"r" name, GV_FORMAT_R##format, GV_TEXEL_##kind, {b}, false, &gv_shader_image_r##shader},      \
    {"rg" name, GV_FORMAT_RG##format, GV_TEXEL_##kind, {b, b}, false, &gv_shader_image_rg##shader},\
    {"rgba" name, GV_FORMAT_RGBA##format, GV_TEXEL_##kind, {b, b, b, b}, false,                    \
     &gv_shader_image_rgba##shader}

const struct gv_texel_format gv_texel_formats[GV_TEXEL_FORMATS] = {
    THREE("8ui", 8ui, 8_UINT, UINT, 8),
    THREE("16ui", 16ui, 16_UINT, UINT, 16),
    THREE("32ui", 32ui, 32_UINT, UINT, 32),
    THREE("8i", 8i, 8_SINT, SINT, 8),
    THREE("16i", 16i, 16_SINT, SINT, 16),
    THREE("32i", 32i, 32_SINT, SINT, 32),
    {"rgb10-a2ui", GV_FORMAT_RGB10_A2_UINT, GV_TEXEL_UINT, {10, 10, 10, 2}, false,
     &gv_shader_image_rgb10_a2ui},

    THREE("8", 8, 8, UNORM, 8),
    THREE("16", 16, 16, UNORM, 16),
    THREE("8-snorm", 8_snorm, 8_SNORM, SNORM, 8),
    THREE("16-snorm", 16_snorm, 16_SNORM, SNORM, 16),
    THREE("16f", 16f, 16F, FLOAT, 16),
    THREE("32f", 32f, 32F, FLOAT, 32),
    {"rgb10-a2", GV_FORMAT_RGB10_A2, GV_TEXEL_UNORM, {10, 10, 10, 2}, false,
     &gv_shader_image_rgb10_a2},
    {"rg11-b10f", GV_FORMAT_RG11_B10F, GV_TEXEL_FLOAT, {11, 11, 10}, false,
     &gv_shader_image_rg11_b10f},

    {"rgba8-srgb", GV_FORMAT_RGBA8_SRGB, GV_TEXEL_SRGB, {8, 8, 8, 8}, false, NULL},
    {"bgra8", GV_FORMAT_BGRA8, GV_TEXEL_UNORM, {8, 8, 8, 8}, true, NULL},
    {"rgb565", GV_FORMAT_RGB565, GV_TEXEL_UNORM, {5, 6, 5}, true, NULL},
    {"rgb9-e5", GV_FORMAT_RGB9_E5, GV_TEXEL_SHARED_EXPONENT, {9, 9, 9}, false, NULL},

    {"d16", GV_FORMAT_D16, GV_TEXEL_UNORM, {16}, false, NULL},
    {"d32f", GV_FORMAT_D32F, GV_TEXEL_FLOAT, {32}, false, NULL},
};
/* clang-format on */

const struct gv_texel_format *gv_texel_format(enum gv_image_format format)
{
    const struct gv_texel_format *row = gv_texel_formats;
    while (row->format != format) {
        row++;
    }
    return row;
}

bool gv_is_extended_format(const struct gv_texel_format *format)
{
    uint32_t bits = format->bits[0];
    bool is_normalized = format->kind == GV_TEXEL_UNORM || format->kind == GV_TEXEL_SNORM;
    if (format->bits[3] == bits) {
        return is_normalized && bits == 16;
    }
    return format->bits[1] != 0 || bits != 32;
}

enum gv_number_type gv_texel_type(const struct gv_texel_format *format)
{
    if (format->kind == GV_TEXEL_UINT) {
        return GV_U32;
    }
    return format->kind == GV_TEXEL_SINT ? GV_I32 : GV_F32;
}

static uint32_t first_bit(const struct gv_texel_format *format, uint32_t component)
{
    uint32_t place = format->is_blue_first && component < 3 ? 2 - component : component;
    uint32_t first = 0;
    for (uint32_t i = 0; i < place; i++) {
        first += format->bits[i];
    }
    return first;
}

static uint32_t get_bits(const uint8_t *texel, uint32_t first, uint32_t count)
{
    uint64_t bytes = 0;
    for (uint32_t at = first / 8; at * 8 < first + count; at++) {
        bytes |= (uint64_t)texel[at] << (at - first / 8) * 8;
    }
    return (uint32_t)(bytes >> first % 8 & ((UINT64_C(1) << count) - 1));
}

static void set_bits(uint8_t *texel, uint32_t first, uint32_t count, uint32_t field)
{
    uint64_t bytes = (field & ((UINT64_C(1) << count) - 1)) << first % 8;
    for (uint32_t at = first / 8; at * 8 < first + count; at++, bytes >>= 8) {
        texel[at] |= (uint8_t)bytes;
    }
}

void gv_pack_texel(const struct gv_texel_format *format, const uint32_t fields[4], uint8_t *texel)
{
    memset(texel, 0, gv_block_size(format->format).bytes);
    for (uint32_t i = 0; i < 4 && format->bits[i]; i++) {
        set_bits(texel, first_bit(format, i), format->bits[i], fields[i]);
    }
    if (format->kind == GV_TEXEL_SHARED_EXPONENT) {
        set_bits(texel, SHARED_EXPONENT_SHIFT, SMALL_EXPONENT_BITS, fields[3]);
    }
}

struct gv_float_format gv_float_layout(uint32_t bits)
{
    if (bits >= 16) {
        return bits == 16 ? gv_float16 : gv_float32;
    }
    return (struct gv_float_format){bits + 1, (int)bits - SMALL_EXPONENT_BITS,
                                    gv_float16.max_exponent};
}

double gv_largest_float(uint32_t bits)
{
    struct gv_float_format layout = gv_float_layout(bits);
    return gv_scaled(2 - gv_scaled(1, -layout.fraction_bits), layout.max_exponent);
}

/* The field that stands for 1, of a normalized component. */
static double scale_of(const struct gv_texel_format *format, uint32_t component)
{
    return gv_scaled(1, format->bits[component] - (format->kind == GV_TEXEL_SNORM)) - 1;
}

double gv_component_value(const struct gv_texel_format *format, const uint8_t *texel,
                          uint32_t component)
{
    uint32_t bits = format->bits[component];
    if (bits == 0) {
        return component == 3;
    }
    uint32_t field = get_bits(texel, first_bit(format, component), bits);
    double with_sign = field - (field >> (bits - 1) ? gv_scaled(1, (int)bits) : 0);
    struct gv_float_format layout = gv_float_layout(bits);
    switch (format->kind) {
    case GV_TEXEL_UINT:
        return field;
    case GV_TEXEL_SINT:
        return with_sign;
    case GV_TEXEL_SNORM:
        return fmax(with_sign / scale_of(format, component), -1);
    case GV_TEXEL_FLOAT:
        return gv_float_decode(&layout, field);
    case GV_TEXEL_SHARED_EXPONENT:
        return gv_scaled(field, (int)get_bits(texel, SHARED_EXPONENT_SHIFT, SMALL_EXPONENT_BITS) -
                                    SHARED_EXPONENT_BIAS);
    default:
        return field / scale_of(format, component);
    }
}

static bool is_srgb(const struct gv_texel_format *format, uint32_t component)
{
    return format->kind == GV_TEXEL_SRGB && component < 3;
}

double gv_linear_value(const struct gv_texel_format *format, uint32_t component, double value)
{
    if (!is_srgb(format, component)) {
        return value;
    }
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double least_normal(uint32_t bits)
{
    return gv_scaled(1, 1 - gv_float_layout(bits).max_exponent);
}

struct gv_interval gv_read_range(const struct gv_texel_format *format, uint32_t component,
                                 double exact)
{
    uint32_t bits = format->bits[component];
    if (bits == 0 || gv_texel_type(format) != GV_F32) {
        return (struct gv_interval){exact, exact};
    }
    if (gv_has_floats(format)) {
        double flushed = fabs(exact) < least_normal(bits) ? 0 : exact;
        return (struct gv_interval){fmin(exact, flushed), fmax(exact, flushed)};
    }
    double error = is_srgb(format, component) ? SRGB_ERROR : 0.5 / scale_of(format, component);
    return (struct gv_interval){exact - error, exact + error};
}

/* Either neighbour. Beyond the largest number, that or infinity. */
static struct gv_interval rounded_float(uint32_t bits, double magnitude)
{
    struct gv_float_format layout = gv_float_layout(bits);
    double largest = gv_largest_float(bits);
    if (magnitude > largest) {
        return (struct gv_interval){largest, HUGE_VAL};
    }
    int exponent = GV_MAX(gv_exponent_of(magnitude), 1 - layout.max_exponent);
    double step = gv_scaled(1, exponent - layout.fraction_bits);
    return (struct gv_interval){magnitude < least_normal(bits) ? 0 : floor(magnitude / step) * step,
                                ceil(magnitude / step) * step};
}

struct gv_interval gv_stored_range(const struct gv_texel_format *format, uint32_t component,
                                   double value)
{
    uint32_t bits = format->bits[component];
    if (bits == 0 || gv_texel_type(format) != GV_F32) {
        return gv_read_range(format, component, bits ? value : component == 3);
    }
    if (format->kind == GV_TEXEL_FLOAT) {
        struct gv_interval range = rounded_float(bits, bits < 16 ? fmax(value, 0) : fabs(value));
        return value < 0 ? (struct gv_interval){-range.most, -range.least} : range;
    }
    double scale = scale_of(format, component);
    double scaled = fmin(fmax(value, format->kind == GV_TEXEL_SNORM ? -1 : 0), 1) * scale;
    return (struct gv_interval){gv_read_range(format, component, floor(scaled) / scale).least,
                                gv_read_range(format, component, ceil(scaled) / scale).most};
}
