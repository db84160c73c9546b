#include "vk/heap.h"

#include "vk/private.h"

static bool has_heap_outside_device(const VkPhysicalDeviceMemoryProperties *memory)
{
    for (uint32_t i = 0; i < memory->memoryHeapCount; i++) {
        if (!(memory->memoryHeaps[i].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT)) {
            return true;
        }
    }
    return false;
}

bool gv_gpu_has_link(const struct gv_gpu *gpu)
{
    const VkMemoryType *host =
        &gpu->physical->memory.memoryTypes[gpu->memory_types[GV_MEMORY_HOST]];
    return gpu->capabilities.type == GPUVET_DEVICE_DISCRETE &&
           !(host->propertyFlags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
}

/* `share` is the part of what is free that the budget allows, for a heap that is the whole card. */
static uint64_t free_bytes_of(struct gv_gpu *gpu, enum gv_memory memory, double share,
                              uint64_t card_bytes)
{
    const struct gv_physical_device *physical = gpu->physical;
    uint64_t bytes = gv_heap_bytes_of(physical, gpu->memory_types[memory]);
    if (bytes == 0 || !gpu->capabilities.has[GV_FEATURE_MEMORY_BUDGET]) {
        return bytes;
    }
    VkPhysicalDeviceMemoryBudgetPropertiesEXT budget = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_BUDGET_PROPERTIES_EXT};
    VkPhysicalDeviceMemoryProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MEMORY_PROPERTIES_2,
        .pNext = &budget,
    };
    gpu->instance->vk.vkGetPhysicalDeviceMemoryProperties2(physical->handle, &properties);
    /* The budget includes what this process already holds. */
    uint32_t index = physical->memory.memoryTypes[gpu->memory_types[memory]].heapIndex;
    uint64_t allowed = GV_MIN(budget.heapBudget[index], bytes);
    uint64_t used = GV_MIN(budget.heapUsage[index], allowed);
    if (share == 0) {
        return allowed - used;
    }
    double left = (double)(allowed - used) / share * (double)card_bytes / (double)bytes;
    return GV_MIN((uint64_t)left, bytes - used);
}

struct gv_heap gv_gpu_heap(struct gv_gpu *gpu)
{
    const struct gv_physical_device *physical = gpu->physical;
    gpuvet_device_type type = gpu->capabilities.type;
    uint64_t window = gv_heap_bytes_of(physical, gpu->memory_types[GV_MEMORY_WINDOW]);
    struct gv_heap heap = {
        .bytes = gv_heap_bytes_of(physical, gpu->memory_types[GV_MEMORY_DEVICE]) + window,
        .has_budget = gpu->capabilities.has[GV_FEATURE_MEMORY_BUDGET],
        .shares_host_memory =
            type == GPUVET_DEVICE_INTEGRATED || type == GPUVET_DEVICE_SOFTWARE ||
            (type != GPUVET_DEVICE_DISCRETE && !has_heap_outside_device(&physical->memory)),
    };
    /* What a driver holds back of the host's memory is best left there. */
    double share = heap.shares_host_memory ? 0 : physical->quirks.budget_share;
    uint64_t window_free = free_bytes_of(gpu, GV_MEMORY_WINDOW, share, heap.bytes);
    heap.window_bytes = window_free - GV_MIN(window_free, window / 4);
    uint64_t main_free = free_bytes_of(gpu, GV_MEMORY_DEVICE, share, heap.bytes);
    heap.free_bytes = main_free + heap.window_bytes;
    /* Intel's kernel drivers call a card empty unless the user has CAP_PERFMON. Budgets are
     * rounded down to a MiB. */
    heap.may_hide_others = share > 0 && main_free + window + 2 * GV_MIB >= heap.bytes;
    return heap;
}

bool gv_gpu_is_large_card(const struct gv_gpu *gpu)
{
    return gv_gpu_has_link(gpu) &&
           gv_heap_bytes_of(gpu->physical, gpu->memory_types[GV_MEMORY_DEVICE]) >= 32 * GV_GIB;
}
