#include "vk/image.h"

#include "vk/private.h"

#include <stdlib.h>

enum {
    MAX_LEVELS = 13
};

static const struct {
    VkImageType image;
    VkImageViewType view;
} shapes[GV_SHAPE_COUNT] = {
    [GV_SHAPE_2D] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D},
    [GV_SHAPE_1D] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D},
    [GV_SHAPE_1D_ARRAY] = {VK_IMAGE_TYPE_1D, VK_IMAGE_VIEW_TYPE_1D_ARRAY},
    [GV_SHAPE_2D_ARRAY] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY},
    [GV_SHAPE_3D] = {VK_IMAGE_TYPE_3D, VK_IMAGE_VIEW_TYPE_3D},
    [GV_SHAPE_CUBE] = {VK_IMAGE_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE},
};

static uint32_t layers_of(const struct gv_image_spec *spec)
{
    return spec->shape == GV_SHAPE_3D ? 1 : spec->depth;
}

static VkExtent3D extent_of(const struct gv_image_spec *spec, uint32_t level)
{
    struct gv_extent extent = gv_level_extent(spec, level);
    return (VkExtent3D){extent.size[0], extent.size[1], extent.size[2] / layers_of(spec)};
}

/* Of any format but GV_FORMAT_DEPTH_STENCIL. */
static VkImageAspectFlags aspect_of(const struct gv_image_spec *spec)
{
    bool is_depth = spec->format == GV_FORMAT_D16 || spec->format == GV_FORMAT_D32F;
    return is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
}

static VkImageUsageFlags usage_of(const struct gv_image_spec *spec)
{
    const VkImageUsageFlags copied =
        VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkImageUsageFlags usages[] = {
        [GV_IMAGE_TEXTURE] = VK_IMAGE_USAGE_SAMPLED_BIT | copied,
        [GV_IMAGE_STORAGE] = VK_IMAGE_USAGE_STORAGE_BIT | copied,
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
        .flags = spec->shape == GV_SHAPE_CUBE ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = shapes[spec->shape].image,
        .format = gv_vulkan_format(gpu, spec->format),
        .extent = extent_of(spec, 0),
        .mipLevels = spec->levels,
        .arrayLayers = layers_of(spec),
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
        .viewType = shapes[image->spec.shape].view,
        .format = gv_vulkan_format(image->gpu, image->spec.format),
        .subresourceRange = {aspects, .levelCount = image->spec.levels,
                             .layerCount = layers_of(&image->spec)},
    };
    return GV_VK_CREATE(image->gpu, vkCreateImageView, &info, view);
}

static enum gv_status create_sampler(struct gv_image *image)
{
    static const VkSamplerAddressMode modes[] = {
        [GV_ADDRESS_REPEAT] = VK_SAMPLER_ADDRESS_MODE_REPEAT,
        [GV_ADDRESS_MIRROR] = VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
        [GV_ADDRESS_CLAMP] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        [GV_ADDRESS_BORDER] = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER,
    };
    static const VkCompareOp comparisons[] = {
        [GV_COMPARE_LESS] = VK_COMPARE_OP_LESS,
        [GV_COMPARE_GREATER] = VK_COMPARE_OP_GREATER,
    };
    struct gv_sampler_spec spec = image->spec.use == GV_IMAGE_TEXTURE
                                      ? image->spec.sampler
                                      : (struct gv_sampler_spec){.filter = GV_FILTER_NEAREST};
    VkFilter filter = spec.filter == GV_FILTER_NEAREST ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
    VkSamplerCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = filter,
        .minFilter = filter,
        .mipmapMode = spec.filter == GV_FILTER_TRILINEAR ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                         : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .addressModeU = modes[spec.address],
        .addressModeV = modes[spec.address],
        .addressModeW = modes[spec.address],
        .compareEnable = spec.compare != GV_COMPARE_NONE,
        .compareOp = comparisons[spec.compare],
        .maxLod = spec.is_unnormalized ? 0 : VK_LOD_CLAMP_NONE,
        .borderColor = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE,
        .unnormalizedCoordinates = spec.is_unnormalized,
    };
    return GV_VK_CREATE(image->gpu, vkCreateSampler, &info, &image->sampler);
}

static enum gv_status create_texel_buffer(struct gv_image *image)
{
    VkBufferUsageFlags usage = image->spec.use == GV_IMAGE_STORAGE
                                   ? VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT
                                   : VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT;
    GV_TRY(gv_buffer_create_for(image->gpu, GV_MEMORY_DEVICE, gv_level_offset(&image->spec, 1),
                                usage, &image->buffer));
    VkBufferViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
        .buffer = image->buffer->handle,
        .format = gv_vulkan_format(image->gpu, image->spec.format),
        .range = image->buffer->bytes,
    };
    return GV_VK_CREATE(image->gpu, vkCreateBufferView, &info, &image->buffer_view);
}

