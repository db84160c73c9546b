/* Allocations and buffers. */
#ifndef SIM_ALLOCATIONS_H
#define SIM_ALLOCATIONS_H

#include "device.h"

/* The memory types that buffers and images can have, as a mask. */
uint32_t sim_usable_types(const struct sim_gpu *gpu);

/* `bytes` may be VK_WHOLE_SIZE. */
struct sim_range sim_memory_range(struct sim_device *device, VkDeviceMemory memory, uint64_t offset,
                                  uint64_t bytes);
struct sim_range sim_buffer_range(struct sim_device *device, VkBuffer buffer, uint64_t offset,
                                  uint64_t bytes);

#endif
