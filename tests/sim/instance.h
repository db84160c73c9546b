/* The layer's place in the loader's chain. */
#ifndef SIM_INSTANCE_H
#define SIM_INSTANCE_H

#include "gpu.h"

#define SIM_NEXT_MEMBER(name) PFN_vk##name name;

#define SIM_INSTANCE_FUNCTIONS(X)                                                                  \
    X(DestroyInstance)                                                                             \
    X(EnumerateDeviceExtensionProperties)                                                          \
    X(EnumeratePhysicalDevices)                                                                    \
    X(GetPhysicalDeviceFeatures)                                                                   \
    X(GetPhysicalDeviceFeatures2)                                                                  \
    X(GetPhysicalDeviceFormatProperties)                                                           \
    X(GetPhysicalDeviceFormatProperties2)                                                          \
    X(GetPhysicalDeviceImageFormatProperties)                                                      \
    X(GetPhysicalDeviceImageFormatProperties2)                                                     \
    X(GetPhysicalDeviceProperties)                                                                 \
    X(GetPhysicalDeviceProperties2)                                                                \
    X(GetPhysicalDeviceQueueFamilyProperties)

struct sim_instance {
    VkInstance handle;
    PFN_vkGetInstanceProcAddr next_address;
    PFN_vkGetInstanceProcAddr next_physical_address; /* for what the loader does not know */
    struct {
        SIM_INSTANCE_FUNCTIONS(SIM_NEXT_MEMBER)
    } next;
    struct sim_gpu gpus[SIM_MAX_GPUS];
    uint32_t gpu_count;
};

/* Each file lists the Vulkan functions that it stands in for, and ends the list with {0}. */
struct sim_entry {
    const char *name;
    PFN_vkVoidFunction function;
};

/* Checks the function's type against Vulkan's. */
#define SIM_ENTRY(name, function)                                                                  \
    {                                                                                              \
        "vk" #name, _Generic(function, PFN_vk##name : (PFN_vkVoidFunction)(function))              \
    }

extern const struct sim_entry sim_physical_entries[], sim_device_entries[], sim_memory_entries[],
    sim_descriptor_entries[], sim_pipeline_entries[], sim_command_entries[], sim_draw_entries[],
    sim_matrix_entries[], sim_image_entries[], sim_shader_entries[], sim_queue_entries[];

/* Whether the name of one of those functions matches. */
bool sim_stands_in_for(const char *glob);

/* Finds the layer's record of an instance or device from any dispatchable object of it. */
void sim_register(const void *dispatchable, void *record);
void sim_unregister(const void *dispatchable);
void *sim_registered(const void *dispatchable);

/* Answers a query that lists `available` items of `size` bytes. */
VkResult sim_enumerate(const void *items, uint32_t available, size_t size, uint32_t *count,
                       void *out);

#endif