static enum gv_status create_objects(struct gv_image *image)
{
    if (image->spec.shape == GV_SHAPE_BUFFER) {
        return create_texel_buffer(image);
    }
    GV_TRY(allocate(image));
    if (image->spec.format == GV_FORMAT_DEPTH_STENCIL) {
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_DEPTH_BIT | VK_IMAGE_ASPECT_STENCIL_BIT,
                           &image->view));
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_DEPTH_BIT, &image->depth_view));
        GV_TRY(create_view(image, VK_IMAGE_ASPECT_STENCIL_BIT, &image->stencil_view));
    } else {
        GV_TRY(create_view(image, aspect_of(&image->spec), &image->view));
    }
    return create_sampler(image);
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
    made->spec.depth = GV_MAX(spec.depth, 1);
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
        gpu->vk.vkDestroyBufferView(gpu->device, image->buffer_view, NULL);
    }
    if (image) {
        gv_buffer_destroy(image->buffer);
    }
    free(image);
}

struct gv_extent gv_level_extent(const struct gv_image_spec *spec, uint32_t level)
{
    uint32_t depth = spec->shape == GV_SHAPE_3D ? spec->depth >> level : spec->depth;
    return (struct gv_extent){
        {GV_MAX(spec->width >> level, 1), GV_MAX(spec->height >> level, 1), GV_MAX(depth, 1)}};
}

uint32_t gv_level_offset(const struct gv_image_spec *spec, uint32_t level)
{
    struct gv_block_size block = gv_block_size(spec->format);
    uint32_t blocks = 0;
    for (uint32_t i = 0; i < level; i++) {
        struct gv_extent extent = gv_level_extent(spec, i);
        blocks += ((extent.size[0] + block.side - 1) / block.side) *
                  ((extent.size[1] + block.side - 1) / block.side) * extent.size[2];
    }
    return blocks * block.bytes;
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
        .subresourceRange = {aspect_of(&image->spec), .levelCount = image->spec.levels,
                             .layerCount = layers_of(&image->spec)},
    };
    batch->gpu->vk.vkCmdPipelineBarrier(batch->commands, GV_WORK_STAGES, GV_WORK_STAGES, 0, 0, NULL,
                                        0, NULL, 1, &barrier);
}

/* The one in which shaders use it. */
static VkImageLayout layout_of(const struct gv_image *image)
{
    return image->spec.use == GV_IMAGE_STORAGE ? VK_IMAGE_LAYOUT_GENERAL
                                               : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
}

static VkBufferImageCopy copy_of(const struct gv_image_spec *spec, uint32_t level, uint64_t offset)
{
    return (VkBufferImageCopy){
        .bufferOffset = offset + gv_level_offset(spec, level),
        .imageSubresource = {aspect_of(spec), level, .layerCount = layers_of(spec)},
        .imageExtent = extent_of(spec, level),
    };
}

void gv_batch_upload(struct gv_batch *batch, struct gv_range from, const struct gv_image *image)
{
    if (image->buffer) {
        gv_batch_copy(batch, from, gv_buffer_whole(image->buffer));
        gv_batch_barrier(batch);
        return;
    }
    const struct gv_image_spec *spec = &image->spec;
    VkBufferImageCopy copies[MAX_LEVELS];
    for (uint32_t level = 0; level < spec->levels; level++) {
        copies[level] = copy_of(spec, level, from.offset);
    }
    change_layout(batch, image, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
    batch->gpu->vk.vkCmdCopyBufferToImage(batch->commands, from.buffer->handle, image->handle,
                                          VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, spec->levels,
                                          copies);
    change_layout(batch, image, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, layout_of(image));
}

void gv_batch_download(struct gv_batch *batch, const struct gv_image *image, struct gv_range to)
{
    if (image->buffer) {
        gv_batch_barrier(batch);
        gv_batch_copy(batch, gv_buffer_whole(image->buffer), to);
        return;
    }
    VkBufferImageCopy copy = copy_of(&image->spec, 0, to.offset);
    change_layout(batch, image, layout_of(image), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    batch->gpu->vk.vkCmdCopyImageToBuffer(batch->commands, image->handle,
                                          VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, to.buffer->handle,
                                          1, &copy);
}

void gv_batch_discard(struct gv_batch *batch, const struct gv_image *image)
{
    if (!image->buffer) {
        change_layout(batch, image, VK_IMAGE_LAYOUT_UNDEFINED, layout_of(image));
    }
}
