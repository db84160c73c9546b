#include "vk/pipeline.h"

#include "os/host_memory.h"
#include "vk/private.h"

#include <inttypes.h>
#include <stdlib.h>

const VkDescriptorType gv_descriptor_types[GV_DESCRIPTOR_COUNT] = {
    [GV_DESCRIPTOR_BUFFER] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
};

static enum gv_status create_layout(struct gv_pipeline *pipeline)
{
    const struct gv_layout *layout = pipeline->spec.layout;
    VkDescriptorSetLayoutBinding bindings[GV_BINDINGS];
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .pBindings = bindings,
    };
    for (uint32_t i = 0; i < GV_BINDINGS; i++) {
        if (layout->bindings[i] != GV_DESCRIPTOR_NONE) {
            bindings[set.bindingCount++] = (VkDescriptorSetLayoutBinding){
                .binding = i,
                .descriptorType = gv_descriptor_types[layout->bindings[i]],
                .descriptorCount = 1,
                .stageFlags = pipeline->stages,
            };
        }
    }
    GV_TRY(GV_VK_CREATE(pipeline->gpu, vkCreateDescriptorSetLayout, &set, &pipeline->set_layout));
    VkPushConstantRange push = {.stageFlags = pipeline->stages, .size = layout->push_bytes};
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &pipeline->set_layout,
        .pushConstantRangeCount = push.size > 0,
        .pPushConstantRanges = &push,
    };
    return GV_VK_CREATE(pipeline->gpu, vkCreatePipelineLayout, &info, &pipeline->layout);
}

static enum gv_status compile(struct gv_pipeline *pipeline, VkShaderModule module)
{
    struct gv_gpu *gpu = pipeline->gpu;
    const struct gv_constants *constants = &pipeline->spec.constants;
    VkSpecializationMapEntry entries[GV_MAX_CONSTANTS];
    for (uint32_t i = 0; i < constants->count; i++) {
        entries[i] = (VkSpecializationMapEntry){i, i * 4, sizeof *constants->values};
    }
    VkSpecializationInfo specialization = {
        .mapEntryCount = constants->count,
        .pMapEntries = entries,
        .dataSize = constants->count * sizeof *constants->values,
        .pData = constants->values,
    };
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage.stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .stage.module = module,
        .stage.pName = "main",
        .stage.pSpecializationInfo = constants->count ? &specialization : NULL,
        .layout = pipeline->layout,
    };
    VkResult result = gpu->vk.vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                                       &pipeline->handle);
    /* Intel's Mesa drivers give this for any failure of their compiler. */
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY && gv_host_free_bytes() >= GV_AMPLE_HOST_BYTES) {
        pipeline->handle = VK_NULL_HANDLE;
        return gv_gpu_fail(
            gpu, GV_CALL_FAILED,
            "vkCreateComputePipelines failed: VK_ERROR_OUT_OF_HOST_MEMORY, though memory is free");
    }
    return gv_check_created(gpu, result, "vkCreateComputePipelines", &pipeline->handle);
}

static enum gv_status build_shader(struct gv_pipeline *pipeline)
{
    struct gv_gpu *gpu = pipeline->gpu;
    VkShaderModuleCreateInfo code = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = pipeline->spec.shader->bytes,
        .pCode = pipeline->spec.shader->words,
    };
    VkShaderModule module = VK_NULL_HANDLE;
    GV_TRY(GV_VK_CREATE(gpu, vkCreateShaderModule, &code, &module));
    enum gv_status status = compile(pipeline, module);
    gpu->vk.vkDestroyShaderModule(gpu->device, module, NULL);
    return status;
}

static void describe_failure(struct gv_pipeline *pipeline, enum gv_status status)
{
    struct gv_failure cause = gv_gpu_failure(pipeline->gpu, status);
    struct gv_failure *failure = &pipeline->failure;
    const struct gv_constants *constants = &pipeline->spec.constants;
    failure->status = cause.status;
    GV_FORMAT(failure->message, "the driver did not build shader %s", pipeline->spec.shader->name);
    for (uint32_t i = 0; i < constants->count; i++) {
        GV_APPEND(failure->message, "%s%" PRIu32, i ? ", " : " with constants ",
                  constants->values[i]);
    }
    GV_APPEND(failure->message, ": %s", cause.message);
}

/* So that a crash or a stall can be put on the compiler and the shader. */
static void announce_shader(struct gv_watch *watch, const char *name)
{
    for (size_t i = 0; i < GV_MAX_THREADS; i++) {
        if (atomic_load(&watch->threads[i]) == gv_thread_id()) {
            atomic_store(&watch->compiling[i], name);
        }
    }
}

struct gv_pipeline *gv_pipeline_create(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec)
{
    struct gv_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        return NULL;
    }
    pipeline->gpu = gpu;
    pipeline->spec = *spec;
    pipeline->bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
    pipeline->stages = VK_SHADER_STAGE_COMPUTE_BIT;
    enum gv_status status = create_layout(pipeline);
    if (status != GV_OK) {
        describe_failure(pipeline, status);
        return pipeline;
    }
    announce_shader(gpu->watch, spec->shader->name);
    gv_begin_slow_call(gpu->watch, GV_CALL_COMPILE);
    status = build_shader(pipeline);
    gv_end_slow_call(gpu->watch, GV_CALL_COMPILE);
    announce_shader(gpu->watch, NULL);
    if (status != GV_OK) {
        describe_failure(pipeline, status);
    }
    if (pipeline->failure.status == GV_CALL_FAILED) {
        pipeline->failure.status = GV_NOT_COMPILED;
    }
    return pipeline;
}

void gv_pipeline_destroy(struct gv_pipeline *pipeline)
{
    if (pipeline && gv_gpu_can_destroy(pipeline->gpu)) {
        struct gv_gpu *gpu = pipeline->gpu;
        gpu->vk.vkDestroyPipeline(gpu->device, pipeline->handle, NULL);
        gpu->vk.vkDestroyPipelineLayout(gpu->device, pipeline->layout, NULL);
        gpu->vk.vkDestroyDescriptorSetLayout(gpu->device, pipeline->set_layout, NULL);
    }
    free(pipeline);
}

const struct gv_failure *gv_pipeline_failure(const struct gv_pipeline *pipeline)
{
    return &pipeline->failure;
}

const struct gv_pipeline_spec *gv_pipeline_spec(const struct gv_pipeline *pipeline)
{
    return &pipeline->spec;
}
