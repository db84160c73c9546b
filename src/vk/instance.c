#include "os/host_memory.h"
#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

struct logged_instance {
    struct gv_instance instance;
    struct gv_driver_log log; /* the loader writes to it until the instance is destroyed */
};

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

static VKAPI_ATTR VkBool32 VKAPI_CALL log_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                  VkDebugUtilsMessageTypeFlagsEXT types,
                                                  const VkDebugUtilsMessengerCallbackDataEXT *data,
                                                  void *log)
{
    (void)types;
    if (data->pMessage) {
        gv_driver_log_add(log, data->pMessage,
                          severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT);
    }
    return VK_FALSE;
}

static VkDebugUtilsMessengerCreateInfoEXT messenger_for(struct gv_driver_log *log)
{
    return (VkDebugUtilsMessengerCreateInfoEXT){
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_VERBOSE_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_INFO_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                           VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_GENERAL_BIT_EXT |
                       VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = log_message,
        .pUserData = log,
    };
}

struct offers {
    bool portability;
    bool messages;
};

/* Asks once, since each question loads every driver. */
static struct offers loader_offers(void)
{
    struct offers offers = {0};
    uint32_t count = 0;
    if (vkEnumerateInstanceExtensionProperties(NULL, &count, NULL) < 0) {
        return offers;
    }
    VkExtensionProperties *offered = calloc(count + 1, sizeof *offered);
    if (offered && vkEnumerateInstanceExtensionProperties(NULL, &count, offered) >= 0) {
        for (uint32_t i = 0; i < count; i++) {
            const char *name = offered[i].extensionName;
            offers.portability |= strcmp(name, VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME) == 0;
            offers.messages |= strcmp(name, VK_EXT_DEBUG_UTILS_EXTENSION_NAME) == 0;
        }
    }
    free(offered);
    return offers;
}

static VkResult create_instance(struct gv_instance *instance, struct gv_driver_log *log,
                                bool *has_messages)
{
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
        .pApplicationName = "gpuvet",
        .apiVersion = GV_API_VERSION,
    };
    const char *extensions[2];
    VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &application,
        .ppEnabledExtensionNames = extensions,
    };
    VkDebugUtilsMessengerCreateInfoEXT messenger = messenger_for(log);
    struct offers offers = loader_offers();
    /* Drivers such as MoltenVK are listed only to those who ask. */
    if (offers.portability) {
        info.flags = VK_INSTANCE_CREATE_ENUMERATE_PORTABILITY_BIT_KHR;
        extensions[info.enabledExtensionCount++] = VK_KHR_PORTABILITY_ENUMERATION_EXTENSION_NAME;
    }
    if (offers.messages) {
        info.pNext = &messenger;
        extensions[info.enabledExtensionCount++] = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    }
    *has_messages = offers.messages;
    VkInstance handle = VK_NULL_HANDLE;
    VkResult result = vkCreateInstance(&info, NULL, &handle);
    if (result == VK_SUCCESS) {
        instance->handle = handle;
#define LOAD_FUNCTION(name) instance->vk.name = (PFN_##name)vkGetInstanceProcAddr(handle, #name);
        GV_INSTANCE_FUNCTIONS(LOAD_FUNCTION)
#undef LOAD_FUNCTION
    }
    return result;
}

/* Drivers look for their GPUs in the first such call. The messenger lasts no longer, since it
 * keeps the validation layer from printing. */
static VkResult count_devices(struct gv_instance *instance, struct gv_driver_log *log,
                              bool has_messages, uint32_t *count)
{
    VkInstance handle = instance->handle;
#define FUNCTION(name) ((PFN_##name)vkGetInstanceProcAddr(handle, #name))
    VkDebugUtilsMessengerCreateInfoEXT info = messenger_for(log);
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    bool listens = has_messages && FUNCTION(vkCreateDebugUtilsMessengerEXT)(
                                       handle, &info, NULL, &messenger) == VK_SUCCESS;
    VkResult result = instance->vk.vkEnumeratePhysicalDevices(handle, count, NULL);
    if (listens) {
        FUNCTION(vkDestroyDebugUtilsMessengerEXT)(handle, messenger, NULL);
    }
#undef FUNCTION
    return result;
}

/* `call` is the function that the result is of. */
static VkResult find_adapters(struct gv_instance *instance, struct gv_driver_log *log,
                              const char **call)
{
    *call = "vkCreateInstance";
    bool has_messages = false;
    VkResult result = create_instance(instance, log, &has_messages);
    if (result != VK_SUCCESS) {
        return result;
    }
    *call = "vkEnumeratePhysicalDevices";
    uint32_t count = 0;
    result = count_devices(instance, log, has_messages, &count);
    if (result < 0) {
        return log->found_no_device ? VK_SUCCESS : result;
    }
    VkPhysicalDevice *handles = calloc(count + 1, sizeof(VkPhysicalDevice));
    instance->physical = calloc(count + 1, sizeof *instance->physical);
    instance->adapters = calloc(count + 1, sizeof *instance->adapters);
    result = handles && instance->physical && instance->adapters
                 ? instance->vk.vkEnumeratePhysicalDevices(instance->handle, &count, handles)
                 : VK_ERROR_OUT_OF_HOST_MEMORY;
    for (uint32_t i = 0; result >= 0 && i < count; i++) {
        *call = "vkEnumerateDeviceExtensionProperties";
        instance->adapters[i].handle = i;
        result = gv_describe_adapter(&instance->vk, handles[i], &instance->physical[i],
                                     &instance->adapters[i]);
    }
    free(handles);
    if (result >= 0) {
        instance->count = count;
        gv_order_adapters(instance->adapters, count);
    }
    return result;
}

/* False if the host is short of memory. */
static bool start_vulkan(struct gv_instance *instance, struct gv_driver_log *log)
{
    bool has_loader = load_loader();
    if (!has_loader || !vkEnumerateInstanceVersion) {
        log->start = GV_START_NO_LOADER;
        GV_FORMAT(log->failure, "the Vulkan loader %s",
                  has_loader ? "knows only Vulkan 1.0, and gpuvet needs 1.1" : "is not installed");
        return true;
    }
    const char *call = NULL;
    VkResult result = find_adapters(instance, log, &call);
    if (result >= 0) {
        return true;
    }
    GV_FORMAT(log->failure, "%s failed: %s", call, gv_result_text(result).text);
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        /* The loader gives up on all drivers if one gives this answer, as left-over ones do. */
        log->start = GV_START_DRIVER_BROKEN;
        return gv_host_free_bytes() >= GV_AMPLE_HOST_BYTES;
    }
    bool no_driver = !instance->handle && result == VK_ERROR_INCOMPATIBLE_DRIVER;
    log->start = no_driver ? GV_START_NO_DRIVER : GV_START_FAILED;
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
    struct logged_instance *made = calloc(1, sizeof *made);
    struct gv_lock *lock = gv_lock_create();
    if (!made || !lock) {
        free(made);
        gv_lock_destroy(lock);
        gv_outcome_worsen(failure, GPUVET_CAUSE_OUT_OF_MEMORY, "the host is out of memory");
        return NULL;
    }
    struct gv_instance *instance = &made->instance;
    instance->lock = lock;
    atomic_init(&instance->references, 1);
    if (!start_vulkan(instance, &made->log)) {
        gv_outcome_worsen(failure, GPUVET_CAUSE_OUT_OF_MEMORY, made->log.failure);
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

const struct gv_driver_log *gv_instance_log(const struct gv_instance *instance)
{
    return &((const struct logged_instance *)instance)->log;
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
