#include "pipeline.h"

#include "device.h"
#include "log.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SHADER_SUFFIX ".spv"

static bool file_holds(int folder, const char *name, const void *code, size_t bytes)
{
    struct stat status;
    if (fstatat(folder, name, &status, 0) != 0 || (size_t)status.st_size != bytes) {
        return false;
    }
    int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    void *content = sim_zeroed(bytes);
    bool same = read(file, content, bytes) == (ssize_t)bytes && memcmp(content, code, bytes) == 0;
    free(content);
    close(file);
    return same;
}

/* SPIR-V does not carry its name, so look for the same bytes among the build's shaders. */
static void identify(struct sim_program *program)
{
    DIR *folder = opendir(SIM_SHADER_DIR);
    if (!folder) {
        return;
    }
    for (struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        if (sim_listed("*" SHADER_SUFFIX, entry->d_name) &&
            file_holds(dirfd(folder), entry->d_name, program->code.data,
                       program->code.count * sizeof(uint32_t))) {
            snprintf(program->shader, sizeof program->shader, "%.*s",
                     (int)(strlen(entry->d_name) - strlen(SHADER_SUFFIX)), entry->d_name);
            break;
        }
    }
    closedir(folder);
}

bool sim_is_sweep(const struct sim_program *program)
{
    return sim_listed("sweep_*", program->shader);
}

/* Also serves a struct sim_pipeline, which begins with its program. */
static void release_program(void *storage)
{
    free(((struct sim_program *)storage)->code.data);
}

static VkResult create_module(VkDevice handle, const VkShaderModuleCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkShaderModule *module)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkCreateShaderModule"));
    SIM_TRY(device->next.CreateShaderModule(handle, info, allocator, module));
    struct sim_program *program =
        sim_objects_add(&device->objects, SIM_KEY(*module), 0, sizeof *program, release_program);
    sim_words_append(&program->code, info->pCode, info->codeSize / sizeof(uint32_t));
    identify(program);
    return VK_SUCCESS;
}

static void destroy_module(VkDevice handle, VkShaderModule module,
                           const VkAllocationCallbacks *allocator)
{
    struct sim_device *device = sim_device_of(handle);
    sim_objects_remove(&device->objects, SIM_KEY(module));
    device->next.DestroyShaderModule(handle, module, allocator);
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

static VkPipeline build(struct sim_device *device, VkComputePipelineCreateInfo info,
                        const struct sim_words *code)
{
    VkShaderModuleCreateInfo module = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                       .codeSize = code->count * sizeof(uint32_t),
                                       .pCode = code->data};
    sim_must(device->next.CreateShaderModule(device->handle, &module, NULL, &info.stage.module),
             "take a shader");
    info.flags |= VK_PIPELINE_CREATE_DISPATCH_BASE_BIT;
    VkPipeline pipeline = VK_NULL_HANDLE;
    sim_must(device->next.CreateComputePipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL,
                                                 &pipeline),
             "compile a shader");
    device->next.DestroyShaderModule(device->handle, info.stage.module, NULL);
    return pipeline;
}

/* True if the fault found something to change. */
static bool rewrite(const struct sim_gpu *gpu, struct sim_pipeline *pipeline, struct sim_item *item,
                    struct sim_words *code)
{
    unsigned sites =
        sim_chooses(item, &pipeline->program) ? sim_rewrite(code, item, gpu->cores) : 0;
    if (sites == 0) {
        return false;
    }
    if (pipeline->rewrite_count == SIM_MAX_REWRITES) {
        sim_give_up("too many faults in one shader");
    }
    pipeline->rewrites[pipeline->rewrite_count++].item = item;
    sim_log("rewrite", gpu->index, "\"kind\":\"%s\",\"shader\":\"%s\",\"sites\":%u", item->kind,
            pipeline->program.shader, sites);
    return true;
}

static VkPipeline create_pipeline(struct sim_device *device,
                                  const VkComputePipelineCreateInfo *info)
{
    const struct sim_gpu *gpu = device->gpu;
    const struct sim_program *module =
        sim_objects_find(&device->objects, SIM_KEY(info->stage.module));
    struct sim_pipeline pipeline = {.program = *module};
    pipeline.program.code = copy_of(&module->code);
    specialise(&pipeline.program, info->stage.pSpecializationInfo);

    struct sim_words code = copy_of(&module->code);
    sim_mend_subgroup_count(&code);
    pipeline.group_by_group = device->cells.order_matters && sim_is_sweep(&pipeline.program);
    if (pipeline.group_by_group) {
        sim_rewrite_group_count(&code);
    }
    SIM_EACH (item, NULL, gpu->index) {
        if (!sim_is_intermittent(item)) {
            rewrite(gpu, &pipeline, item, &code);
        }
    }
    SIM_EACH (item, NULL, gpu->index) {
        struct sim_words variant = copy_of(&code);
        if (sim_is_intermittent(item) && rewrite(gpu, &pipeline, item, &variant)) {
            sim_rewrite_core_ids(&variant, gpu->cores);
            pipeline.rewrites[pipeline.rewrite_count - 1].variant = build(device, *info, &variant);
        }
        free(variant.data);
    }
    sim_rewrite_core_ids(&code, gpu->cores);
    VkPipeline handle = build(device, *info, &code);
    free(code.data);
    memcpy(sim_objects_add(&device->objects, SIM_KEY(handle), 0, sizeof pipeline, release_program),
           &pipeline, sizeof pipeline);
    return handle;
}

static VkResult create_pipelines(VkDevice handle, VkPipelineCache cache, uint32_t count,
                                 const VkComputePipelineCreateInfo *infos,
                                 const VkAllocationCallbacks *allocator, VkPipeline *pipelines)
{
    (void)cache;
    (void)allocator;
    struct sim_device *device = sim_device_of(handle);
    const struct sim_program *first =
        sim_objects_find(&device->objects, SIM_KEY(infos->stage.module));
    VkResult result = sim_compile_call(device, "vkCreateComputePipelines", first);
    for (uint32_t i = 0; i < count; i++) {
        pipelines[i] = result == VK_SUCCESS ? create_pipeline(device, &infos[i]) : VK_NULL_HANDLE;
    }
    return result;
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
    SIM_ENTRY(CreateShaderModule, create_module),
    SIM_ENTRY(DestroyShaderModule, destroy_module),
    SIM_ENTRY(CreateComputePipelines, create_pipelines),
    SIM_ENTRY(DestroyPipeline, destroy_pipeline),
    {0},
};
