#include "instance.h"

#include "calls.h"
#include "checks.h"
#include "device.h"
#include "log.h"

#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

enum {
    MAX_RECORDS = 128
};

static pthread_mutex_t records_lock = PTHREAD_MUTEX_INITIALIZER;
static struct {
    const void *key;
    void *record;
} records[MAX_RECORDS];

/* The loader starts each object with a pointer that it shares with its instance or device. */
static const void *dispatch_key(const void *dispatchable)
{
    return *(const void *const *)dispatchable;
}

/* Call it with the lock held. */
static size_t find_record(const void *key)
{
    for (size_t i = 0; i < MAX_RECORDS; i++) {
        if (records[i].key == key) {
            return i;
        }
    }
    sim_give_up(key ? "an unknown instance or device was used" : "too many devices");
}

void sim_register(const void *dispatchable, void *record)
{
    pthread_mutex_lock(&records_lock);
    size_t slot = find_record(NULL);
    records[slot].key = dispatch_key(dispatchable);
    records[slot].record = record;
    pthread_mutex_unlock(&records_lock);
}

void sim_unregister(const void *dispatchable)
{
    pthread_mutex_lock(&records_lock);
    size_t slot = find_record(dispatch_key(dispatchable));
    records[slot].key = NULL;
    records[slot].record = NULL;
    pthread_mutex_unlock(&records_lock);
}

void *sim_registered(const void *dispatchable)
{
    pthread_mutex_lock(&records_lock);
    void *record = records[find_record(dispatch_key(dispatchable))].record;
    pthread_mutex_unlock(&records_lock);
    return record;
}

VkResult sim_enumerate(const void *items, uint32_t available, size_t size, uint32_t *count,
                       void *out)
{
    if (!out || *count > available) {
        *count = available;
    }
    if (out) {
        memcpy(out, items, *count * size);
    }
    return *count < available ? VK_INCOMPLETE : VK_SUCCESS;
}

static void add_gpus(struct sim_instance *instance)
{
    VkPhysicalDevice lavapipe = VK_NULL_HANDLE;
    uint32_t count = 1;
    if (instance->next.EnumeratePhysicalDevices(instance->handle, &count, &lavapipe) !=
            VK_SUCCESS ||
        count != 1) {
        sim_give_up("lavapipe must be the only device: set VK_ICD_FILENAMES");
    }
    const struct sim_item *item = sim_first_gpu_item();
    for (int index = 0; item; index++, item = sim_next(item, "gpu", SIM_NO_GPU)) {
        if (index == SIM_MAX_GPUS) {
            sim_give_up("too many GPUs");
        }
        struct sim_gpu *gpu = &instance->gpus[instance->gpu_count];
        gpu->loader_data = *(void **)lavapipe;
        gpu->instance = instance;
        gpu->lavapipe = lavapipe;
        instance->gpu_count += sim_gpu_describe(gpu, index, item);
    }
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *handle)
{
    SIM_TRY(sim_driver_call(SIM_NO_GPU, "vkCreateInstance"));
    VkLayerInstanceCreateInfo *link = sim_unconst(info->pNext);
    while (link->sType != VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO ||
           link->function != VK_LAYER_LINK_INFO) {
        link = sim_unconst(link->pNext);
    }
    PFN_vkGetInstanceProcAddr address = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    PFN_vkGetInstanceProcAddr physical_address =
        link->u.pLayerInfo->pfnNextGetPhysicalDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    SIM_TRY(((PFN_vkCreateInstance)address(NULL, "vkCreateInstance"))(info, allocator, handle));

    /* Later the loader would answer these with the top of the chain. */
    struct sim_instance *instance = sim_zeroed(sizeof *instance);
    instance->handle = *handle;
    instance->next_address = address;
    instance->next_physical_address = physical_address;
#define LOAD(name) instance->next.name = (PFN_vk##name)address(*handle, "vk" #name);
    SIM_INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
    sim_register(*handle, instance);
    return VK_SUCCESS;
}

static void destroy_instance(VkInstance handle, const VkAllocationCallbacks *allocator)
{
    sim_driver_call(SIM_NO_GPU, "vkDestroyInstance");
    struct sim_instance *instance = sim_registered(handle);
    sim_unregister(handle);
    instance->next.DestroyInstance(handle, allocator);
    free(instance);
    sim_check_rewrites();
}

