/* The formats that are tested, and what Vulkan allows their conversions to give. */
#ifndef GV_SUITES_SHADER_IMAGE_TEXEL_FORMATS_H
#define GV_SUITES_SHADER_IMAGE_TEXEL_FORMATS_H

#include "suites/unit/numbers.h"
#include "vk/image.h"

enum gv_texel_kind {
    GV_TEXEL_UINT,
    GV_TEXEL_SINT,
    GV_TEXEL_UNORM,
    GV_TEXEL_SNORM,
    GV_TEXEL_SRGB,
    GV_TEXEL_FLOAT,           /* without a sign if it has fewer than 16 bits */
    GV_TEXEL_SHARED_EXPONENT, /* which follows the components */
};

struct gv_texel_format {
    const char *name;
    enum gv_image_format format;
    enum gv_texel_kind kind;
    uint8_t bits[4];    /* of red, green, blue and alpha, from the texel's low end */
    bool is_blue_first; /* red and blue change places */
    const struct gv_shader *storage_shader; /* NULL if GLSL has no qualifier for it */
};

/* In this order: integer formats, the other storage formats, those only for textures, and depth. */
enum {
    GV_INTEGER_FORMATS = 19,
    GV_STORAGE_FORMATS = 39,
    GV_COLOR_FORMATS = 43,
    GV_TEXEL_FORMATS = 45,
};
extern const struct gv_texel_format gv_texel_formats[GV_TEXEL_FORMATS];

/* Of a format that is in the table. */
const struct gv_texel_format *gv_texel_format(enum gv_image_format format);

static inline bool gv_is_depth_format(const struct gv_texel_format *format)
{
    return format >= &gv_texel_formats[GV_COLOR_FORMATS];
}

/* As a shader sees its components: GV_U32, GV_I32 or GV_F32. */
enum gv_number_type gv_texel_type(const struct gv_texel_format *format);

static inline bool gv_has_floats(const struct gv_texel_format *format)
{
    return format->kind == GV_TEXEL_FLOAT || format->kind == GV_TEXEL_SHARED_EXPONENT;
}

/* Whether a storage format needs GV_FEATURE_EXTENDED_IMAGE_FORMATS. */
bool gv_is_extended_format(const struct gv_texel_format *format);

/* Of a float component. One that has no sign is given a bit for it, which is always 0. */
struct gv_float_format gv_float_layout(uint32_t bits);
double gv_largest_float(uint32_t bits);

/* Each component takes the low bits of its field, and a shared exponent those of the fourth. */
void gv_pack_texel(const struct gv_texel_format *format, const uint32_t fields[4], uint8_t *texel);

/* Exact, and the default for a component that is missing. sRGB stays encoded. */
double gv_component_value(const struct gv_texel_format *format, const uint8_t *texel,
                          uint32_t component);

/* Decodes sRGB, and leaves any other component as it is. */
double gv_linear_value(const struct gv_texel_format *format, uint32_t component, double value);

/* What a shader may get for a component whose linear value is `exact`. */
struct gv_interval gv_read_range(const struct gv_texel_format *format, uint32_t component,
                                 double exact);

/* What it may get after storing `value`, which is finite, and fits if the format is an integer. */
struct gv_interval gv_stored_range(const struct gv_texel_format *format, uint32_t component,
                                   double value);

#endif
