#include "texels.h"

#include "images.h"
#include "raster.h"

#include <string.h>

static const struct format {
    const char *name;
    VkFormat format;
    uint32_t block_side;
    uint32_t block_bytes;
} formats[] = {
    {"rgba8", VK_FORMAT_R8G8B8A8_UNORM, 1, 4},
    {"srgb", VK_FORMAT_R8G8B8A8_SRGB, 1, 4},
    {"rgba16f", VK_FORMAT_R16G16B16A16_SFLOAT, 1, 8},
    {"bc1", VK_FORMAT_BC1_RGBA_UNORM_BLOCK, 4, 8},
    {"bc7", VK_FORMAT_BC7_UNORM_BLOCK, 4, 16},
    {"etc2", VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, 4, 8},
    {"astc", VK_FORMAT_ASTC_4x4_UNORM_BLOCK, 4, 16},
    {"depth-stencil", VK_FORMAT_D32_SFLOAT_S8_UINT, 1, 8},
};

struct place {
    uint64_t x;
    uint64_t y;
    uint64_t level;
    uint64_t sample;
};

static const struct format *format_of(const struct sim_image *image)
{
    for (size_t i = 0; i < SIM_COUNT(formats); i++) {
        if (formats[i].format == image->format) {
            return &formats[i];
        }
    }
    sim_give_up("faults in images of VkFormat %d are not simulated", image->format);
}

/* The texel's block, or NULL if the image has no such place. lavapipe lays out every image in rows,
 * with one whole image for each sample. */
static uint8_t *locate(struct sim_device *device, const struct sim_image *image, struct place place)
{
    if (place.level >= image->levels || place.sample >= image->samples ||
        place.x >= image->extent.width >> place.level ||
        place.y >= image->extent.height >> place.level) {
        return NULL;
    }
    const struct format *format = format_of(image);
    VkImageSubresource level = {.aspectMask = format->format == VK_FORMAT_D32_SFLOAT_S8_UINT
                                                  ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                  : VK_IMAGE_ASPECT_COLOR_BIT,
                                .mipLevel = (uint32_t)place.level};
    VkSubresourceLayout layout;
    device->next.GetImageSubresourceLayout(device->handle, image->handle, &level, &layout);
    return image->memory.data + layout.offset + place.sample * layout.arrayPitch +
           place.y / format->block_side * layout.rowPitch +
           place.x / format->block_side * format->block_bytes;
}

static void flip_bits(struct sim_device *device, const struct sim_image *image,
                      struct sim_item *item, const struct sim_occasion *occasion)
{
    struct place place = {.level = sim_number(item, "level", 0),
                          .sample = sim_number(item, "sample", 0)};
    sim_pair(item, "pixel", &place.x, &place.y);
    const struct format *format = format_of(image);
    uint8_t *block = locate(device, image, place);
    if (block && sim_listed(sim_text(item, "format", "*"), format->name) &&
        sim_strikes_logged(item, occasion)) {
        uint64_t mask = sim_number(item, "xor", 0);
        for (uint32_t i = 0; i < format->block_bytes; i++, mask >>= 8) {
            block[i] ^= (uint8_t)mask;
        }
    }
}

/* gpuvet resolves its first attachment to its last. */
static void resolve_first_sample(struct sim_device *device,
                                 const struct sim_framebuffer *framebuffer)
{
    const struct sim_image *from = framebuffer->images[0];
    const struct sim_image *to = framebuffer->images[framebuffer->count - 1];
    size_t row_bytes = (size_t)to->extent.width * format_of(to)->block_bytes;
    for (struct place row = {0}; row.y < to->extent.height; row.y++) {
        memmove(locate(device, to, row), locate(device, from, row), row_bytes);
    }
}

void sim_spoil_texels(struct sim_device *device, const struct sim_command *command,
                      const struct sim_occasion *occasion)
{
    struct sim_framebuffer written = {.count = 1};
    if (command->kind == SIM_UPLOAD_IMAGE) {
        written.images[0] = sim_objects_find(&device->objects, SIM_KEY(command->image));
    } else if (command->kind == SIM_DRAW) {
        memcpy(&written, sim_objects_find(&device->objects, SIM_KEY(command->pass.framebuffer)),
               sizeof written);
    } else {
        return;
    }
    SIM_EACH (item, NULL, occasion->gpu) {
        uint64_t attachment = sim_number(item, "attachment", 0);
        if (sim_is(item, "texel") && attachment < written.count) {
            flip_bits(device, written.images[attachment], item, occasion);
        } else if (command->kind == SIM_DRAW && sim_breaks_resolve(item) &&
                   sim_strikes_logged(item, occasion)) {
            resolve_first_sample(device, &written);
        }
    }
}