static VkResult enumerate_gpus(VkInstance handle, uint32_t *count, VkPhysicalDevice *out)
{
    SIM_TRY(sim_driver_call(SIM_NO_GPU, "vkEnumeratePhysicalDevices"));
    struct sim_instance *instance = sim_registered(handle);
    if (instance->gpu_count == 0) {
        add_gpus(instance);
    }
    VkPhysicalDevice handles[SIM_MAX_GPUS];
    for (uint32_t i = 0; i < instance->gpu_count; i++) {
        handles[i] = (VkPhysicalDevice)&instance->gpus[i];
    }
    return sim_enumerate(handles, instance->gpu_count, sizeof(VkPhysicalDevice), count, out);
}

static PFN_vkVoidFunction instance_address(VkInstance handle, const char *name);
static PFN_vkVoidFunction physical_device_address(VkInstance handle, const char *name);
static PFN_vkVoidFunction device_address(VkDevice handle, const char *name);

static const struct sim_entry instance_entries[] = {
    SIM_ENTRY(CreateInstance, create_instance),
    SIM_ENTRY(DestroyInstance, destroy_instance),
    SIM_ENTRY(EnumeratePhysicalDevices, enumerate_gpus),
    SIM_ENTRY(GetInstanceProcAddr, instance_address),
    SIM_ENTRY(GetDeviceProcAddr, device_address),
    {"vk_layerGetPhysicalDeviceProcAddr", (PFN_vkVoidFunction)physical_device_address},
    {0},
};

static void not_simulated(void)
{
    sim_give_up("the program called a Vulkan function that the layer does not simulate");
}

static const struct sim_entry *const lists[] = {
    instance_entries,       sim_physical_entries, sim_device_entries,  sim_memory_entries,
    sim_descriptor_entries, sim_pipeline_entries, sim_command_entries, sim_draw_entries,
    sim_matrix_entries,     sim_image_entries,    sim_shader_entries,  sim_queue_entries,
};

bool sim_stands_in_for(const char *glob)
{
    for (size_t i = 0; i < SIM_COUNT(lists); i++) {
        for (const struct sim_entry *entry = lists[i]; entry->name; entry++) {
            if (sim_listed(glob, entry->name)) {
                return true;
            }
        }
    }
    return false;
}

static PFN_vkVoidFunction find_entry(const char *name)
{
    for (size_t i = 0; i < SIM_COUNT(lists); i++) {
        for (const struct sim_entry *entry = lists[i]; entry->name; entry++) {
            if (strcmp(entry->name, name) == 0) {
                return entry->function;
            }
        }
    }
    return NULL;
}

/* The layer keeps its own physical devices, commands and queue: lavapipe must not be given them. */
static PFN_vkVoidFunction guard(const char *name, PFN_vkVoidFunction next)
{
    bool ours = sim_listed("vkGetPhysicalDevice*,vkEnumeratePhysicalDevice*,vkCmd*,vkQueue*", name);
    return next && ours ? not_simulated : next;
}

static PFN_vkVoidFunction instance_address(VkInstance handle, const char *name)
{
    PFN_vkVoidFunction own = find_entry(name);
    if (own || !handle) {
        return own;
    }
    const struct sim_instance *instance = sim_registered(handle);
    return guard(name, instance->next_address(handle, name));
}

/* The loader asks here for functions that are newer than itself. */
static PFN_vkVoidFunction physical_device_address(VkInstance handle, const char *name)
{
    return sim_listed("vkGetPhysicalDevice*", name) ? instance_address(handle, name) : NULL;
}

static PFN_vkVoidFunction device_address(VkDevice handle, const char *name)
{
    PFN_vkVoidFunction own = find_entry(name);
    return own ? own : guard(name, sim_device_of(handle)->next_address(handle, name));
}

static void start(void)
{
    sim_spec_load();
    sim_check_specification();
    sim_log_open();
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface *pVersionStruct)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, start);
    pVersionStruct->loaderLayerInterfaceVersion = 2;
    pVersionStruct->pfnGetInstanceProcAddr = instance_address;
    pVersionStruct->pfnGetDeviceProcAddr = device_address;
    pVersionStruct->pfnGetPhysicalDeviceProcAddr = physical_device_address;
    return VK_SUCCESS;
}
