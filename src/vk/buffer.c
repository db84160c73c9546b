#include "vk/buffer.h"

#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

#define LACKS_MEMORY_TYPE "the driver lacks a memory type that Vulkan requires"

static enum gv_status create_handle(struct gv_gpu *gpu, uint64_t bytes, VkBufferUsageFlags usage,
                                    VkBuffer *handle, VkMemoryRequirements *requirements)
{
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = bytes,
        .usage = usage | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                 VK_BUFFER_USAGE_TRANSFER_DST_BIT,
    };
    GV_TRY(GV_VK_CREATE(gpu, vkCreateBuffer, &info, handle));
    gpu->vk.vkGetBufferMemoryRequirements(gpu->device, *handle, requirements);
    return GV_OK;
}

enum gv_status gv_choose_memory_types(struct gv_gpu *gpu)
{
    /* Buffers with the same usage accept the same memory types, so one can speak for all. */
    VkBuffer probe = VK_NULL_HANDLE;
    VkMemoryRequirements requirements;
    GV_TRY(create_handle(gpu, GV_RANGE_ALIGNMENT, 0, &probe, &requirements));
    gpu->vk.vkDestroyBuffer(gpu->device, probe, NULL);

    for (int memory = 0; memory < GV_MEMORY_COUNT; memory++) {
        gpu->memory_types[memory] =
            gv_memory_type(gpu->physical, (enum gv_memory)memory, requirements.memoryTypeBits);
    }
    if (gpu->memory_types[GV_MEMORY_DEVICE] == GV_NO_MEMORY_TYPE ||
        gpu->memory_types[GV_MEMORY_HOST] == GV_NO_MEMORY_TYPE) {
        return gv_gpu_fail(gpu, GV_CALL_FAILED, LACKS_MEMORY_TYPE);
    }
    return GV_OK;
}

enum gv_status gv_allocate_memory(struct gv_gpu *gpu, enum gv_memory memory,
                                  const VkMemoryRequirements *requirements, const void *next,
                                  VkDeviceMemory *allocation)
{
    VkMemoryAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = next,
        .allocationSize = requirements->size,
        .memoryTypeIndex = gv_memory_type(gpu->physical, memory, requirements->memoryTypeBits),
    };
    if (info.memoryTypeIndex == GV_NO_MEMORY_TYPE) {
        return gv_gpu_fail(gpu, GV_CALL_FAILED, LACKS_MEMORY_TYPE);
    }
    return GV_VK_CREATE(gpu, vkAllocateMemory, &info, allocation);
}

static enum gv_status allocate(struct gv_buffer *buffer, enum gv_memory memory,
                               VkBufferUsageFlags usage)
{
    struct gv_gpu *gpu = buffer->gpu;
    VkMemoryRequirements requirements;
    GV_TRY(create_handle(gpu, buffer->bytes, usage, &buffer->handle, &requirements));

    bool on_device = memory != GV_MEMORY_HOST;
    /* A hint not to page it out to the host, where testing it would prove nothing. */
    VkMemoryPriorityAllocateInfoEXT priority = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_PRIORITY_ALLOCATE_INFO_EXT,
        .priority = 1.0F,
    };
    /* NVIDIA's driver allocates and frees such memory fifteen times as fast as other memory. */
    VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO,
        .pNext = gpu->capabilities.has[GV_FEATURE_MEMORY_PRIORITY] ? &priority : NULL,
        .buffer = buffer->handle,
    };
    VkMemoryAllocateFlagsInfo addressable = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .pNext = on_device ? &dedicated : NULL,
        .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT,
    };
    GV_TRY(gv_allocate_memory(gpu, memory, &requirements,
                              usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT ? &addressable
                                                                                : addressable.pNext,
                              &buffer->memory));
    GV_TRY(GV_VK(gpu, vkBindBufferMemory, gpu->device, buffer->handle, buffer->memory, 0));
    if (!on_device) {
        GV_TRY(GV_VK(gpu, vkMapMemory, gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0,
                     &buffer->data));
        memset(buffer->data, 0, (size_t)buffer->bytes);
    }
    return GV_OK;
}

enum gv_status gv_buffer_create(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                struct gv_buffer **buffer)
{
    return gv_buffer_create_for(gpu, memory, bytes, 0, buffer);
}

enum gv_status gv_buffer_create_general(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                        struct gv_buffer **buffer)
{
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    if (gpu->capabilities.has[GV_FEATURE_BUFFER_ADDRESSES]) {
        usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    }
    return gv_buffer_create_for(gpu, memory, bytes, usage, buffer);
}

enum gv_status gv_buffer_create_for(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                    VkBufferUsageFlags usage, struct gv_buffer **buffer)
{
    *buffer = NULL;
    /* Vulkan forbids asking for more than the heap's size, rather than refusing it. */
    if (bytes > gv_heap_bytes_of(gpu->physical, gpu->memory_types[memory])) {
        return gv_gpu_fail(gpu, GV_OUT_OF_MEMORY, "a buffer of %s is larger than its memory heap",
                           gv_size_text(bytes).text);
    }
    struct gv_buffer *made = calloc(1, sizeof *made);
    if (!made) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    made->gpu = gpu;
    made->bytes = bytes;
    gv_begin_slow_call(gpu->watch, GV_CALL_SET_UP);
    enum gv_status status = allocate(made, memory, usage);
    gv_end_slow_call(gpu->watch, GV_CALL_SET_UP);
    if (status != GV_OK) {
        gv_buffer_destroy(made);
        return status;
    }
    *buffer = made;
    return GV_OK;
}

void gv_buffer_destroy(struct gv_buffer *buffer)
{
    if (buffer && gv_gpu_can_destroy(buffer->gpu)) {
        struct gv_gpu *gpu = buffer->gpu;
        gpu->vk.vkDestroyBuffer(gpu->device, buffer->handle, NULL);
        gpu->vk.vkFreeMemory(gpu->device, buffer->memory, NULL);
    }
    free(buffer);
}

void *gv_buffer_data(const struct gv_buffer *buffer)
{
    return buffer->data;
}

struct gv_range gv_buffer_whole(struct gv_buffer *buffer)
{
    return (struct gv_range){buffer, 0, buffer->bytes};
}

uint64_t gv_buffer_address(const struct gv_buffer *buffer)
{
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO,
                                      .buffer = buffer->handle};
    return buffer->gpu->vk.vkGetBufferDeviceAddress(buffer->gpu->device, &info);
}
