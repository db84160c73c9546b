#include "device.h"

#include "log.h"

#include <stdio.h>
#include <stdlib.h>
#include <vulkan/vk_layer.h>

enum {
    MAX_LOADER_STRUCTURES = 8,
    MAX_EXTENSIONS = 64,
};

struct sim_device *sim_device_of(const void *dispatchable)
{
    return sim_registered(dispatchable);
}

void sim_must(VkResult result, const char *what)
{
    if (result != VK_SUCCESS) {
        sim_give_up("lavapipe could not %s: VkResult %d", what, result);
    }
}

/* Copies the loader's part of a chain, and returns this layer's link. The program's part is left
 * out: it names features that only the layer has, and lavapipe needs none of its own enabled. */
static const VkLayerDeviceLink *copy_loader_chain(const void *chain,
                                                  VkLayerDeviceCreateInfo *copies)
{
    const VkLayerDeviceLink *link = NULL;
    size_t count = 0;
    for (const VkBaseInStructure *next = chain; next; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO &&
            count < MAX_LOADER_STRUCTURES) {
            VkLayerDeviceCreateInfo *copy = &copies[count++];
            *copy = *(const VkLayerDeviceCreateInfo *)next;
            copy->pNext = NULL;
            if (count > 1) {
                copy[-1].pNext = copy;
            }
            if (copy->function == VK_LAYER_LINK_INFO) {
                link = copy->u.pLayerInfo;
                copy->u.pLayerInfo = link->pNext;
            }
        }
    }
    if (!link) {
        sim_give_up("the loader gave no link to the driver");
    }
    return link;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *asked,
                              const VkAllocationCallbacks *allocator, VkDevice *handle)
{
    struct sim_gpu *gpu = (struct sim_gpu *)physical;
    SIM_TRY(sim_driver_call(gpu->index, "vkCreateDevice"));

    VkLayerDeviceCreateInfo chain[MAX_LOADER_STRUCTURES];
    const VkLayerDeviceLink *link = copy_loader_chain(asked->pNext, chain);
    VkDeviceCreateInfo info = *asked;
    info.pNext = chain;
    const char *extensions[MAX_EXTENSIONS] = {VK_EXT_EXTERNAL_MEMORY_HOST_EXTENSION_NAME};
    info.enabledExtensionCount = 1;
    info.ppEnabledExtensionNames = extensions;
    for (uint32_t i = 0; i < asked->enabledExtensionCount && i + 1 < MAX_EXTENSIONS; i++) {
        if (!sim_gpu_adds(gpu, asked->ppEnabledExtensionNames[i])) {
            extensions[info.enabledExtensionCount++] = asked->ppEnabledExtensionNames[i];
        }
    }
    PFN_vkCreateDevice create = (PFN_vkCreateDevice)link->pfnNextGetInstanceProcAddr(
        gpu->instance->handle, "vkCreateDevice");
    SIM_TRY(create(gpu->lavapipe, &info, allocator, handle));

    struct sim_device *device = sim_zeroed(sizeof *device);
    device->handle = *handle;
    device->gpu = gpu;
    device->next_address = link->pfnNextGetDeviceProcAddr;
#define LOAD(name) device->next.name = (PFN_vk##name)device->next_address(*handle, "vk" #name);
    SIM_DEVICE_FUNCTIONS(LOAD)
#undef LOAD
    pthread_mutex_init(&device->objects.lock, NULL);
    sim_vram_init(&device->vram, gpu->index, gpu->memory.memoryHeaps[SIM_OWN_HEAP].size);
    sim_cells_init(&device->cells, &device->vram, sim_channels_of(gpu->item));
    sim_replay_init(device);
    sim_queue_init(device);
    sim_register(*handle, device);
    sim_log("open", gpu->index, "%s", "");
    return VK_SUCCESS;
}

static void destroy_device(VkDevice handle, const VkAllocationCallbacks *allocator)
{
    struct sim_device *device = sim_device_of(handle);
    sim_device_call(device, "vkDestroyDevice");
    sim_queue_finish(device);
    sim_replay_finish(device);
    sim_log("close", device->gpu->index, "\"leaked\":%zu", sim_objects_clear(&device->objects));
    sim_unregister(handle);
    device->next.DestroyDevice(handle, allocator);
    sim_cells_finish(&device->cells);
    sim_vram_finish(&device->vram);
    pthread_mutex_destroy(&device->objects.lock);
    free(device);
}

static VkResult get_fault(VkDevice handle, VkDeviceFaultCountsEXT *counts,
                          VkDeviceFaultInfoEXT *info)
{
    static const VkDeviceFaultAddressInfoEXT address = {
        VK_DEVICE_FAULT_ADDRESS_TYPE_WRITE_INVALID_EXT, 0xdead0000, 4096};
    static const VkDeviceFaultVendorInfoEXT vendor = {"simulated MMU fault", 31, 7};
    SIM_TRY(sim_device_call(sim_device_of(handle), "vkGetDeviceFaultInfoEXT"));
    counts->vendorBinarySize = 0;
    if (info) {
        snprintf(info->description, sizeof info->description, "simulated page fault");
    }
    VkResult addresses = sim_enumerate(&address, 1, sizeof address, &counts->addressInfoCount,
                                       info ? info->pAddressInfos : NULL);
    VkResult vendors = sim_enumerate(&vendor, 1, sizeof vendor, &counts->vendorInfoCount,
                                     info ? info->pVendorInfos : NULL);
    return addresses != VK_SUCCESS ? addresses : vendors;
}

#define DEFINE_PLAIN_OBJECT(Name, Suffix)                                                          \
    static VkResult create_##Name(VkDevice handle, const Vk##Name##CreateInfo##Suffix *info,       \
                                  const VkAllocationCallbacks *allocator,                          \
                                  Vk##Name##Suffix *object)                                        \
    {                                                                                              \
        struct sim_device *device = sim_device_of(handle);                                         \
        SIM_TRY(sim_device_call(device, "vkCreate" #Name #Suffix));                                \
        SIM_TRY(device->next.Create##Name##Suffix(handle, info, allocator, object));               \
        sim_objects_add(&device->objects, SIM_KEY(*object), 0, 0, NULL);                           \
        return VK_SUCCESS;                                                                         \
    }                                                                                              \
    SIM_DEFINE_DESTROY(Name##Suffix)
SIM_PLAIN_OBJECTS(DEFINE_PLAIN_OBJECT)

#define PLAIN_OBJECT_ENTRIES(Name, Suffix)                                                         \
    SIM_ENTRY(Create##Name##Suffix, create_##Name),                                                \
        SIM_ENTRY(Destroy##Name##Suffix, destroy_##Name##Suffix),

const struct sim_entry sim_device_entries[] = {
    SIM_ENTRY(CreateDevice, create_device),
    SIM_ENTRY(DestroyDevice, destroy_device),
    SIM_ENTRY(GetDeviceFaultInfoEXT, get_fault),
    SIM_PLAIN_OBJECTS(PLAIN_OBJECT_ENTRIES){0},
};
