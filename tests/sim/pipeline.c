#include "pipeline.h"

#include "device.h"
#include "log.h"
#include "raster.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_STAGES = 2
};

/* What the program asked for: a compute pipeline, or a graphics one. */
struct request {
    const VkPipelineShaderStageCreateInfo *stage; /* faults rewrite it, and it names the pipeline */
    const VkComputePipelineCreateInfo *compute;
    const VkGraphicsPipelineCreateInfo *graphics;
};

/* What faults have made of a request. */
struct recipe {
    struct sim_words code;
    uint32_t raster_breaks;
    bool is_generated; /* at run time */
};

static const VkPipelineShaderStageCreateInfo *
fragment_stage(const VkGraphicsPipelineCreateInfo *info)
{
    for (uint32_t i = 0; i < info->stageCount && info->stageCount <= MAX_STAGES; i++) {
        if (info->pStages[i].stage == VK_SHADER_STAGE_FRAGMENT_BIT) {
            return &info->pStages[i];
        }
    }
    sim_give_up("only a vertex and a fragment shader are simulated");
}

static struct sim_words copy_of(const struct sim_words *code)
{
    struct sim_words copy = {0};
    sim_words_append(&copy, code->data, code->count);
    return copy;
}

static void specialise(struct sim_program *program, const VkSpecializationInfo *info)
{
    for (uint32_t i = 0; info && i < info->mapEntryCount && i < SIM_MAX_CONSTANTS; i++) {
        const VkSpecializationMapEntry *entry = &info->pMapEntries[i];
        program->constants[i].id = entry->constantID;
        memcpy(&program->constants[i].value, (const uint8_t *)info->pData + entry->offset,
               entry->size < sizeof(uint32_t) ? entry->size : sizeof(uint32_t));
        program->constant_count++;
    }
}

static VkResult build_compute(struct sim_device *device, const VkComputePipelineCreateInfo *asked,
                              VkShaderModule module, VkPipeline *pipeline)
{
    VkComputePipelineCreateInfo info = *asked;
    info.stage.module = module;
    info.flags |= VK_PIPELINE_CREATE_DISPATCH_BASE_BIT;
    return device->next.CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                               pipeline);
}

static VkResult build_graphics(struct sim_device *device, const VkGraphicsPipelineCreateInfo *asked,
                               VkShaderModule module, uint32_t breaks, VkPipeline *pipeline)
{
    VkGraphicsPipelineCreateInfo info = *asked;
    VkPipelineShaderStageCreateInfo stages[MAX_STAGES];
    for (uint32_t i = 0; i < info.stageCount; i++) {
        stages[i] = info.pStages[i];
        if (stages[i].stage == VK_SHADER_STAGE_FRAGMENT_BIT) {
            stages[i].module = module;
        }
    }
    info.pStages = stages;
    struct sim_raster_state state;
    sim_break_raster_state(&info, breaks, &state);
    return device->next.CreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                                pipeline);
}

static VkPipeline build(struct sim_device *device, struct request request, struct recipe *recipe)
{
    sim_mend_results(&recipe->code, recipe->is_generated);
    sim_rewrite_core_ids(&recipe->code, device->gpu->cores, device->gpu->rotates);
    VkShaderModuleCreateInfo code = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                     .codeSize = recipe->code.count * sizeof(uint32_t),
                                     .pCode = recipe->code.data};
    VkShaderModule module = VK_NULL_HANDLE;
    sim_must(device->next.CreateShaderModule(device->handle, &code, NULL, &module),
             "take a shader");
    VkPipeline pipeline = VK_NULL_HANDLE;
    sim_must(request.graphics ? build_graphics(device, request.graphics, module,
                                               recipe->raster_breaks, &pipeline)
                              : build_compute(device, request.compute, module, &pipeline),
             "compile a shader");
    device->next.DestroyShaderModule(device->handle, module, NULL);
    return pipeline;
}

