#include "vk/raster.h"

#include "vk/private.h"

#include <stdlib.h>

#define DRAW_STAGES VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT
#define DRAW_WRITES                                                                                \
    (VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT)
#define DRAW_READS                                                                                 \
    (VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT |           \
     VK_ACCESS_SHADER_READ_BIT)

struct gv_framebuffer {
    struct gv_gpu *gpu;
    VkExtent2D extent;
    struct gv_image *images[GV_FRAMEBUFFER_IMAGES];
    VkRenderPass pass;
    VkFramebuffer handle;
};

static struct gv_image_spec spec_of(uint32_t index, VkExtent2D extent)
{
    return (struct gv_image_spec){
        .use = GV_IMAGE_ATTACHMENT,
        .format = index == GV_DEPTH_STENCIL_IMAGE ? GV_FORMAT_DEPTH_STENCIL : GV_FORMAT_RGBA8,
        .width = extent.width,
        .height = extent.height,
        .samples = index == GV_RESOLVED_IMAGE ? 1 : GV_RASTER_SAMPLES,
    };
}

enum gv_status gv_create_render_pass(struct gv_gpu *gpu, VkRenderPass *pass)
{
    VkAttachmentDescription attachments[GV_FRAMEBUFFER_IMAGES];
    for (uint32_t i = 0; i < GV_FRAMEBUFFER_IMAGES; i++) {
        struct gv_image_spec spec = spec_of(i, (VkExtent2D){0});
        attachments[i] = (VkAttachmentDescription){
            .format = gv_vulkan_format(gpu, spec.format),
            .samples = (VkSampleCountFlagBits)spec.samples,
            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
            .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
            .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
            .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
        };
    }
    VkAttachmentReference colors[GV_COLOR_ATTACHMENTS];
    VkAttachmentReference resolves[GV_COLOR_ATTACHMENTS];
    for (uint32_t i = 0; i < GV_COLOR_ATTACHMENTS; i++) {
        colors[i] = (VkAttachmentReference){i, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
        resolves[i] = (VkAttachmentReference){i == 0 ? GV_RESOLVED_IMAGE : VK_ATTACHMENT_UNUSED,
                                              VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    }
    VkAttachmentReference depth = {GV_DEPTH_STENCIL_IMAGE,
                                   VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    VkSubpassDescription subpass = {
        .pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
        .colorAttachmentCount = GV_COLOR_ATTACHMENTS,
        .pColorAttachments = colors,
        .pResolveAttachments = resolves,
        .pDepthStencilAttachment = &depth,
    };
    const VkSubpassDependency dependencies[] = {
        {VK_SUBPASS_EXTERNAL, 0, GV_WORK_STAGES | DRAW_STAGES, DRAW_STAGES,
         GV_WORK_WRITES | DRAW_WRITES, DRAW_READS | DRAW_WRITES, 0},
        {0, VK_SUBPASS_EXTERNAL, DRAW_STAGES, GV_WORK_STAGES, DRAW_WRITES,
         GV_WORK_READS | GV_WORK_WRITES, 0},
    };
    VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = GV_FRAMEBUFFER_IMAGES,
        .pAttachments = attachments,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = GV_COUNT_OF(dependencies),
        .pDependencies = dependencies,
    };
    return GV_VK_CREATE(gpu, vkCreateRenderPass, &info, pass);
}

static enum gv_status create_objects(struct gv_framebuffer *framebuffer)
{
    struct gv_gpu *gpu = framebuffer->gpu;
    VkImageView views[GV_FRAMEBUFFER_IMAGES];
    for (uint32_t i = 0; i < GV_FRAMEBUFFER_IMAGES; i++) {
        GV_TRY(gv_image_create(gpu, spec_of(i, framebuffer->extent), &framebuffer->images[i]));
        views[i] = framebuffer->images[i]->view;
    }
    GV_TRY(gv_create_render_pass(gpu, &framebuffer->pass));
    VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = framebuffer->pass,
        .attachmentCount = GV_FRAMEBUFFER_IMAGES,
        .pAttachments = views,
        .width = framebuffer->extent.width,
        .height = framebuffer->extent.height,
        .layers = 1,
    };
    return GV_VK_CREATE(gpu, vkCreateFramebuffer, &info, &framebuffer->handle);
}

enum gv_status gv_framebuffer_create(struct gv_gpu *gpu, uint32_t width, uint32_t height,
                                     struct gv_framebuffer **framebuffer)
{
    *framebuffer = NULL;
    struct gv_framebuffer *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    made->gpu = gpu;
    made->extent = (VkExtent2D){width, height};
    enum gv_status status = create_objects(made);
    if (status != GV_OK) {
        gv_framebuffer_destroy(made);
        return status;
    }
    *framebuffer = made;
    return GV_OK;
}

void gv_framebuffer_destroy(struct gv_framebuffer *framebuffer)
{
    if (!framebuffer) {
        return;
    }
    struct gv_gpu *gpu = framebuffer->gpu;
    if (gv_gpu_can_destroy(gpu)) {
        gpu->vk.vkDestroyFramebuffer(gpu->device, framebuffer->handle, NULL);
        gpu->vk.vkDestroyRenderPass(gpu->device, framebuffer->pass, NULL);
    }
    for (uint32_t i = 0; i < GV_FRAMEBUFFER_IMAGES; i++) {
        gv_image_destroy(framebuffer->images[i]);
    }
    free(framebuffer);
}

const struct gv_image *gv_framebuffer_image(const struct gv_framebuffer *framebuffer,
                                            uint32_t index)
{
    return framebuffer->images[index];
}

static VkStencilOpState stencil_state(VkStencilOp fail, VkStencilOp depth_fail, VkStencilOp pass)
{
    return (VkStencilOpState){
        fail, pass, depth_fail, VK_COMPARE_OP_NOT_EQUAL, .compareMask = 3, .writeMask = 0xff};
}

VkResult gv_compile_graphics(struct gv_pipeline *pipeline,
                             const VkPipelineShaderStageCreateInfo stages[2])
{
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineColorBlendAttachmentState blends[GV_COLOR_ATTACHMENTS];
    for (uint32_t i = 0; i < GV_COLOR_ATTACHMENTS; i++) {
        blends[i] = (VkPipelineColorBlendAttachmentState){
            .blendEnable = VK_TRUE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = 0xf,
        };
    }
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = 2,
        .pStages = stages,
        .pVertexInputState =
            &(VkPipelineVertexInputStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO},
        .pInputAssemblyState =
            &(VkPipelineInputAssemblyStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST},
        .pViewportState =
            &(VkPipelineViewportStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                .viewportCount = 1,
                .scissorCount = 1},
        .pRasterizationState =
            &(VkPipelineRasterizationStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
                .lineWidth = 1},
        .pMultisampleState =
            &(VkPipelineMultisampleStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                .rasterizationSamples = (VkSampleCountFlagBits)GV_RASTER_SAMPLES},
        .pDepthStencilState =
            &(VkPipelineDepthStencilStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                .depthTestEnable = VK_TRUE,
                .depthWriteEnable = VK_TRUE,
                .depthCompareOp = VK_COMPARE_OP_LESS,
                .stencilTestEnable = VK_TRUE,
                .front = stencil_state(VK_STENCIL_OP_DECREMENT_AND_WRAP, VK_STENCIL_OP_INVERT,
                                       VK_STENCIL_OP_INCREMENT_AND_WRAP),
                .back = stencil_state(VK_STENCIL_OP_INVERT, VK_STENCIL_OP_INCREMENT_AND_WRAP,
                                      VK_STENCIL_OP_DECREMENT_AND_WRAP)},
        .pColorBlendState =
            &(VkPipelineColorBlendStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                .attachmentCount = GV_COLOR_ATTACHMENTS,
                .pAttachments = blends},
        .pDynamicState =
            &(VkPipelineDynamicStateCreateInfo){
                .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                .dynamicStateCount = GV_COUNT_OF(dynamic),
                .pDynamicStates = dynamic},
        .layout = pipeline->layout,
        .renderPass = pipeline->pass,
    };
    struct gv_gpu *gpu = pipeline->gpu;
    return gpu->vk.vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                             &pipeline->handle);
}

