/* Puts what went wrong into words, and remembers it. */
#include "vk/private.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

struct gv_result_text gv_result_text(VkResult result)
{
#define MEANING(result, words)                                                                     \
    {                                                                                              \
        result, words " (" #result ")"                                                             \
    }
    static const struct {
        VkResult result;
        const char *words;
    } meanings[] = {
        MEANING(VK_ERROR_OUT_OF_HOST_MEMORY, "the host is out of memory"),
        MEANING(VK_ERROR_OUT_OF_DEVICE_MEMORY, "the device is out of memory"),
        MEANING(VK_ERROR_OUT_OF_POOL_MEMORY, "a descriptor pool is out of memory"),
        MEANING(VK_ERROR_INITIALIZATION_FAILED, "the driver could not start"),
        MEANING(VK_ERROR_DEVICE_LOST, "the device was lost"),
        MEANING(VK_ERROR_MEMORY_MAP_FAILED, "memory could not be mapped"),
        MEANING(VK_ERROR_LAYER_NOT_PRESENT, "a requested layer is missing"),
        MEANING(VK_ERROR_EXTENSION_NOT_PRESENT, "an extension is missing"),
        MEANING(VK_ERROR_FEATURE_NOT_PRESENT, "a feature is missing"),
        MEANING(VK_ERROR_INCOMPATIBLE_DRIVER, "there is no compatible driver"),
        MEANING(VK_ERROR_TOO_MANY_OBJECTS, "there are too many objects"),
        MEANING(VK_ERROR_UNKNOWN, "the driver gave no reason"),
    };
#undef MEANING
    struct gv_result_text text;
    GV_FORMAT(text.text, "the driver returned VkResult %d", (int)result);
    for (size_t i = 0; i < GV_COUNT_OF(meanings); i++) {
        if (meanings[i].result == result) {
            GV_FORMAT(text.text, "%s", meanings[i].words);
        }
    }
    return text;
}

enum gv_status gv_gpu_fail(struct gv_gpu *gpu, enum gv_status status, const char *format, ...)
{
    gv_lock_acquire(gpu->lock);
    /* Once the device is gone, later failures only follow from the first. */
    if (status > gpu->health) {
        gpu->health = status >= GV_LOST ? status : gpu->health;
        va_list arguments;
        va_start(arguments, format);
        gv_vformat(gpu->messages[status], sizeof gpu->messages[status], format, arguments);
        va_end(arguments);
    }
    gv_lock_release(gpu->lock);
    return status;
}

void gv_gpu_give_up(struct gv_gpu *gpu)
{
    gv_lock_acquire(gpu->lock);
    gpu->health = GV_MAX(gpu->health, GV_OUT_OF_MEMORY);
    gv_lock_release(gpu->lock);
    gv_request_stop(gpu->watch, GV_STOP_NOW);
}

static const char *access_name(VkDeviceFaultAddressTypeEXT type)
{
    switch (type) {
    case VK_DEVICE_FAULT_ADDRESS_TYPE_READ_INVALID_EXT:
        return "invalid read";
    case VK_DEVICE_FAULT_ADDRESS_TYPE_WRITE_INVALID_EXT:
        return "invalid write";
    case VK_DEVICE_FAULT_ADDRESS_TYPE_EXECUTE_INVALID_EXT:
        return "invalid execution";
    case VK_DEVICE_FAULT_ADDRESS_TYPE_NONE_EXT:
        return "fault";
    default:
        return "instruction pointer";
    }
}

static void query_fault(struct gv_gpu *gpu)
{
    VkDeviceFaultAddressInfoEXT addresses[4] = {0};
    VkDeviceFaultVendorInfoEXT codes[4] = {0};
    VkDeviceFaultCountsEXT counts = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_FAULT_COUNTS_EXT,
        .addressInfoCount = GV_COUNT_OF(addresses),
        .vendorInfoCount = GV_COUNT_OF(codes),
    };
    VkDeviceFaultInfoEXT info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_FAULT_INFO_EXT,
        .pAddressInfos = addresses,
        .pVendorInfos = codes,
    };
    if (!gpu->capabilities.has[GV_FEATURE_DEVICE_FAULT] || !gpu->vk.vkGetDeviceFaultInfoEXT ||
        gpu->vk.vkGetDeviceFaultInfoEXT(gpu->device, &counts, &info) < 0) {
        return;
    }
    char text[sizeof gpu->fault];
    GV_FORMAT(text, "%.255s", info.description);
    for (size_t i = 0; i < GV_MIN(counts.addressInfoCount, GV_COUNT_OF(addresses)); i++) {
        GV_APPEND(text, "%s%s at virtual address 0x%" PRIx64, text[0] ? "; " : "",
                  access_name(addresses[i].addressType), addresses[i].reportedAddress);
    }
    for (size_t i = 0; i < GV_MIN(counts.vendorInfoCount, GV_COUNT_OF(codes)); i++) {
        GV_APPEND(text, "%s%.255s (vendor code 0x%" PRIx64 ", data 0x%" PRIx64 ")",
                  text[0] ? "; " : "", codes[i].description, codes[i].vendorFaultCode,
                  codes[i].vendorFaultData);
    }
    gv_lock_acquire(gpu->lock);
    GV_FORMAT(gpu->fault, "%s", text);
    gv_lock_release(gpu->lock);
}

enum gv_status gv_check(struct gv_gpu *gpu, VkResult result, const char *call)
{
    gv_gpu_heartbeat(gpu);
    if (result >= 0) {
        return GV_OK;
    }
    enum gv_status status = GV_CALL_FAILED;
    if (result == VK_ERROR_OUT_OF_HOST_MEMORY || result == VK_ERROR_OUT_OF_DEVICE_MEMORY ||
        result == VK_ERROR_OUT_OF_POOL_MEMORY || result == VK_ERROR_TOO_MANY_OBJECTS ||
        result == VK_ERROR_MEMORY_MAP_FAILED) {
        status = GV_OUT_OF_MEMORY;
    } else if (result == VK_ERROR_DEVICE_LOST) {
        status = GV_LOST;
        if (gv_gpu_health(gpu) == GV_OK) {
            query_fault(gpu);
        }
    }
    return gv_gpu_fail(gpu, status, "%s failed: %s", call, gv_result_text(result).text);
}

enum gv_status gv_check_created(struct gv_gpu *gpu, VkResult result, const char *call, void *handle)
{
    if (result < 0) {
        /* Every non-dispatchable handle has 64 bits. */
        memset(handle, 0, sizeof(uint64_t));
    }
    return gv_check(gpu, result, call);
}

enum gv_status gv_gpu_health(struct gv_gpu *gpu)
{
    gv_lock_acquire(gpu->lock);
    enum gv_status health = gpu->health;
    gv_lock_release(gpu->lock);
    return health;
}

struct gv_failure gv_gpu_failure(struct gv_gpu *gpu, enum gv_status status)
{
    gv_lock_acquire(gpu->lock);
    struct gv_failure failure = {.status = GV_MAX(status, gpu->health)};
    GV_FORMAT(failure.message, "%s", gpu->messages[failure.status]);
    gv_lock_release(gpu->lock);
    return failure;
}

void gv_gpu_describe_fault(struct gv_gpu *gpu, char *text, size_t size)
{
    gv_lock_acquire(gpu->lock);
    gv_format(text, size, "%s", gpu->fault);
    gv_lock_release(gpu->lock);
}
