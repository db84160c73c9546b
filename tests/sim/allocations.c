#include "allocations.h"

#include "log.h"

#include <inttypes.h>
#include <string.h>

/* Fresh memory is not zeroed on a real device. */
enum {
    JUNK = 0xa5
};

struct allocation {
    struct sim_range range;
    uint32_t heap;
    VkMemoryPropertyFlags flags;
};

/* Where all types share one heap, the mapped ones stand for the host's memory, if there are others.
 */
static bool is_on_device(const struct sim_gpu *gpu, VkMemoryPropertyFlags flags)
{
    bool has_unmapped = false;
    for (uint32_t i = 0; i < gpu->memory.memoryTypeCount; i++) {
        has_unmapped |=
            !(gpu->memory.memoryTypes[i].propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT);
    }
    return (flags & VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT) &&
           (sim_has_host_heap(gpu) || !has_unmapped ||
            !(flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT));
}

static bool refuses(struct sim_gpu *gpu, uint32_t heap, uint64_t bytes)
{
    uint64_t total = atomic_load(&gpu->used[heap]) + bytes;
    if (heap != SIM_OWN_HEAP) {
        return total > gpu->memory.memoryHeaps[heap].size;
    }
    SIM_EACH (item, "refuse", gpu->index) {
        if (bytes > sim_number(item, "above", UINT64_MAX) ||
            total > sim_number(item, "total", UINT64_MAX)) {
            sim_log("fault", gpu->index, "\"kind\":\"refuse\",\"bytes\":%" PRIu64, bytes);
            return true;
        }
    }
    return total > gpu->free_bytes;
}

static bool is_for_image(const VkMemoryAllocateInfo *info)
{
    for (const VkBaseInStructure *next = info->pNext; next; next = next->pNext) {
        if (next->sType == VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO) {
            return ((const VkMemoryDedicatedAllocateInfo *)next)->image != VK_NULL_HANDLE;
        }
    }
    return false;
}

static VkResult back_with_memory(struct sim_device *device, struct sim_range *range, bool for_image,
                                 const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = range->bytes};
    VkImportMemoryHostPointerInfoEXT import = {
        .sType = VK_STRUCTURE_TYPE_IMPORT_MEMORY_HOST_POINTER_INFO_EXT,
        .handleType = VK_EXTERNAL_MEMORY_HANDLE_TYPE_HOST_ALLOCATION_BIT_EXT,
    };
    if (range->on_device && !for_image && range->bytes % SIM_VRAM_UNIT == 0) {
        range->address = sim_vram_take(&device->vram, range->bytes);
        if (range->address == SIM_NO_ADDRESS) {
            return VK_ERROR_OUT_OF_DEVICE_MEMORY;
        }
        import.pHostPointer = device->vram.base + range->address;
        info.pNext = &import;
    }
    sim_must(device->next.AllocateMemory(device->handle, &info, allocator, memory), "allocate");
    void *data = NULL;
    sim_must(device->next.MapMemory(device->handle, *memory, 0, VK_WHOLE_SIZE, 0, &data), "map");
    range->data = data;
    if (range->address == SIM_NO_ADDRESS) {
        memset(data, JUNK, range->bytes);
    }
    return VK_SUCCESS;
}

static VkResult allocate(VkDevice handle, const VkMemoryAllocateInfo *info,
                         const VkAllocationCallbacks *allocator, VkDeviceMemory *memory)
{
    struct sim_device *device = sim_device_of(handle);
    struct sim_gpu *gpu = device->gpu;
    SIM_TRY(sim_device_call(device, "vkAllocateMemory"));
    if (!(sim_usable_types(gpu) >> info->memoryTypeIndex & 1)) {
        sim_give_up("the program chose a memory type that buffers cannot have");
    }
    VkMemoryType type = gpu->memory.memoryTypes[info->memoryTypeIndex];
    struct sim_range range = {.bytes = info->allocationSize,
                              .address = SIM_NO_ADDRESS,
                              .on_device = is_on_device(gpu, type.propertyFlags),
                              .compressed = gpu->compressed_types >> info->memoryTypeIndex & 1};
    VkResult result = refuses(gpu, type.heapIndex, range.bytes)
                          ? VK_ERROR_OUT_OF_DEVICE_MEMORY
                          : back_with_memory(device, &range, is_for_image(info), allocator, memory);
    sim_log("allocate", gpu->index,
            "\"bytes\":%" PRIu64 ",\"type\":%u,\"flags\":%u,\"heap\":%u,\"offset\":%" PRId64
            ",\"refused\":%s",
            range.bytes, info->memoryTypeIndex, type.propertyFlags, type.heapIndex,
            (int64_t)range.address, result == VK_SUCCESS ? "false" : "true");
    SIM_TRY(result);
    atomic_fetch_add(&gpu->used[type.heapIndex], range.bytes);
    struct allocation *allocation =
        sim_objects_add(&device->objects, SIM_KEY(*memory), 0, sizeof *allocation, NULL);
    *allocation = (struct allocation){range, type.heapIndex, type.propertyFlags};
    return VK_SUCCESS;
}