void gv_batch_draw(struct gv_batch *batch, const struct gv_dispatch *state, struct gv_draw draw)
{
    if (!gv_batch_bind(batch, state)) {
        return;
    }
    const struct VolkDeviceTable *vk = &batch->gpu->vk;
    VkExtent2D extent = draw.framebuffer->extent;
    VkClearValue clears[GV_FRAMEBUFFER_IMAGES] = {
        [GV_DEPTH_STENCIL_IMAGE].depthStencil = {1, draw.stencil}};
    VkRenderPassBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = draw.framebuffer->pass,
        .framebuffer = draw.framebuffer->handle,
        .renderArea.extent = {extent.width, draw.rows},
        .clearValueCount = GV_FRAMEBUFFER_IMAGES,
        .pClearValues = clears,
    };
    VkViewport viewport = {0, 0, (float)extent.width, (float)extent.height, 0, 1};
    vk->vkCmdBeginRenderPass(batch->commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    vk->vkCmdSetViewport(batch->commands, 0, 1, &viewport);
    vk->vkCmdSetScissor(batch->commands, 0, 1, &begin.renderArea);
    vk->vkCmdDraw(batch->commands, draw.vertices, draw.instances, 0, 0);
    vk->vkCmdEndRenderPass(batch->commands);
}
