/* Answers queries about a GPU: lavapipe's answer, changed to fit the model. */
#include "calls.h"
#include "instance.h"
#include "matrices.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_VENDOR = 0x1234, /* no real GPU maker's */
    DEFAULT_DRIVER = VK_DRIVER_ID_MESA_RADV,
};

static struct sim_gpu *gpu_of(VkPhysicalDevice handle)
{
    return (struct sim_gpu *)handle;
}

static bool is_software(const struct sim_gpu *gpu)
{
    return gpu->type == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

static void shrink_to_minimum(VkPhysicalDeviceLimits *limits)
{
    limits->maxStorageBufferRange = 128 * SIM_MIB;
    limits->maxMemoryAllocationCount = 4096;
    limits->maxPushConstantsSize = 128;
    limits->maxBoundDescriptorSets = 4;
    limits->maxPerStageDescriptorStorageBuffers = 4;
    limits->maxComputeSharedMemorySize = 16384;
    limits->maxComputeWorkGroupInvocations = 128;
    limits->minStorageBufferOffsetAlignment = 256;
    for (size_t axis = 0; axis < 3; axis++) {
        limits->maxComputeWorkGroupCount[axis] = 65535;
        limits->maxComputeWorkGroupSize[axis] = axis < 2 ? 128 : 64;
    }
}

static void get_properties(VkPhysicalDevice handle, VkPhysicalDeviceProperties *properties)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    const struct sim_model *model = gpu->model;
    sim_driver_call(gpu->index, "vkGetPhysicalDeviceProperties");
    gpu->instance->next.GetPhysicalDeviceProperties(gpu->lavapipe, properties);
    properties->apiVersion = gpu->api;
    properties->deviceType = gpu->type;
    properties->vendorID = (uint32_t)sim_number(
        gpu->item, "vendor",
        is_software(gpu) ? properties->vendorID : SIM_OR(model->driver.vendor, DEFAULT_VENDOR));
    snprintf(properties->deviceName, sizeof properties->deviceName, "%s",
             sim_text(gpu->item, "name", "Simulated GPU"));
    VkPhysicalDeviceLimits *limits = &properties->limits;
    if (gpu->minimum) {
        shrink_to_minimum(limits);
    }
    limits->maxStorageBufferRange = (uint32_t)sim_number(
        gpu->item, "max-range", SIM_OR(model->max_range, limits->maxStorageBufferRange));
    limits->maxComputeSharedMemorySize =
        SIM_OR(model->max_shared_bytes, limits->maxComputeSharedMemorySize);
    limits->maxComputeWorkGroupInvocations =
        SIM_OR(model->max_invocations, limits->maxComputeWorkGroupInvocations);
    limits->timestampComputeAndGraphics = gpu->timestamp_bits != 0;
    limits->timestampPeriod = sim_timestamp_period(gpu);
}

static void describe_driver(const struct sim_gpu *gpu, VkDriverId *id, char *name, char *info)
{
    const struct sim_driver *driver = &gpu->model->driver;
    *id = (VkDriverId)sim_number(gpu->item, "driver",
                                 is_software(gpu) ? *id
                                                  : SIM_OR(driver->id, (VkDriverId)DEFAULT_DRIVER));
    snprintf(name, VK_MAX_DRIVER_NAME_SIZE, "%s",
             sim_text(gpu->item, "driver-name", SIM_OR(driver->name, "simulated")));
    snprintf(info, VK_MAX_DRIVER_INFO_SIZE, "%s",
             sim_text(gpu->item, "driver-info", SIM_OR(driver->info, "1.0")));
}

/* These two only change what is reported: lavapipe goes on as it would. */
static void claim_subgroup_sizes(const struct sim_gpu *gpu,
                                 VkPhysicalDeviceSubgroupSizeControlProperties *sizes)
{
    sizes->minSubgroupSize =
        (uint32_t)sim_number(gpu->item, "min-subgroup", sizes->minSubgroupSize);
    sizes->maxSubgroupSize =
        (uint32_t)sim_number(gpu->item, "max-subgroup", sizes->maxSubgroupSize);
}

static void claim_denormal_controls(const struct sim_gpu *gpu,
                                    VkPhysicalDeviceFloatControlsProperties *controls)
{
    if (sim_number(gpu->item, "denormal-controls", 0)) {
        controls->shaderDenormPreserveFloat16 = controls->shaderDenormFlushToZeroFloat16 = VK_TRUE;
        controls->shaderDenormPreserveFloat32 = controls->shaderDenormFlushToZeroFloat32 = VK_TRUE;
        controls->shaderDenormPreserveFloat64 = controls->shaderDenormFlushToZeroFloat64 = VK_TRUE;
    }
}

