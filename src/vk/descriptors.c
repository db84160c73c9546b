/* Gives a dispatch or a draw its pipeline, descriptors and push constants. */
#include "vk/private.h"

VkDescriptorType gv_descriptor_type(enum gv_descriptor descriptor)
{
    static const VkDescriptorType types[GV_DESCRIPTOR_COUNT] = {
        [GV_DESCRIPTOR_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
        [GV_DESCRIPTOR_UNIFORM] = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER,
        [GV_DESCRIPTOR_TEXTURE] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [GV_DESCRIPTOR_STENCIL] = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        [GV_DESCRIPTOR_IMAGE] = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
        [GV_DESCRIPTOR_SAMPLED_IMAGE] = VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE,
        [GV_DESCRIPTOR_SAMPLER] = VK_DESCRIPTOR_TYPE_SAMPLER,
        [GV_DESCRIPTOR_UNIFORM_TEXELS] = VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER,
        [GV_DESCRIPTOR_STORAGE_TEXELS] = VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
        [GV_DESCRIPTOR_SCENE] = VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR,
    };
    return types[descriptor];
}

enum gv_status gv_create_descriptor_pool(struct gv_gpu *gpu, VkDescriptorPool *pool)
{
    const VkDescriptorPoolSize sizes[] = {
        {gv_descriptor_type(GV_DESCRIPTOR_BUFFER), GV_BATCH_DISPATCHES * GV_BUFFER_BINDINGS},
        {gv_descriptor_type(GV_DESCRIPTOR_UNIFORM), GV_BATCH_DISPATCHES},
        {gv_descriptor_type(GV_DESCRIPTOR_TEXTURE), GV_BATCH_IMAGE_DISPATCHES * GV_BINDINGS},
        {gv_descriptor_type(GV_DESCRIPTOR_IMAGE), GV_BATCH_IMAGE_DISPATCHES},
        {gv_descriptor_type(GV_DESCRIPTOR_SAMPLED_IMAGE), GV_BATCH_IMAGE_DISPATCHES},
        {gv_descriptor_type(GV_DESCRIPTOR_SAMPLER), GV_BATCH_IMAGE_DISPATCHES},
        {gv_descriptor_type(GV_DESCRIPTOR_UNIFORM_TEXELS), GV_BATCH_IMAGE_DISPATCHES},
        {gv_descriptor_type(GV_DESCRIPTOR_STORAGE_TEXELS), GV_BATCH_IMAGE_DISPATCHES},
        {gv_descriptor_type(GV_DESCRIPTOR_SCENE), GV_BATCH_IMAGE_DISPATCHES},
    };
    VkDescriptorPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = GV_BATCH_DISPATCHES,
        .poolSizeCount =
            (uint32_t)GV_COUNT_OF(sizes) - !gpu->capabilities.has[GV_FEATURE_RAY_QUERY],
        .pPoolSizes = sizes,
    };
    return GV_VK_CREATE(gpu, vkCreateDescriptorPool, &info, pool);
}

/* What one write points to. */
union descriptor_info {
    VkDescriptorBufferInfo buffer;
    VkDescriptorImageInfo image;
    VkWriteDescriptorSetAccelerationStructureKHR scene;
};

static VkDescriptorImageInfo describe_image(const struct gv_image *image, enum gv_descriptor kind)
{
    VkImageView view = image->depth_view ? image->depth_view : image->view;
    return (VkDescriptorImageInfo){
        image->sampler,
        kind == GV_DESCRIPTOR_STENCIL ? image->stencil_view : view,
        kind == GV_DESCRIPTOR_IMAGE ? VK_IMAGE_LAYOUT_GENERAL
                                    : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
    };
}

/* False if nothing is bound there. */
static bool describe_binding(const struct gv_dispatch *dispatch, union descriptor_info *info,
                             VkWriteDescriptorSet *write)
{
    uint32_t binding = write->dstBinding;
    enum gv_descriptor kind = dispatch->pipeline->spec.layout->bindings[binding];
    write->descriptorType = gv_descriptor_type(kind);
    bool is_buffer = kind == GV_DESCRIPTOR_BUFFER || kind == GV_DESCRIPTOR_UNIFORM;
    if (is_buffer && dispatch->bindings[binding].buffer) {
        const struct gv_range *range = &dispatch->bindings[binding];
        info->buffer = (VkDescriptorBufferInfo){range->buffer->handle, range->offset, range->bytes};
        write->pBufferInfo = &info->buffer;
    } else if (kind == GV_DESCRIPTOR_SCENE) {
        info->scene = (VkWriteDescriptorSetAccelerationStructureKHR){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET_ACCELERATION_STRUCTURE_KHR,
            .accelerationStructureCount = 1,
            .pAccelerationStructures = &dispatch->scene->instances.handle,
        };
        write->pNext = &info->scene;
    } else if (dispatch->images[binding]) {
        info->image = describe_image(dispatch->images[binding], kind);
        write->pImageInfo = &info->image;
        write->pTexelBufferView = &dispatch->images[binding]->buffer_view; /* one is ignored */
    } else {
        return false;
    }
    return true;
}

static enum gv_status bind_descriptors(struct gv_batch *batch, const struct gv_dispatch *dispatch)
{
    struct gv_gpu *gpu = batch->gpu;
    const struct gv_pipeline *pipeline = dispatch->pipeline;
    if (++batch->dispatches > GV_BATCH_DISPATCHES) {
        return gv_gpu_fail(gpu, GV_CALL_FAILED, "too many dispatches in one submission");
    }
    VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = batch->descriptor_pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &pipeline->set_layout,
    };
    VkDescriptorSet set = VK_NULL_HANDLE;
    GV_TRY(GV_VK(gpu, vkAllocateDescriptorSets, gpu->device, &info, &set));

    union descriptor_info infos[GV_BINDINGS];
    VkWriteDescriptorSet writes[GV_BINDINGS];
    uint32_t count = 0;
    for (uint32_t i = 0; i < GV_BINDINGS; i++) {
        writes[count] = (VkWriteDescriptorSet){
            .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
            .dstSet = set,
            .dstBinding = i,
            .descriptorCount = 1,
        };
        count += describe_binding(dispatch, &infos[i], &writes[count]);
    }
    gpu->vk.vkUpdateDescriptorSets(gpu->device, count, writes, 0, NULL);
    gpu->vk.vkCmdBindDescriptorSets(batch->commands, pipeline->bind_point, pipeline->layout, 0, 1,
                                    &set, 0, NULL);
    return GV_OK;
}

bool gv_batch_bind(struct gv_batch *batch, const struct gv_dispatch *dispatch)
{
    struct gv_gpu *gpu = batch->gpu;
    const struct gv_pipeline *pipeline = dispatch->pipeline;
    if (batch->recording == GV_OK) {
        batch->recording = bind_descriptors(batch, dispatch);
    }
    if (batch->recording != GV_OK) {
        return false;
    }
    gpu->vk.vkCmdBindPipeline(batch->commands, pipeline->bind_point, pipeline->handle);
    if (pipeline->spec.layout->push_bytes) {
        gpu->vk.vkCmdPushConstants(batch->commands, pipeline->layout, pipeline->stages, 0,
                                   pipeline->spec.layout->push_bytes, dispatch->push);
    }
    return true;
}
