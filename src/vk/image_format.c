#include "vk/image_format.h"

#include "vk/private.h"

static const struct {
    const char *name;
    VkFormat format;
    struct gv_block_size block;
} formats[GV_FORMAT_COUNT] = {
#define ROW(name, vulkan, side, bytes) {#vulkan, VK_FORMAT_##vulkan, {side, bytes}},
    GV_IMAGE_FORMATS(ROW)
#undef ROW
};

struct gv_block_size gv_block_size(enum gv_image_format format)
{
    return formats[format].block;
}

const char *gv_image_format_name(enum gv_image_format format)
{
    return formats[format].name;
}

VkFormat gv_vulkan_format(const struct gv_gpu *gpu, enum gv_image_format format)
{
    return format == GV_FORMAT_DEPTH_STENCIL ? gpu->physical->depth_stencil_format
                                             : formats[format].format;
}

void gv_query_formats(const struct gv_instance_table *vk, struct gv_physical_device *physical)
{
    for (size_t i = 0; i < GV_FORMAT_DEPTH_STENCIL; i++) {
        VkFormatProperties properties = {0};
        vk->vkGetPhysicalDeviceFormatProperties(physical->handle, formats[i].format, &properties);
        VkFormatFeatureFlags has = properties.optimalTilingFeatures;
        if (has & VK_FORMAT_FEATURE_TRANSFER_DST_BIT) {
            physical->capabilities.formats[i] =
                (has & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT ? GV_CAN_SAMPLE : 0) |
                (has & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT ? GV_CAN_FILTER : 0) |
                (has & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT ? GV_CAN_STORE : 0);
        }
    }
}
