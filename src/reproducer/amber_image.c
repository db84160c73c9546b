#include "reproducer/amber_image.h"

#include "reproducer/format.h"

#include <inttypes.h>
#include <stdlib.h>

/* Amber takes the components of a float format as decimals, and flushes small f16 ones. */
static bool add_float(struct gv_text *text, uint32_t bytes, uint32_t bits)
{
    double value = gv_float_decode(bytes == 2 ? &gv_float16 : &gv_float32, bits);
    char digits[32];
    GV_FORMAT(digits, "%.9e", fabs(value));
    /* The decimal point of printf depends on the locale. */
    gv_text_printf(text, " %s%c.%s", signbit(value) ? "-" : "", digits[0],
                   digits + 1 + strcspn(digits + 1, "0123456789"));
    return isfinite(value) && (bytes == 4 || value == 0 || fabs(value) >= 0x1p-14);
}

static const char *add_texels(struct gv_text *text, const struct gv_reproducer *reproducer)
{
    const char *format = gv_image_format_name(reproducer->image.format);
    uint32_t texel_bytes = gv_block_size(reproducer->image.format).bytes;
    bool is_packed = strstr(format, "_PACK") != NULL;
    uint32_t bytes = is_packed ? texel_bytes : (uint32_t)strtoul(format + 1, NULL, 10) / 8;
    gv_text_add(text, " DATA");
    for (uint32_t at = 0; at < gv_level_offset(&reproducer->image, 1); at += bytes) {
        uint32_t bits = gv_saved_word(&reproducer->texels, at / 4) >> at % 4 * 8;
        bits &= UINT32_MAX >> (32 - 8 * bytes);
        gv_text_add(text, at / bytes % 8 ? "" : "\n ");
        if (!strstr(format, "_SFLOAT")) {
            gv_text_printf(text, " 0x%0*" PRIx32, 2 * (int)bytes, bits);
        } else if (!add_float(text, bytes, bits)) {
            return "Amber cannot fill an image with infinities, NaN or denormals";
        }
    }
    gv_text_add(text, "\nEND\n");
    return NULL;
}

static void add_sampler(struct gv_text *text, const struct gv_sampler_spec *sampler)
{
    const char *filter = sampler->filter == GV_FILTER_NEAREST ? "nearest" : "linear";
    gv_text_printf(text, "SAMPLER sampler MAG_FILTER %s MIN_FILTER %s", filter, filter);
    for (const char *axis = "UVW"; *axis; axis++) {
        gv_text_printf(text, " ADDRESS_MODE_%c %s", *axis, gv_address_word(sampler->address));
    }
    gv_text_printf(text, " BORDER_COLOR float_opaque_white%s\n",
                   sampler->is_unnormalized ? " UNNORMALIZED_COORDS" : "");
}

const char *gv_add_amber_image(struct gv_text *text, const struct gv_reproducer *reproducer)
{
    const struct gv_image_spec *image = &reproducer->image;
    const char *format = gv_image_format_name(image->format);
    enum gv_image_shape shape = image->shape;
    if (shape == GV_SHAPE_1D_ARRAY || shape == GV_SHAPE_2D_ARRAY || shape == GV_SHAPE_CUBE) {
        return "Amber has no images with layers";
    }
    if (image->levels > 1) {
        return "Amber cannot fill the levels of an image";
    }
    if (format[0] == 'D' || strstr(format, "_UFLOAT") || strstr(format, "_BLOCK")) {
        return "Amber cannot fill an image of this format";
    }
    if (shape == GV_SHAPE_BUFFER) {
        gv_text_printf(text, "BUFFER image DATA_TYPE %s", format);
    } else {
        add_sampler(text, &image->sampler);
        gv_text_printf(text, "IMAGE image FORMAT %s DIM_%s WIDTH %" PRIu32, format,
                       gv_shape_word(shape), image->width);
    }
    if (shape == GV_SHAPE_2D || shape == GV_SHAPE_3D) {
        gv_text_printf(text, " HEIGHT %" PRIu32, image->height);
    }
    if (shape == GV_SHAPE_3D) {
        gv_text_printf(text, " DEPTH %" PRIu32, image->depth);
    }
    if (reproducer->texels.count == 0) {
        gv_text_add(text, " FILL 0\n");
        return NULL;
    }
    return add_texels(text, reproducer);
}
