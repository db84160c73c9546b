#include "inspect.h"

#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

#define TYPE(name) VK_STRUCTURE_TYPE_PIPELINE_##name##_KHR

enum {
    MAX_ITEMS = 64, /* of statistics, or of listings */
};

static PFN_vkCreateDevice create_device;
static PFN_vkCreateComputePipelines create_pipelines;

static VkResult create_inspectable_device(VkPhysicalDevice physical,
                                          const VkDeviceCreateInfo *given,
                                          const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkPhysicalDevicePipelineExecutablePropertiesFeaturesKHR feature = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PIPELINE_EXECUTABLE_PROPERTIES_FEATURES_KHR,
        .pipelineExecutableInfo = VK_TRUE,
    };
    const char *extensions[GV_FEATURE_COUNT + 1] = {
        VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME};
    VkDeviceCreateInfo info = *given;
    memcpy(extensions + 1, info.ppEnabledExtensionNames,
           info.enabledExtensionCount * sizeof *extensions);
    info.ppEnabledExtensionNames = extensions;
    info.enabledExtensionCount++;
    gv_chain(&info, &feature);
    return create_device(physical, &info, allocator, device);
}

static VkResult create_inspectable_pipeline(VkDevice device, VkPipelineCache cache, uint32_t count,
                                            const VkComputePipelineCreateInfo *given,
                                            const VkAllocationCallbacks *allocator,
                                            VkPipeline *pipeline)
{
    VkComputePipelineCreateInfo info = *given;
    info.flags |= VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR |
                  VK_PIPELINE_CREATE_CAPTURE_INTERNAL_REPRESENTATIONS_BIT_KHR;
    return count == 1 ? create_pipelines(device, cache, 1, &info, allocator, pipeline)
                      : VK_ERROR_UNKNOWN;
}

enum gv_status open_for_inspection(struct gv_instance *instance, struct gv_watch *watch,
                                   struct gv_gpu **gpu)
{
    create_device = instance->vk.vkCreateDevice;
    instance->vk.vkCreateDevice = create_inspectable_device;
    GV_TRY(gv_gpu_create(instance, 0, watch, gpu));
    create_pipelines = (*gpu)->vk.vkCreateComputePipelines;
    (*gpu)->vk.vkCreateComputePipelines = create_inspectable_pipeline;
    return GV_OK;
}

static void add_statistics(const struct gv_gpu *gpu, const VkPipelineExecutableInfoKHR *program,
                           json_t *object)
{
    VkPipelineExecutableStatisticKHR items[MAX_ITEMS];
    uint32_t count = MAX_ITEMS;
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (VkPipelineExecutableStatisticKHR){.sType = TYPE(EXECUTABLE_STATISTIC)};
    }
    gpu->vk.vkGetPipelineExecutableStatisticsKHR(gpu->device, program, &count, items);
    for (uint32_t i = 0; i < count; i++) {
        if (items[i].format == VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR) {
            json_object_set_new(object, items[i].name, json_integer(items[i].value.i64));
        }
    }
}

static void add_listings(const struct gv_gpu *gpu, const VkPipelineExecutableInfoKHR *program,
                         json_t *object)
{
    VkPipelineExecutableInternalRepresentationKHR items[MAX_ITEMS];
    uint32_t count = MAX_ITEMS;
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (VkPipelineExecutableInternalRepresentationKHR){
            .sType = TYPE(EXECUTABLE_INTERNAL_REPRESENTATION)};
    }
    /* The first call gives the sizes. */
    gpu->vk.vkGetPipelineExecutableInternalRepresentationsKHR(gpu->device, program, &count, items);
    for (uint32_t i = 0; i < count; i++) {
        items[i].pData = calloc(items[i].dataSize + 1, 1);
    }
    gpu->vk.vkGetPipelineExecutableInternalRepresentationsKHR(gpu->device, program, &count, items);
    for (uint32_t i = 0; i < count; i++) {
        json_object_set_new(object, items[i].name, json_string(items[i].pData));
        free(items[i].pData);
    }
}

json_t *inspect(const struct gv_pipeline *pipeline)
{
    const struct gv_gpu *gpu = pipeline->gpu;
    VkPipelineInfoKHR info = {.sType = TYPE(INFO), .pipeline = pipeline->handle};
    uint32_t count = 0;
    gpu->vk.vkGetPipelineExecutablePropertiesKHR(gpu->device, &info, &count, NULL);
    json_t *programs = json_array();
    for (uint32_t i = 0; i < count; i++) {
        VkPipelineExecutableInfoKHR program = {
            .sType = TYPE(EXECUTABLE_INFO), .pipeline = pipeline->handle, .executableIndex = i};
        json_t *object = json_object();
        add_statistics(gpu, &program, object);
        add_listings(gpu, &program, object);
        json_array_append_new(programs, object);
    }
    return programs;
}
