#include "vk/pipeline.h"

#include "os/host_memory.h"
#include "vk/private.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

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
                .descriptorType = gv_descriptor_type(layout->bindings[i]),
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

static VkResult compile_compute(struct gv_pipeline *pipeline, VkPipelineShaderStageCreateInfo stage)
{
    struct gv_gpu *gpu = pipeline->gpu;
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stage,
        .layout = pipeline->layout,
    };
    if (pipeline->spec.full_subgroups) {
        info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    }
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo size = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO,
        .requiredSubgroupSize = pipeline->spec.subgroup_size,
    };
    info.stage.pNext = size.requiredSubgroupSize ? &size : NULL;
    return gpu->vk.vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                            &pipeline->handle);
}

/* `modules` are the shader and the vertex shader. */
static enum gv_status compile(struct gv_pipeline *pipeline, const VkShaderModule modules[2])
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
    bool draws = pipeline->spec.vertex_shader != NULL;
    VkPipelineShaderStageCreateInfo stages[2];
    for (size_t i = 0; i < GV_COUNT_OF(stages); i++) {
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = draws ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_COMPUTE_BIT,
            .module = modules[i],
            .pName = "main",
            .pSpecializationInfo = constants->count ? &specialization : NULL,
        };
    }
    stages[1].stage = VK_SHADER_STAGE_VERTEX_BIT;
    const char *call = draws ? "vkCreateGraphicsPipelines" : "vkCreateComputePipelines";
    VkResult result =
        draws ? gv_compile_graphics(pipeline, stages) : compile_compute(pipeline, stages[0]);
    /* Intel's Mesa drivers give this for any failure of their compiler. */
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY && gv_host_free_bytes() >= GV_AMPLE_HOST_BYTES) {
        pipeline->handle = VK_NULL_HANDLE;
        return gv_gpu_fail(gpu, GV_CALL_FAILED,
                           "%s failed: VK_ERROR_OUT_OF_HOST_MEMORY, though memory is free", call);
    }
    return gv_check_created(gpu, result, call, &pipeline->handle);
}

static enum gv_status build_shaders(struct gv_pipeline *pipeline)
{
    struct gv_gpu *gpu = pipeline->gpu;
    const struct gv_shader *const shaders[] = {pipeline->spec.shader, pipeline->spec.vertex_shader};
    size_t count = shaders[1] ? 2 : 1;
    VkShaderModule modules[2] = {VK_NULL_HANDLE};
    enum gv_status status = GV_OK;
    for (size_t i = 0; i < count && status == GV_OK; i++) {
        VkShaderModuleCreateInfo code = {
            .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
            .codeSize = shaders[i]->bytes,
            .pCode = shaders[i]->words,
        };
        status = GV_VK_CREATE(gpu, vkCreateShaderModule, &code, &modules[i]);
    }
    status = status == GV_OK ? compile(pipeline, modules) : status;
    for (size_t i = 0; i < count; i++) {
        gpu->vk.vkDestroyShaderModule(gpu->device, modules[i], NULL);
    }
    return status;
}

struct gv_pipeline_name gv_name_pipeline(const struct gv_pipeline_spec *spec)
{
    struct gv_pipeline_name name;
    GV_FORMAT(name.text, "shader %s", spec->shader->name);
    for (uint32_t i = 0; i < spec->constants.count; i++) {
        GV_APPEND(name.text, "%s%" PRIu32, i ? ", " : " with constants ",
                  spec->constants.values[i]);
    }
    if (spec->subgroup_size) {
        GV_APPEND(name.text, " in subgroups of %" PRIu32, spec->subgroup_size);
    }
    return name;
}

bool gv_is_same_pipeline(const struct gv_pipeline_spec *a, const struct gv_pipeline_spec *b)
{
    return a->shader == b->shader && a->vertex_shader == b->vertex_shader &&
           a->layout == b->layout && a->full_subgroups == b->full_subgroups &&
           a->subgroup_size == b->subgroup_size &&
           memcmp(&a->constants, &b->constants, sizeof a->constants) == 0;
}

static void describe_failure(struct gv_pipeline *pipeline, enum gv_status status)
{
    struct gv_failure cause = gv_gpu_failure(pipeline->gpu, status);
    pipeline->failure.status = cause.status;
    GV_FORMAT(pipeline->failure.message, "the driver did not build %s: %s",
              gv_name_pipeline(&pipeline->spec).text, cause.message);
}

static void announce_shader(struct gv_watch *watch, const char *name)
{
    for (size_t i = 0; i < GV_WATCHED_THREADS; i++) {
        if (atomic_load(&watch->threads[i]) == gv_thread_id()) {
            atomic_store(&watch->compiling[i], name);
        }
    }
}

void gv_begin_compiling(struct gv_gpu *gpu, const char *shader)
{
    announce_shader(gpu->watch, shader);
    if (!gv_is_ahead_thread(gpu)) {
        gv_begin_slow_call(gpu->watch, GV_CALL_COMPILE);
    }
}

void gv_end_compiling(struct gv_gpu *gpu)
{
    if (!gv_is_ahead_thread(gpu)) {
        gv_end_slow_call(gpu->watch, GV_CALL_COMPILE);
    }
    announce_shader(gpu->watch, NULL);
}

struct gv_pipeline *gv_build_pipeline(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec)
{
    struct gv_pipeline *pipeline = calloc(1, sizeof *pipeline);
    if (!pipeline) {
        return NULL;
    }
    pipeline->gpu = gpu;
    pipeline->spec = *spec;
    pipeline->bind_point = VK_PIPELINE_BIND_POINT_COMPUTE;
    pipeline->stages = VK_SHADER_STAGE_COMPUTE_BIT;
    enum gv_status status = GV_OK;
    if (spec->vertex_shader) {
        pipeline->bind_point = VK_PIPELINE_BIND_POINT_GRAPHICS;
        pipeline->stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
        status = gv_create_render_pass(gpu, &pipeline->pass);
    }
    status = status == GV_OK ? create_layout(pipeline) : status;
    if (status != GV_OK) {
        describe_failure(pipeline, status);
        return pipeline;
    }
    gv_begin_compiling(gpu, spec->shader->name);
    status = build_shaders(pipeline);
    gv_end_compiling(gpu);
    if (status != GV_OK) {
        describe_failure(pipeline, status);
    }
    if (pipeline->failure.status == GV_CALL_FAILED) {
        pipeline->failure.status = GV_NOT_COMPILED;
    }
    return pipeline;
}

struct gv_pipeline *gv_pipeline_create(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec)
{
    struct gv_pipeline *pipeline = gv_take_compiled(gpu, spec);
    /* Other tests may have freed memory since. */
    if (pipeline && pipeline->failure.status != GV_OUT_OF_MEMORY) {
        return pipeline;
    }
    gv_pipeline_destroy(pipeline);
    return gv_build_pipeline(gpu, spec);
}

void gv_pipeline_destroy(struct gv_pipeline *pipeline)
{
    if (pipeline && gv_gpu_can_destroy(pipeline->gpu)) {
        struct gv_gpu *gpu = pipeline->gpu;
        gpu->vk.vkDestroyPipeline(gpu->device, pipeline->handle, NULL);
        if (pipeline->pass) {
            gpu->vk.vkDestroyRenderPass(gpu->device, pipeline->pass, NULL);
        }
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