static void change_properties(const struct sim_gpu *gpu, void *structure)
{
    VkSubgroupFeatureFlags subgroups = gpu->minimum ? VK_SUBGROUP_FEATURE_BASIC_BIT : ~0U;
    switch (((VkBaseOutStructure *)structure)->sType) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES: {
        VkPhysicalDeviceIDProperties *id = structure;
        uint64_t luid = sim_number(gpu->item, "luid", 0);
        memcpy(id->deviceUUID, gpu->uuid, VK_UUID_SIZE);
        memcpy(id->deviceLUID, &luid, VK_LUID_SIZE);
        id->deviceLUIDValid = luid != 0;
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_PROPERTIES_2_AMD:
        ((VkPhysicalDeviceShaderCoreProperties2AMD *)structure)->activeComputeUnitCount =
            gpu->cores;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES:
        ((VkPhysicalDeviceSubgroupProperties *)structure)->supportedOperations &= subgroups;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES:
        claim_subgroup_sizes(gpu, structure);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES:
        claim_denormal_controls(gpu, structure);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MAINTENANCE_3_PROPERTIES:
        ((VkPhysicalDeviceMaintenance3Properties *)structure)->maxMemoryAllocationSize =
            gpu->max_allocation;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES: {
        VkPhysicalDeviceVulkan11Properties *core = structure;
        memcpy(core->deviceUUID, gpu->uuid, VK_UUID_SIZE);
        core->subgroupSupportedOperations &= subgroups;
        core->maxMemoryAllocationSize = gpu->max_allocation;
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES: {
        VkPhysicalDeviceVulkan12Properties *core = structure;
        describe_driver(gpu, &core->driverID, core->driverName, core->driverInfo);
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES: {
        VkPhysicalDeviceDriverProperties *driver = structure;
        describe_driver(gpu, &driver->driverID, driver->driverName, driver->driverInfo);
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PCI_BUS_INFO_PROPERTIES_EXT: {
        VkPhysicalDevicePCIBusInfoPropertiesEXT *pci = structure;
        pci->pciDomain = gpu->pci[0];
        pci->pciBus = gpu->pci[1];
        pci->pciDevice = gpu->pci[2];
        pci->pciFunction = gpu->pci[3];
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_PROPERTIES_NV: {
        VkPhysicalDeviceShaderSMBuiltinsPropertiesNV *cores = structure;
        cores->shaderSMCount = gpu->cores;
        cores->shaderWarpsPerSM = 1;
        break;
    }
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_BUILTINS_PROPERTIES_ARM: {
        VkPhysicalDeviceShaderCoreBuiltinsPropertiesARM *cores = structure;
        cores->shaderCoreCount = gpu->cores;
        cores->shaderCoreMask = gpu->cores < 64 ? (UINT64_C(1) << gpu->cores) - 1 : UINT64_MAX;
        cores->shaderWarpsPerCore = 1;
        break;
    }
    default:
        break;
    }
}

static void get_properties2(VkPhysicalDevice handle, VkPhysicalDeviceProperties2 *properties)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    gpu->instance->next.GetPhysicalDeviceProperties2(gpu->lavapipe, properties);
    get_properties(handle, &properties->properties);
    for (VkBaseOutStructure *next = properties->pNext; next; next = next->pNext) {
        change_properties(gpu, next);
    }
}

static void get_features(VkPhysicalDevice handle, VkPhysicalDeviceFeatures *features)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    gpu->instance->next.GetPhysicalDeviceFeatures(gpu->lavapipe, features);
    if (gpu->minimum) {
        *features = (VkPhysicalDeviceFeatures){.robustBufferAccess = VK_TRUE};
    }
    features->shaderFloat64 &= !gpu->model->lacks_f64;
}

static void add_features(const struct sim_gpu *gpu, void *structure)
{
    switch (((VkBaseOutStructure *)structure)->sType) {
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_FLOAT16_INT8_FEATURES:
        ((VkPhysicalDeviceShaderFloat16Int8Features *)structure)->shaderFloat16 &=
            !gpu->model->lacks_f16;
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FAULT_FEATURES_EXT:
        ((VkPhysicalDeviceFaultFeaturesEXT *)structure)->deviceFault =
            sim_gpu_adds(gpu, VK_EXT_DEVICE_FAULT_EXTENSION_NAME);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_SM_BUILTINS_FEATURES_NV:
        ((VkPhysicalDeviceShaderSMBuiltinsFeaturesNV *)structure)->shaderSMBuiltins =
            sim_gpu_adds(gpu, VK_NV_SHADER_SM_BUILTINS_EXTENSION_NAME);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_CORE_BUILTINS_FEATURES_ARM:
        ((VkPhysicalDeviceShaderCoreBuiltinsFeaturesARM *)structure)->shaderCoreBuiltins =
            sim_gpu_adds(gpu, VK_ARM_SHADER_CORE_BUILTINS_EXTENSION_NAME);
        break;
    case VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_COHERENT_MEMORY_FEATURES_AMD:
        ((VkPhysicalDeviceCoherentMemoryFeaturesAMD *)structure)->deviceCoherentMemory =
            gpu->vendor_types;
        break;
    default:
        sim_add_matrix_features(gpu, structure);
        break;
    }
}

static void get_features2(VkPhysicalDevice handle, VkPhysicalDeviceFeatures2 *features)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    /* The minimum device fills in no chained structure, like a driver that knows none. */
    if (!gpu->minimum) {
        gpu->instance->next.GetPhysicalDeviceFeatures2(gpu->lavapipe, features);
    }
    get_features(handle, &features->features);
    for (VkBaseOutStructure *next = features->pNext; next; next = next->pNext) {
        add_features(gpu, next);
    }
}

static void get_memory(VkPhysicalDevice handle, VkPhysicalDeviceMemoryProperties *memory)
{
    *memory = gpu_of(handle)->memory;
}

static uint64_t budget_of(const struct sim_gpu *gpu, uint32_t heap, uint64_t used)
{
    const VkMemoryHeap *heaps = gpu->memory.memoryHeaps;
    bool hides_others = sim_number(gpu->item, "hides-others", 0);
    uint64_t allowed = heap == SIM_OWN_HEAP && !hides_others ? gpu->free_bytes : heaps[heap].size;
    double share = gpu->model->budget_share;
    if (share == 0) {
        return allowed;
    }
    if (gpu->model->splits_off_window && heap != SIM_HOST_HEAP) {
        share *= (double)heaps[heap].size /
                 (double)(heaps[SIM_OWN_HEAP].size + heaps[SIM_WINDOW_HEAP].size);
    }
    uint64_t budget = used + (uint64_t)(share * (double)(hides_others ? allowed : allowed - used));
    return (budget < allowed ? budget : allowed) / SIM_MIB * SIM_MIB;
}

static void get_memory2(VkPhysicalDevice handle, VkPhysicalDeviceMemoryProperties2 *memory)
{
    struct sim_gpu *gpu = gpu_of(handle);
    memory->memoryProperties = gpu->memory;
    for (VkBaseOutStructure *next = memory->pNext; next; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT &&
            sim_gpu_adds(gpu, VK_EXT_MEMORY_BUDGET_EXTENSION_NAME)) {
            VkPhysicalDeviceMemoryBudgetPropertiesEXT *budget = (void *)next;
            for (uint32_t i = 0; i < gpu->memory.memoryHeapCount; i++) {
                budget->heapUsage[i] = atomic_load(&gpu->used[i]);
                budget->heapBudget[i] = budget_of(gpu, i, budget->heapUsage[i]);
            }
        }
    }
}

