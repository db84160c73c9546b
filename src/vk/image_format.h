/* The formats of images, and what a device can do with each. */
#ifndef GV_VK_IMAGE_FORMAT_H
#define GV_VK_IMAGE_FORMAT_H

#include <stdint.h>

/* Each has its name in Vulkan, and the side and the bytes of a block. Those with blocks of 4 x 4
 * texels are compressed, and need a feature. */
#define GV_IMAGE_FORMATS(X)                                                                        \
    X(RGBA8, R8G8B8A8_UNORM, 1, 4)                                                                 \
    X(RGBA8_SRGB, R8G8B8A8_SRGB, 1, 4)                                                             \
    X(RGBA16F, R16G16B16A16_SFLOAT, 1, 8)                                                          \
    X(BC1, BC1_RGBA_UNORM_BLOCK, 4, 8)                                                             \
    X(BC7, BC7_UNORM_BLOCK, 4, 16)                                                                 \
    X(ETC2, ETC2_R8G8B8_UNORM_BLOCK, 4, 8)                                                         \
    X(ASTC, ASTC_4x4_UNORM_BLOCK, 4, 16)                                                           \
    X(R8, R8_UNORM, 1, 1)                                                                          \
    X(RG8, R8G8_UNORM, 1, 2)                                                                       \
    X(R16, R16_UNORM, 1, 2)                                                                        \
    X(RG16, R16G16_UNORM, 1, 4)                                                                    \
    X(RGBA16, R16G16B16A16_UNORM, 1, 8)                                                            \
    X(R8_SNORM, R8_SNORM, 1, 1)                                                                    \
    X(RG8_SNORM, R8G8_SNORM, 1, 2)                                                                 \
    X(RGBA8_SNORM, R8G8B8A8_SNORM, 1, 4)                                                           \
    X(R16_SNORM, R16_SNORM, 1, 2)                                                                  \
    X(RG16_SNORM, R16G16_SNORM, 1, 4)                                                              \
    X(RGBA16_SNORM, R16G16B16A16_SNORM, 1, 8)                                                      \
    X(R8_UINT, R8_UINT, 1, 1)                                                                      \
    X(RG8_UINT, R8G8_UINT, 1, 2)                                                                   \
    X(RGBA8_UINT, R8G8B8A8_UINT, 1, 4)                                                             \
    X(R16_UINT, R16_UINT, 1, 2)                                                                    \
    X(RG16_UINT, R16G16_UINT, 1, 4)                                                                \
    X(RGBA16_UINT, R16G16B16A16_UINT, 1, 8)                                                        \
    X(R32_UINT, R32_UINT, 1, 4)                                                                    \
    X(RG32_UINT, R32G32_UINT, 1, 8)                                                                \
    X(RGBA32_UINT, R32G32B32A32_UINT, 1, 16)                                                       \
    X(R8_SINT, R8_SINT, 1, 1)                                                                      \
    X(RG8_SINT, R8G8_SINT, 1, 2)                                                                   \
    X(RGBA8_SINT, R8G8B8A8_SINT, 1, 4)                                                             \
    X(R16_SINT, R16_SINT, 1, 2)                                                                    \
    X(RG16_SINT, R16G16_SINT, 1, 4)                                                                \
    X(RGBA16_SINT, R16G16B16A16_SINT, 1, 8)                                                        \
    X(R32_SINT, R32_SINT, 1, 4)                                                                    \
    X(RG32_SINT, R32G32_SINT, 1, 8)                                                                \
    X(RGBA32_SINT, R32G32B32A32_SINT, 1, 16)                                                       \
    X(R16F, R16_SFLOAT, 1, 2)                                                                      \
    X(RG16F, R16G16_SFLOAT, 1, 4)                                                                  \
    X(R32F, R32_SFLOAT, 1, 4)                                                                      \
    X(RG32F, R32G32_SFLOAT, 1, 8)                                                                  \
    X(RGBA32F, R32G32B32A32_SFLOAT, 1, 16)                                                         \
    X(BGRA8, B8G8R8A8_UNORM, 1, 4)                                                                 \
    X(RGB565, R5G6B5_UNORM_PACK16, 1, 2)                                                           \
    X(RGB10_A2, A2B10G10R10_UNORM_PACK32, 1, 4)                                                    \
    X(RGB10_A2_UINT, A2B10G10R10_UINT_PACK32, 1, 4)                                                \
    X(RG11_B10F, B10G11R11_UFLOAT_PACK32, 1, 4)                                                    \
    X(RGB9_E5, E5B9G9R9_UFLOAT_PACK32, 1, 4)                                                       \
    X(D16, D16_UNORM, 1, 2)                                                                        \
    X(D32F, D32_SFLOAT, 1, 4)

enum gv_image_format {
#define GV_NAME_FORMAT(name, ...) GV_FORMAT_##name,
    GV_IMAGE_FORMATS(GV_NAME_FORMAT)
#undef GV_NAME_FORMAT
    GV_FORMAT_DEPTH_STENCIL, /* whichever the device has; needs GV_FEATURE_GRAPHICS */
    GV_FORMAT_COUNT,
};

/* Of an image that can be uploaded to. */
enum gv_format_ability {
    GV_CAN_SAMPLE = 1 << 0,
    GV_CAN_FILTER = 1 << 1,
    GV_CAN_STORE = 1 << 2,
};

/* A block of a format that is not compressed is one texel. */
struct gv_block_size {
    uint32_t side;
    uint32_t bytes;
};

/* These two are not for GV_FORMAT_DEPTH_STENCIL. The name is Vulkan's, without "VK_FORMAT_". */
struct gv_block_size gv_block_size(enum gv_image_format format);
const char *gv_image_format_name(enum gv_image_format format);

#endif
