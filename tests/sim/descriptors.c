/* Follows descriptor sets, to know which memory a dispatch can reach. */
#include "allocations.h"

static VkResult allocate_sets(VkDevice handle, const VkDescriptorSetAllocateInfo *info,
                              VkDescriptorSet *sets)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkAllocateDescriptorSets"));
    SIM_TRY(device->next.AllocateDescriptorSets(handle, info, sets));
    for (uint32_t i = 0; i < info->descriptorSetCount; i++) {
        sim_objects_add(&device->objects, SIM_KEY(sets[i]), SIM_KEY(info->descriptorPool),
                        sizeof(struct sim_bindings), NULL);
    }
    return VK_SUCCESS;
}

static VkResult reset_pool(VkDevice handle, VkDescriptorPool pool, VkDescriptorPoolResetFlags flags)
{
    struct sim_device *device = sim_device_of(handle);
    SIM_TRY(sim_device_call(device, "vkResetDescriptorPool"));
    sim_objects_remove_owned(&device->objects, SIM_KEY(pool));
    return device->next.ResetDescriptorPool(handle, pool, flags);
}

static void update_sets(VkDevice handle, uint32_t count, const VkWriteDescriptorSet *writes,
                        uint32_t copy_count, const VkCopyDescriptorSet *copies)
{
    struct sim_device *device = sim_device_of(handle);
    for (const VkWriteDescriptorSet *write = writes; write < writes + count; write++) {
        if (write->descriptorType != VK_DESCRIPTOR_TYPE_STORAGE_BUFFER &&
            write->descriptorType != VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) {
            continue; /* images and scenes have no address */
        }
        if (copy_count != 0 || write->dstBinding + write->descriptorCount > SIM_BINDINGS) {
            sim_give_up("only writes of %d buffers are simulated", SIM_BINDINGS);
        }
        struct sim_bindings *bindings = sim_objects_find(&device->objects, SIM_KEY(write->dstSet));
        for (uint32_t i = 0; i < write->descriptorCount; i++) {
            const VkDescriptorBufferInfo *info = &write->pBufferInfo[i];
            bindings->ranges[write->dstBinding + i] =
                sim_buffer_range(device, info->buffer, info->offset, info->range);
        }
    }
    device->next.UpdateDescriptorSets(handle, count, writes, copy_count, copies);
}

const struct sim_entry sim_descriptor_entries[] = {
    SIM_ENTRY(AllocateDescriptorSets, allocate_sets),
    SIM_ENTRY(ResetDescriptorPool, reset_pool),
    SIM_ENTRY(UpdateDescriptorSets, update_sets),
    {0},
};