static void get_queue_families(VkPhysicalDevice handle, uint32_t *count,
                               VkQueueFamilyProperties *families)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    gpu->instance->next.GetPhysicalDeviceQueueFamilyProperties(gpu->lavapipe, count, families);
    for (uint32_t i = 0; families && i < *count; i++) {
        families[i].timestampValidBits = gpu->timestamp_bits;
        if (!gpu->graphics) {
            families[i].queueFlags &= ~(VkQueueFlags)VK_QUEUE_GRAPHICS_BIT;
        }
    }
}

static void get_format(VkPhysicalDevice handle, VkFormat format, VkFormatProperties *properties)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    gpu->instance->next.GetPhysicalDeviceFormatProperties(gpu->lavapipe, format, properties);
}

static void get_format2(VkPhysicalDevice handle, VkFormat format, VkFormatProperties2 *properties)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    gpu->instance->next.GetPhysicalDeviceFormatProperties2(gpu->lavapipe, format, properties);
}

/* The validation layer asks for these two. */
static VkResult get_image_format(VkPhysicalDevice handle, VkFormat format, VkImageType type,
                                 VkImageTiling tiling, VkImageUsageFlags usage,
                                 VkImageCreateFlags flags, VkImageFormatProperties *properties)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    return gpu->instance->next.GetPhysicalDeviceImageFormatProperties(
        gpu->lavapipe, format, type, tiling, usage, flags, properties);
}

