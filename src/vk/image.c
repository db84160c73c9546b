#include "vk/image.h"

#include "vk/private.h"

#include <stdlib.h>

enum {
    MAX_LEVELS = 13
};

static const struct {
    VkFormat format;
    struct gv_block_size block;
} formats[GV_FORMAT_COUNT] = {
    [GV_FORMAT_RGBA8] = {VK_FORMAT_R8G8B8A8_UNORM, {1, 4}},
    [GV_FORMAT_RGBA8_SRGB] = {VK_FORMAT_R8G8B8A8_SRGB, {1, 4}},
    [GV_FORMAT_RGBA16F] = {VK_FORMAT_R16G16B16A16_SFLOAT, {1, 8}},
    [GV_FORMAT_BC1] = {VK_FORMAT_BC1_RGBA_UNORM_BLOCK, {4, 8}},
    [GV_FORMAT_BC7] = {VK_FORMAT_BC7_UNORM_BLOCK, {4, 16}},
    [GV_FORMAT_ETC2] = {VK_FORMAT_ETC2_R8G8B8_UNORM_BLOCK, {4, 8}},
    [GV_FORMAT_ASTC] = {VK_FORMAT_ASTC_4x4_UNORM_BLOCK, {4, 16}},
    [GV_FORMAT_RGBA8_UINT] = {VK_FORMAT_R8G8B8A8_UINT, {1, 4}},
};

VkFormat gv_vulkan_format(const struct gv_gpu *gpu, enum gv_image_format format)
{
    return format == GV_FORMAT_DEPTH_STENCIL ? gpu->physical->depth_stencil_format
                                             : formats[format].format;
}

static VkImageUsageFlags usage_of(const struct gv_image_spec *spec)
{
    static const VkImageUsageFlags usages[] = {
        [GV_IMAGE_TEXTURE] = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
        [GV_IMAGE_STORAGE] = VK_IMAGE_USAGE_STORAGE_BIT,
        [GV_IMAGE_ATTACHMENT] = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
    };
    return spec->format == GV_FORMAT_DEPTH_STENCIL
               ? VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
               : usages[spec->use];
}

static enum gv_status allocate(struct gv_image *image)
{
    struct gv_gpu *gpu = image->gpu;
    const struct gv_image_spec *spec = &image->spec;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = gv_vulkan_format(gpu, spec->format),
        .extent = {spec->width, spec->height, 1},
        .mipLevels = spec->levels,
        .arrayLayers = 1,
        .samples = (VkSampleCountFlagBits)spec->samples,
        .usage = usage_of(spec),
    };
    GV_TRY(GV_VK_CREATE(gpu, vkCreateImage, &info, &image->handle));
    VkMemoryRequirements requirements;
    gpu->vk.vkGetImageMemoryRequirements(gpu->device, image->handle, &requirements);
    VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
        .image = image->handle,
    };
    GV_TRY(gv_allocate_memory(gpu, GV_MEMORY_DEVICE, &requirements, &dedicated, &image->memory));
    return GV_VK(gpu, vkBindImageMemory, gpu->device, image->handle, image->memory, 0);
}

static enum gv_status create_view(struct gv_image *image, VkImageAspectFlags aspects,
                                  VkImageView *view)
{
    VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = gv_vulkan_format(image->gpu, image->spec.format),
        .subresourceRange = {aspects, .levelCount = image->spec.levels, .layerCount = 1},
    };
    return GV_VK_CREATE(image->gpu, vkCreateImageView, &info, view);
}

static enum gv_status create_objects(struct gv_image *image)
{
    GV_TRY(allocate(image));
    if (image->spec.format == GV_FORMAT_DEPTH_STENCIL) {
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT,
                           &image->view));
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_DEPTH_BIT, &image->depth_view));
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_STENCIL_BIT, &image->stencil_view));
    } else {
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_COLOR_BIT, &image->view));
    }
    bool filters = image->spec.use == GV_IMAGE_TEXTURE;
    VkSamplerCreateInfo sampler = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .minFilter = filters ? VK_FILTER_LINEAR : VK_FILTER_NEAREST,
        .mipmapMode = filters ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .maxLod = VK_LOD_CLAMP_NONE,
    };
    return GV_VK_CREATE(image->gpu, vkCreateSampler, &sampler, &image->sampler);
}

enum gv_status gv_image_create(struct gv_gpu *gpu, struct gv_image_spec spec,
                               struct gv_image **image)
{
    *image = NULL;
    struct gv_image *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    made->gpu = gpu;
    made->spec = spec;
    made->spec.levels = GV_MAX(spec.levels, 1);
    made->spec.samples = GV_MAX(spec.samples, 1);
    gv_begin_slow_call(gpu->watch, GV_CALL_SET_UP);
    enum gv_status status = create_objects(made);
    gv_end_slow_call(gpu->watch, GV_CALL_SET_UP);
    if (status != GV_OK) {
        gv_image_destroy(made);
        return status;
    }
    *image = made;
    return GV_OK;
}

void gv_image_destroy(struct gv_image *image)
{
    if (image && gv_gpu_can_destroy(image->gpu)) {
        struct gv_gpu *gpu = image->gpu;
        gpu->vk.vkDestroySampler(gpu->device, image->sampler, NULL);
        gpu->vk.vkDestroyImageView(gpu->device, image->view, NULL);
        gpu->vk.vkDestroyImageView(gpu->device, image->depth_view, NULL);
        gpu->vk.vkDestroyImageView(gpu->device, image->stencil_view, NULL);
        gpu->vk.vkDestroyImage(gpu->device, image->handle, NULL);
        gpu->vk.vkFreeMemory(gpu->device, image->memory, NULL);
    }
    free(image);
}

struct gv_block_size gv_block_size(enum gv_image_format format)
{
    return formats[format].block;
}

uint32_t gv_level_offset(const struct gv_image_spec *spec, uint32_t level)
{
    uint32_t side = formats[spec->format].block.side;
    uint32_t blocks = 0;
    for (uint32_t i = 0; i < level; i++) {
        blocks +=
            (((spec->width >> i) + side - 1) / side) * (((spec->height >> i) + side - 1) / side);
    }
    return blocks * formats[spec->format].block.bytes;
}

static void change_layout(struct gv_batch *batch, const struct gv_image *image, VkImageLayout from,
                          VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = GV_WORK_WRITES,
        .dstAccessMask = GV_WORK_READS | GV_WORK_WRITES,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, .levelCount = image->spec.levels,
                             .layerCount = 1},
    };
    batch->gpu->vk.vkCmdPipelineBarrier(batch->commands, GV_WORK_STAGES, GV_WORK_STAGES, 0, 0, NULL,
                                        0, NULL, 1, &barrier);
}

void gv_batch_upload(struct gv_batch *batch, struct gv_range from, const struct gv_image *texture)
{
    const struct gv_image_spec *spec = &texture->spec;
    VkBufferImageCopy copies[MAX_LEVELS];
    for (uint32_t level = 0; level < spec->levels; level++) {
        copies[level] = (VkBufferImageCopy){
            .bufferOffset = from.offset + gv_level_offset(spec, level),
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, level, .layerCount = 1},
            .imageExtent = {spec->width >> level, spec->height >> level, 1},
        };
    }
    change_layout(batch, texture, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    batch->gpu->vk.vkCmdCopyBufferToImage(batch->commands, from.buffer->handle, texture->handle,
                                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, spec->levels,
                                          copies);
    change_layout(batch, texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL,
                  VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
}

void gv_batch_discard(struct gv_batch *batch, const struct gv_image *image)
{
    change_layout(batch, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_GENERAL);
}
