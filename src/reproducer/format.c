#include "reproducer/format.h"

#include <inttypes.h>

#define NAMER(function, ...)                                                                       \
    const char *function(uint32_t value)                                                           \
    {                                                                                              \
        static const char *const names[] = {__VA_ARGS__};                                          \
        return value < GV_COUNT_OF(names) ? names[value] : NULL;                                   \
    }

/* Where Amber has a word, it is that one. */
/* clang-format off */
NAMER(gv_descriptor_word,
      [GV_DESCRIPTOR_NONE] = "none",
      [GV_DESCRIPTOR_BUFFER] = "storage",
      [GV_DESCRIPTOR_UNIFORM] = "uniform",
      [GV_DESCRIPTOR_TEXTURE] = "combined_image_sampler",
      [GV_DESCRIPTOR_IMAGE] = "storage_image",
      [GV_DESCRIPTOR_SAMPLED_IMAGE] = "sampled_image",
      [GV_DESCRIPTOR_SAMPLER] = "sampler",
      [GV_DESCRIPTOR_UNIFORM_TEXELS] = "uniform_texel_buffer",
      [GV_DESCRIPTOR_STORAGE_TEXELS] = "storage_texel_buffer")
NAMER(gv_use_word, [GV_IMAGE_TEXTURE] = "texture", [GV_IMAGE_STORAGE] = "storage")
NAMER(gv_shape_word,
      [GV_SHAPE_1D] = "1D", [GV_SHAPE_1D_ARRAY] = "1D_array",
      [GV_SHAPE_2D] = "2D", [GV_SHAPE_2D_ARRAY] = "2D_array",
      [GV_SHAPE_3D] = "3D", [GV_SHAPE_CUBE] = "cube", [GV_SHAPE_BUFFER] = "buffer")
NAMER(gv_filter_word,
      [GV_FILTER_TRILINEAR] = "trilinear", [GV_FILTER_LINEAR] = "linear",
      [GV_FILTER_NEAREST] = "nearest")
NAMER(gv_address_word,
      [GV_ADDRESS_REPEAT] = "repeat", [GV_ADDRESS_MIRROR] = "mirrored_repeat",
      [GV_ADDRESS_CLAMP] = "clamp_to_edge", [GV_ADDRESS_BORDER] = "clamp_to_border")
NAMER(gv_compare_word,
      [GV_COMPARE_NONE] = "none", [GV_COMPARE_LESS] = "less", [GV_COMPARE_GREATER] = "greater")
/* clang-format on */

const char *gv_feature_word(uint32_t value)
{
    return value < GV_FEATURE_COUNT ? gv_feature_name((enum gv_feature)value) : NULL;
}

const char *gv_type_word(uint32_t value)
{
    return value < GV_NUMBER_TYPE_COUNT ? gv_number_formats[value].name : NULL;
}

const char *gv_format_word(uint32_t value)
{
    return value < GV_FORMAT_DEPTH_STENCIL ? gv_image_format_name((enum gv_image_format)value)
                                           : NULL;
}

/* FNV-1a. */
static int add_to_hash(const char *bytes, size_t count, void *user)
{
    uint64_t *hash = user;
    for (size_t i = 0; i < count; i++) {
        *hash = (*hash ^ (unsigned char)bytes[i]) * UINT64_C(0x100000001b3);
    }
    return 0;
}

bool gv_reproducer_checksum(struct gv_words shader, const json_t *run, char text[GV_CHECKSUM_SIZE])
{
    /* Without the word that names the tool, which is all that spirv-as changes. */
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < shader.count; i++) {
        add_to_hash((const char *)&shader.words[i], i == 2 ? 0 : sizeof(uint32_t), &hash);
    }
    bool is_whole = json_dump_callback(run, add_to_hash, &hash, JSON_COMPACT | JSON_SORT_KEYS) == 0;
    gv_format(text, GV_CHECKSUM_SIZE, "%016" PRIx64, hash);
    return is_whole;
}
