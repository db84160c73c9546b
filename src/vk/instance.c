#include "os/advice.h"
#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

static bool load_loader(void)
{
    gv_process_lock_acquire();
    bool loaded = vkCreateInstance != NULL || volkInitialize() == VK_SUCCESS;
    gv_process_lock_release();
    return loaded;
}

void gv_load_device_table(const struct gv_instance *instance, VkDevice device,
                          struct VolkDeviceTable *table)
{
    /* volk fills the table through this global. */
    gv_process_lock_acquire();
    vkGetDeviceProcAddr = instance->vk.vkGetDeviceProcAddr;
    volkLoadDeviceTable(table, device);
    gv_process_lock_release();
}

static bool refuse(struct gv_outcome *failure, gpuvet_cause cause, const char *problem,
                   const char *detail)
{
    char reason[sizeof failure->reason];
    GV_FORMAT(reason, "%s%s", problem, detail);
    gv_outcome_worsen(failure, cause, reason);
    return false;
}

static bool refuse_result(struct gv_outcome *failure, const char *call, VkResult result)
{
    char problem[GV_REASON_SIZE];
    GV_FORMAT(problem, "%s failed: %s", call, gv_result_text(result).text);
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        return refuse(failure, GPUVET_CAUSE_OUT_OF_MEMORY, problem, "");
    }
    GV_APPEND(problem, ". The Vulkan loader is installed, but found no working driver. ");
    return refuse(failure, GPUVET_CAUSE_NO_DRIVER, problem, gv_install_advice(GV_MISSING_DRIVER));
}

static bool loader_offers(const char *extension)
{
    uint32_t count = 0;
    if (vkEnumerateInstanceExtensionProperties(NULL, &count, NULL) < 0) {
        return false;
    }
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    bool found = false;
    if (offered && vkEnumerateInstanceExtensionProperties(NULL, &count, offered) >= 0) {
        for (uint32_t i = 0; i < count; i++) {
            found = found || strcmp(offered[i].extensionName, extension) == 0;
        }
    }
    free(offered);
    return found;
}

static bool start_vulkan(struct gv_instance *instance, struct gv_outcome *failure)
{
    if (!load_loader()) {
        return refuse(failure, GPUVET_CAUSE_NO_DRIVER, "the Vulkan loader is not installed. ",
                      gv_install_advice(GV_MISSING_LOADER));
    }
    if (!vkEnumerateInstanceVersion) {
        return refuse(failure, GPUVET_CAUSE_NO_DRIVER,
                      "the Vulkan loader knows only Vulkan 1.0, and gpuvet needs 1.1. ",
                      gv_install_advice(GV_MISSING_LOADER));
    }
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "gpuvet",
        .apiVersion = GV_API_VERSION,
    };
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
    };
    /* Drivers such as MoltenVK are listed only to those who ask. */
    const char *portability = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    if (loader_offers(portability)) {
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        info.enabledExtensionCount = 1;
        info.ppEnabledExtensionNames = &portability;
    }
    VkInstance handle = VK_NULL_HANDLE;
    VkResult result = vkCreateInstance(&info, NULL, &handle);
    if (result != VK_SUCCESS) {
        return refuse_result(failure, "vkCreateInstance", result);
    }
    instance->handle = handle;
#define LOAD_FUNCTION(name) instance->vk.name = (PFN_##name)vkGetInstanceProcAddr(handle, #name);
    GV_INSTANCE_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
    return true;
}

static bool find_adapters(struct gv_instance *instance, struct gv_outcome *failure)
{
    const char *call = "vkEnumeratePhysicalDevices";
    uint32_t count = 0;
    VkResult result = instance->vk.vkEnumeratePhysicalDevices(instance->handle, &count, NULL);
    if (result < 0) {
        return refuse_result(failure, call, result);
    }
    VkPhysicalDevice *handles = calloc(count + 1, sizeof(VkPhysicalDevice));
    instance->physical = calloc(count + 1, sizeof *instance->physical);
    instance->adapters = calloc(count + 1, sizeof *instance->adapters);
    result = handles && instance->physical && instance->adapters
                 ? instance->vk.vkEnumeratePhysicalDevices(instance->handle, &count, handles)
                 : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; result >= 0 && i < count; i++) {
        call = "vkEnumerateDeviceExtensionProperties";
        instance->adapters[i].handle = i;
        result = gv_describe_adapter(&instance->vk, handles[i], &instance->physical[i],
                                     &instance->adapters[i]);
    }
    free(handles);
    if (result < 0) {
        return refuse_result(failure, call, result);
    }
    instance->count = count;
    gv_order_adapters(instance->adapters, count);
    return true;
}

static void destroy(struct gv_instance *instance)
{
    if (instance->handle) {
        instance->vk.vkDestroyInstance(instance->handle, NULL);
    }
    gv_lock_destroy(instance->lock);
    free(instance->physical);
    free(instance->adapters);
    free(instance);
}

struct gv_instance *gv_instance_create(struct gv_outcome *failure)
{
    struct gv_instance *instance = calloc(1, sizeof *instance);
    struct gv_lock *lock = gv_lock_create();
    if (!instance || !lock) {
        free(instance);
        gv_lock_destroy(lock);
        refuse(failure, GPUVET_CAUSE_OUT_OF_MEMORY, "the host is out of memory", "");
        return NULL;
    }
    instance->lock = lock;
    atomic_init(&instance->references, 1);
    if (!start_vulkan(instance, failure) || !find_adapters(instance, failure)) {
        destroy(instance);
        return NULL;
    }
    return instance;
}

struct gv_instance *gv_instance_retain(struct gv_instance *instance)
{
    atomic_fetch_add(&instance->references, 1);
    return instance;
}

void gv_instance_release(struct gv_instance *instance)
{
    if (instance && atomic_fetch_sub(&instance->references, 1) == 1) {
        destroy(instance);
    }
}

const struct gv_adapter *gv_instance_adapters(const struct gv_instance *instance, size_t *count)
{
    *count = instance->count;
    return instance->adapters;
}

bool gv_instance_take_turn(struct gv_instance *instance, struct gv_watch *watch, double timeout)
{
    gv_lock_acquire(instance->lock);
    uint64_t awaited = instance->turns;
    double since = gv_active_clock_read(&watch->clock);
    while (instance->turn_is_taken && gv_active_clock_read(&watch->clock) - since < timeout) {
        atomic_fetch_add(&watch->beats, 1);
        gv_lock_wait(instance->lock, 0.05);
        if (instance->turns != awaited) {
            awaited = instance->turns;
            since = gv_active_clock_read(&watch->clock);
        }
    }
    bool is_free = !instance->turn_is_taken;
    if (is_free) {
        instance->turn_is_taken = true;
        instance->turns++;
    }
    gv_lock_release(instance->lock);
    return is_free;
}

void gv_instance_end_turn(struct gv_instance *instance)
{
    gv_lock_acquire(instance->lock);
    instance->turn_is_taken = false;
    gv_lock_wake_all(instance->lock);
    gv_lock_release(instance->lock);
}