/* True if the fault found something to change. */
static bool rewrite(const struct sim_gpu *gpu, struct sim_pipeline *pipeline, struct sim_item *item,
                    struct recipe *recipe)
{
    if (!sim_chooses(item, &pipeline->program)) {
        return false;
    }
    uint32_t raster_break = pipeline->draws ? sim_raster_break(item) : 0;
    recipe->raster_breaks |= raster_break;
    struct sim_sites sites =
        raster_break ? (struct sim_sites){.altered = 1} : sim_rewrite(&recipe->code, item);
    atomic_fetch_add(&item->altered, sites.altered);
    atomic_fetch_add(&item->unaltered, sites.unaltered);
    if (sites.unaltered > 0) {
        sim_log("unaltered", gpu->index, "\"kind\":\"%s\",\"shader\":\"%s\",\"sites\":%u",
                item->kind, pipeline->program.shader, sites.unaltered);
    }
    if (sites.altered == 0) {
        return false;
    }
    if (pipeline->rewrite_count == SIM_MAX_REWRITES) {
        sim_give_up("too many faults in one shader");
    }
    pipeline->rewrites[pipeline->rewrite_count++].item = item;
    sim_log("rewrite", gpu->index, "\"kind\":\"%s\",\"shader\":\"%s\",\"sites\":%u", item->kind,
            pipeline->program.shader, sites.altered);
    return true;
}

static VkResult create_pipeline(VkDevice handle, const char *call, uint32_t count,
                                struct request request, VkPipeline *made)
{
    struct sim_device *device = sim_device_of(handle);
    const struct sim_gpu *gpu = device->gpu;
    if (count != 1) {
        sim_give_up("only one pipeline at a time is simulated");
    }
    const VkPipelineShaderStageCreateInfo *stage = request.stage;
    const struct sim_program *module = sim_objects_find(&device->objects, SIM_KEY(stage->module));
    *made = VK_NULL_HANDLE;
    SIM_TRY(sim_compile_call(device, call, module));
    struct sim_pipeline pipeline = {.program = *module, .draws = request.graphics != NULL};
    pipeline.program.code = copy_of(&module->code);
    specialise(&pipeline.program, stage->pSpecializationInfo);

    struct recipe usual = {.code = copy_of(&module->code), .is_generated = !module->shader[0]};
    sim_mend_subgroup_count(&usual.code);
    pipeline.buffer_use = sim_find_buffer_use(&usual.code);
    pipeline.group_by_group = device->cells.order_matters && sim_is_sweep(&pipeline.program);
    if (pipeline.group_by_group) {
        sim_rewrite_group_count(&usual.code);
    }
    SIM_EACH (item, NULL, gpu->index) {
        if (!sim_is_intermittent(item)) {
            rewrite(gpu, &pipeline, item, &usual);
        }
    }
    SIM_EACH (item, NULL, gpu->index) {
        struct recipe variant = {copy_of(&usual.code), usual.raster_breaks, usual.is_generated};
        if (sim_is_intermittent(item) && rewrite(gpu, &pipeline, item, &variant)) {
            pipeline.rewrites[pipeline.rewrite_count - 1].variant =
                build(device, request, &variant);
        }
        free(variant.code.data);
    }
    *made = build(device, request, &usual);
    free(usual.code.data);
    memcpy(
        sim_objects_add(&device->objects, SIM_KEY(*made), 0, sizeof pipeline, sim_release_program),
        &pipeline, sizeof pipeline);
    return VK_SUCCESS;
}

static VkResult create_compute(VkDevice handle, VkPipelineCache cache, uint32_t count,
                               const VkComputePipelineCreateInfo *info,
                               const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    (void)cache, (void)allocator;
    return create_pipeline(handle, "vkCreateComputePipelines", count,
                           (struct request){&info->stage, .compute = info}, pipeline);
}

static VkResult create_graphics(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                const VkGraphicsPipelineCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkPipeline *pipeline)
{
    (void)cache, (void)allocator;
    return create_pipeline(handle, "vkCreateGraphicsPipelines", count,
                           (struct request){fragment_stage(info), .graphics = info}, pipeline);
}

static void destroy_pipeline(VkDevice handle, VkPipeline pipeline,
                             const VkAllocationCallbacks *allocator)
{
    (void)allocator;
    struct sim_device *device = sim_device_of(handle);
    sim_device_call(device, "vkDestroyPipeline");
    if (!pipeline) {
        return;
    }
    const struct sim_pipeline *record = sim_objects_find(&device->objects, SIM_KEY(pipeline));
    for (size_t i = 0; i < record->rewrite_count; i++) {
        device->next.DestroyPipeline(handle, record->rewrites[i].variant, NULL);
    }
    sim_objects_remove(&device->objects, SIM_KEY(pipeline));
    device->next.DestroyPipeline(handle, pipeline, NULL);
}

const struct sim_entry sim_pipeline_entries[] = {
    SIM_ENTRY(CreateComputePipelines, create_compute),
    SIM_ENTRY(CreateGraphicsPipelines, create_graphics),
    SIM_ENTRY(DestroyPipeline, destroy_pipeline),
    {0},
};
