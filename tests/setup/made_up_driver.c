/* A Vulkan driver with no GPU. MADE_UP_DRIVER makes it fail as real ones do. */
#define VK_NO_PROTOTYPES
#include <vulkan/vk_icd.h>

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static bool fails_by(const char *way)
{
    const char *chosen = getenv("MADE_UP_DRIVER");
    return chosen && strcmp(chosen, way) == 0;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *instance)
{
    (void)info;
    (void)allocator;
    if (fails_by("out-of-memory")) {
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    }
    static VK_LOADER_DATA object;
    set_loader_magic_value(&object);
    *instance = (VkInstance)&object;
    return VK_SUCCESS;
}

static VkResult list_extensions(const char *layer, uint32_t *count, VkExtensionProperties *list)
{
    (void)layer;
    (void)list;
    *count = 0;
    return VK_SUCCESS;
}

static VkResult list_devices(VkInstance instance, uint32_t *count, VkPhysicalDevice *list)
{
    (void)instance;
    (void)list;
    *count = 0;
    return fails_by("enumeration") ? VK_ERROR_OUT_OF_HOST_MEMORY : VK_SUCCESS;
}

static void do_nothing(void)
{
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name);

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name)
{
    /* As NVIDIA's does without libEGL, or without a working GPU. */
    if (fails_by("refusal")) {
        return NULL;
    }
    if (strcmp(name, "vkCreateInstance") == 0) {
        return (PFN_vkVoidFunction)create_instance;
    }
    if (strcmp(name, "vkEnumerateInstanceExtensionProperties") == 0) {
        return (PFN_vkVoidFunction)list_extensions;
    }
    if (strcmp(name, "vkEnumeratePhysicalDevices") == 0) {
        return (PFN_vkVoidFunction)list_devices;
    }
    /* The loader insists on Vulkan 1.0's functions, and can do without the later ones. */
    bool is_later = strstr(name, "Group") || strstr(name, "Debug") || strstr(name, "vk_icd");
    return instance && !is_later ? do_nothing : NULL;
}
