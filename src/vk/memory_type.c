/* Chooses memory types. Vulkan guarantees a device-local one and a host-coherent one. */
#include "vk/private.h"

#include <string.h>

/* Facts from the sources of Mesa 25.0, and from the heaps that AMD's drivers report. */
static const struct gv_memory_quirks quirks[] = {
    /* RDNA4 compresses. */
    {"radv", .compresses_unmappable = true, .splits_off_window = true},
    {"AMD open-source driver", .splits_off_window = true},
    {"AMD proprietary driver", .splits_off_window = true},
    /* Xe2 compresses. */
    {"Intel open-source Mesa driver", .compresses_first_of_equals = true, .splits_off_window = true,
     .budget_share = 0.9},
};

struct gv_memory_quirks gv_memory_quirks_of(const char *driver)
{
    for (size_t i = 0; i < GV_COUNT_OF(quirks); i++) {
        if (strcmp(quirks[i].driver, driver) == 0) {
            return quirks[i];
        }
    }
    return (struct gv_memory_quirks){0};
}

/* Other flags, such as a vendor's, mark memory for special uses. */
static const VkMemoryPropertyFlags ordinary_flags =
    VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
    VK_MEMORY_PROPERTY_HOST_COHERENT_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT;

uint64_t gv_heap_bytes_of(const struct gv_physical_device *physical, uint32_t type)
{
    const VkPhysicalDeviceMemoryProperties *memory = &physical->memory;
    return type == GV_NO_MEMORY_TYPE
               ? 0
               : memory->memoryHeaps[memory->memoryTypes[type].heapIndex].size;
}

typedef uint64_t rate_function(const struct gv_physical_device *physical, uint32_t type);

static uint32_t best_type(const struct gv_physical_device *physical, uint32_t allowed,
                          VkMemoryPropertyFlags needed, rate_function *rate)
{
    uint32_t best = GV_NO_MEMORY_TYPE;
    for (uint32_t i = 0; i < physical->memory.memoryTypeCount; i++) {
        VkMemoryPropertyFlags flags = physical->memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed || (flags & ~ordinary_flags)) {
            continue;
        }
        if (best == GV_NO_MEMORY_TYPE || rate(physical, i) > rate(physical, best) ||
            (physical->quirks.compresses_first_of_equals &&
             rate(physical, i) == rate(physical, best) &&
             flags == physical->memory.memoryTypes[best].propertyFlags)) {
            best = i;
        }
    }
    return best;
}

/* The largest heap, rather than a small window for the host; then unmappable memory, unless that
 * is compressed. */
static uint64_t rate_for_device(const struct gv_physical_device *physical, uint32_t type)
{
    bool is_mappable =
        physical->memory.memoryTypes[type].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT;
    return (gv_heap_bytes_of(physical, type) & ~UINT64_C(1)) +
           (is_mappable == physical->quirks.compresses_unmappable);
}

/* Out of reach of the device's faults; then quick for the host to read. */
static uint64_t rate_for_host(const struct gv_physical_device *physical, uint32_t type)
{
    VkMemoryPropertyFlags flags = physical->memory.memoryTypes[type].propertyFlags;
    return ((flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) ? 0U : 2U) +
           ((flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT) ? 1U : 0U);
}

uint32_t gv_memory_type(const struct gv_physical_device *physical, enum gv_memory memory,
                        uint32_t allowed)
{
    if (memory == GV_MEMORY_HOST) {
        return best_type(physical, allowed,
                         VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                         rate_for_host);
    }
    uint32_t own =
        best_type(physical, allowed, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, rate_for_device);
    if (memory == GV_MEMORY_DEVICE || own == GV_NO_MEMORY_TYPE) {
        return own;
    }
    if (!physical->quirks.splits_off_window ||
        physical->properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU) {
        return GV_NO_MEMORY_TYPE;
    }
    const VkMemoryType *types = physical->memory.memoryTypes;
    for (uint32_t i = 0; i < physical->memory.memoryTypeCount; i++) {
        allowed &= ~((uint32_t)(types[i].heapIndex == types[own].heapIndex) << i);
    }
    return best_type(physical, allowed, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, rate_for_device);
}
