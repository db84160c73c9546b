/* An open simulated GPU. The layer runs the queue itself, one command at a time, so that faults can
 * act in between. It copies and fills buffers itself; lavapipe runs the rest. */
#ifndef SIM_DEVICE_H
#define SIM_DEVICE_H

#include "calls.h"
#include "cells.h"
#include "instance.h"
#include "objects.h"
#include "queue.h"
#include "replay.h"
#include "vram.h"

/* Objects of which the layer keeps nothing but that they exist, and what they own. */
/* clang-format off */
#define SIM_PLAIN_OBJECTS(X) \
    X(AccelerationStructure, KHR) \
    X(CommandPool,) \
    X(DescriptorPool,) \
    X(DescriptorSetLayout,) \
    X(PipelineLayout,) \
    X(RenderPass,) \
    X(Sampler,)

#define SIM_DEVICE_FUNCTIONS(X) \
    X(AllocateCommandBuffers) \
    X(AllocateDescriptorSets) \
    X(AllocateMemory) \
    X(BeginCommandBuffer) \
    X(BindBufferMemory) \
    X(BindImageMemory) \
    X(CmdBeginRenderPass) \
    X(CmdBindDescriptorSets) \
    X(CmdBindPipeline) \
    X(CmdBuildAccelerationStructuresKHR) \
    X(CmdCopyBufferToImage) \
    X(CmdCopyImageToBuffer) \
    X(CmdDispatch) \
    X(CmdDispatchBase) \
    X(CmdDraw) \
    X(CmdEndRenderPass) \
    X(CmdPushConstants) \
    X(CmdSetScissor) \
    X(CmdSetViewport) \
    X(CreateAccelerationStructureKHR) \
    X(CreateBuffer) \
    X(CreateCommandPool) \
    X(CreateComputePipelines) \
    X(CreateDescriptorPool) \
    X(CreateDescriptorSetLayout) \
    X(CreateFence) \
    X(CreateFramebuffer) \
    X(CreateGraphicsPipelines) \
    X(CreateImage) \
    X(CreateImageView) \
    X(CreatePipelineLayout) \
    X(CreateQueryPool) \
    X(CreateRenderPass) \
    X(CreateSampler) \
    X(CreateShaderModule) \
    X(DestroyAccelerationStructureKHR) \
    X(DestroyBuffer) \
    X(DestroyCommandPool) \
    X(DestroyDescriptorPool) \
    X(DestroyDescriptorSetLayout) \
    X(DestroyDevice) \
    X(DestroyFence) \
    X(DestroyFramebuffer) \
    X(DestroyImage) \
    X(DestroyImageView) \
    X(DestroyPipeline) \
    X(DestroyPipelineLayout) \
    X(DestroyQueryPool) \
    X(DestroyRenderPass) \
    X(DestroySampler) \
    X(DestroyShaderModule) \
    X(EndCommandBuffer) \
    X(FreeCommandBuffers) \
    X(FreeMemory) \
    X(GetBufferMemoryRequirements) \
    X(GetDeviceQueue) \
    X(GetImageMemoryRequirements) \
    X(GetImageSubresourceLayout) \
    X(MapMemory) \
    X(QueueSubmit) \
    X(ResetDescriptorPool) \
    X(ResetFences) \
    X(UpdateDescriptorSets) \
    X(WaitForFences)
/* clang-format on */

struct sim_device {
    VkDevice handle;
    struct sim_gpu *gpu;
    PFN_vkGetDeviceProcAddr next_address;
    struct {
        SIM_DEVICE_FUNCTIONS(SIM_NEXT_MEMBER)
    } next;
    struct sim_objects objects;
    struct sim_vram vram;
    struct sim_cells cells;
    struct sim_replay replay;
    struct sim_queue queue;
    double clock; /* seconds spent on commands; only the queue's thread uses it */
};

/* From a VkDevice, VkQueue or VkCommandBuffer. */
struct sim_device *sim_device_of(const void *dispatchable);

/* Defines `destroy_Name`, which ends an object of that type. */
#define SIM_DEFINE_DESTROY(Name)                                                                   \
    static void destroy_##Name(VkDevice handle, Vk##Name object,                                   \
                               const VkAllocationCallbacks *allocator)                             \
    {                                                                                              \
        struct sim_device *device = sim_device_of(handle);                                         \
        sim_device_call(device, "vkDestroy" #Name);                                                \
        sim_objects_remove_owned(&device->objects, SIM_KEY(object));                               \
        sim_objects_remove(&device->objects, SIM_KEY(object));                                     \
        device->next.Destroy##Name(handle, object, allocator);                                     \
    }

/* For the layer's own calls to lavapipe, which have no reason to fail. */
void sim_must(VkResult result, const char *what);

#endif