static VkResult get_image_format2(VkPhysicalDevice handle,
                                  const VkPhysicalDeviceImageFormatInfo2 *info,
                                  VkImageFormatProperties2 *properties)
{
    const struct sim_gpu *gpu = gpu_of(handle);
    return gpu->instance->next.GetPhysicalDeviceImageFormatProperties2(gpu->lavapipe, info,
                                                                       properties);
}

static void get_queue_families2(VkPhysicalDevice handle, uint32_t *count,
                                VkQueueFamilyProperties2 *families)
{
    /* lavapipe has one family, so the two kinds of array need not have the same stride. */
    get_queue_families(handle, count, families ? &families->queueFamilyProperties : NULL);
}

static VkResult enumerate_extensions(VkPhysicalDevice handle, const char *layer, uint32_t *count,
                                     VkExtensionProperties *out)
{
    enum {
        MOST = 512,
        ROOM_FOR_ADDED = 16,
    };
    const struct sim_gpu *gpu = gpu_of(handle);
    SIM_TRY(sim_driver_call(gpu->index, "vkEnumerateDeviceExtensionProperties"));
    VkExtensionProperties *all = sim_zeroed((MOST + ROOM_FOR_ADDED) * sizeof *all);
    uint32_t total = 0;
    if (!gpu->minimum && !layer) {
        total = MOST;
        gpu->instance->next.EnumerateDeviceExtensionProperties(gpu->lavapipe, NULL, &total, all);
    }
    for (const char *const *name = sim_added_extensions; *name && !layer; name++) {
        /* The settings decide, even where lavapipe has the extension. */
        bool kept = sim_matrices_leave(gpu, *name);
        for (uint32_t i = 0; !kept && i < total; i++) {
            if (strcmp(all[i].extensionName, *name) == 0) {
                all[i] = all[--total];
            }
        }
        if (sim_gpu_adds(gpu, *name)) {
            snprintf(all[total].extensionName, VK_MAX_EXTENSION_NAME_SIZE, "%s", *name);
            all[total++].specVersion = 1;
        }
    }
    VkResult result = sim_enumerate(all, total, sizeof *all, count, out);
    free(all);
    return result;
}

const struct sim_entry sim_physical_entries[] = {
    SIM_ENTRY(GetPhysicalDeviceProperties, get_properties),
    SIM_ENTRY(GetPhysicalDeviceProperties2, get_properties2),
    SIM_ENTRY(GetPhysicalDeviceProperties2KHR, get_properties2),
    SIM_ENTRY(GetPhysicalDeviceFeatures, get_features),
    SIM_ENTRY(GetPhysicalDeviceFeatures2, get_features2),
    SIM_ENTRY(GetPhysicalDeviceFeatures2KHR, get_features2),
    SIM_ENTRY(GetPhysicalDeviceMemoryProperties, get_memory),
    SIM_ENTRY(GetPhysicalDeviceMemoryProperties2, get_memory2),
    SIM_ENTRY(GetPhysicalDeviceMemoryProperties2KHR, get_memory2),
    SIM_ENTRY(GetPhysicalDeviceQueueFamilyProperties, get_queue_families),
    SIM_ENTRY(GetPhysicalDeviceQueueFamilyProperties2, get_queue_families2),
    SIM_ENTRY(GetPhysicalDeviceQueueFamilyProperties2KHR, get_queue_families2),
    SIM_ENTRY(GetPhysicalDeviceFormatProperties, get_format),
    SIM_ENTRY(GetPhysicalDeviceFormatProperties2, get_format2),
    SIM_ENTRY(GetPhysicalDeviceFormatProperties2KHR, get_format2),
    SIM_ENTRY(GetPhysicalDeviceImageFormatProperties, get_image_format),
    SIM_ENTRY(GetPhysicalDeviceImageFormatProperties2, get_image_format2),
    SIM_ENTRY(EnumerateDeviceExtensionProperties, enumerate_extensions),
    {0},
};