static void free_memory(VkDevice handle, VkDeviceMemory memory,
                        const VkAllocationCallbacks *allocator)
{
    struct sim_device *device = sim_device_of(handle);
    sim_device_call(device, "vkFreeMemory");
    if (!memory) {
        return;
    }
    const struct allocation *allocation = sim_objects_find(&device->objects, SIM_KEY(memory));
    atomic_fetch_sub(&device->gpu->used[allocation->heap], allocation->range.bytes);
    if (allocation->range.address != SIM_NO_ADDRESS) {
        sim_vram_give_back(&device->vram, allocation->range.address, allocation->range.bytes);
    }
    sim_objects_remove(&device->objects, SIM_KEY(memory));
    device->next.FreeMemory(handle, memory, allocator);
}

static VkResult map(VkDevice handle, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize bytes,
                    VkMemoryMapFlags flags, void **data)
{
    (void)bytes;
    (void)flags;
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkMapMemory"));
    const struct allocation *allocation = sim_objects_find(&device->objects, SIM_KEY(memory));
    if (!(allocation->flags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT)) {
        return VK_ERROR_MEMORY_MAP_FAILED;
    }
    *data = allocation->range.data + offset;
    return VK_SUCCESS;
}

static VkResult create_buffer(VkDevice handle, const VkBufferCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkBuffer *buffer)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkCreateBuffer"));
    SIM_TRY(device->next.CreateBuffer(handle, info, allocator, buffer));
    struct sim_range *range =
        sim_objects_add(&device->objects, SIM_KEY(*buffer), 0, sizeof *range, NULL);
    range->bytes = info->size;
    return VK_SUCCESS;
}

SIM_DEFINE_DESTROY(Buffer)

uint32_t sim_usable_types(const struct sim_gpu *gpu)
{
    return SIM_OR(gpu->model->buffer_types, (1U << gpu->memory.memoryTypeCount) - 1);
}

static void get_requirements(VkDevice handle, VkBuffer buffer, VkMemoryRequirements *requirements)
{
    struct sim_device *device = sim_device_of(handle);
    device->next.GetBufferMemoryRequirements(handle, buffer, requirements);
    requirements->memoryTypeBits = sim_usable_types(device->gpu);
}

static struct sim_range part_of(struct sim_range whole, uint64_t offset, uint64_t bytes)
{
    if (!whole.data || offset > whole.bytes ||
        (bytes != VK_WHOLE_SIZE && bytes > whole.bytes - offset)) {
        sim_give_up("the program went beyond the memory of a buffer");
    }
    whole.data += offset;
    whole.address += whole.address == SIM_NO_ADDRESS ? 0 : offset;
    whole.bytes = bytes == VK_WHOLE_SIZE ? whole.bytes - offset : bytes;
    return whole;
}

struct sim_range sim_memory_range(struct sim_device *device, VkDeviceMemory memory, uint64_t offset,
                                  uint64_t bytes)
{
    const struct allocation *allocation = sim_objects_find(&device->objects, SIM_KEY(memory));
    return part_of(allocation->range, offset, bytes);
}

static VkResult bind(VkDevice handle, VkBuffer buffer, VkDeviceMemory memory, VkDeviceSize offset)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkBindBufferMemory"));
    struct sim_range *range = sim_objects_find(&device->objects, SIM_KEY(buffer));
    *range = sim_memory_range(device, memory, offset, range->bytes);
    return device->next.BindBufferMemory(handle, buffer, memory, offset);
}

struct sim_range sim_buffer_range(struct sim_device *device, VkBuffer buffer, uint64_t offset,
                                  uint64_t bytes)
{
    const struct sim_range *whole = sim_objects_find(&device->objects, SIM_KEY(buffer));
    return part_of(*whole, offset, bytes);
}

const struct sim_entry sim_memory_entries[] = {
    SIM_ENTRY(AllocateMemory, allocate),
    SIM_ENTRY(FreeMemory, free_memory),
    SIM_ENTRY(MapMemory, map),
    SIM_ENTRY(CreateBuffer, create_buffer),
    SIM_ENTRY(DestroyBuffer, destroy_Buffer),
    SIM_ENTRY(GetBufferMemoryRequirements, get_requirements),
    SIM_ENTRY(BindBufferMemory, bind),
    {0},
};
