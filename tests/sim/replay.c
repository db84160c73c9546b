#include "replay.h"

#include "device.h"

VkCommandBuffer sim_replay_allocate(struct sim_device *device, VkCommandPool pool)
{
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = pool,
                                        .commandBufferCount = 1};
    VkCommandBuffer buffer = NULL;
    sim_must(device->next.AllocateCommandBuffers(device->handle, &info, &buffer),
             "make a command buffer");
    /* Layers below this one find the device as this one does. */
    *(void **)buffer = *(void **)device->handle;
    return buffer;
}

void sim_replay_begin(struct sim_device *device, VkCommandBuffer buffer)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    sim_must(device->next.BeginCommandBuffer(buffer, &info), "begin commands");
}

void sim_replay_end(struct sim_device *device, VkCommandBuffer buffer)
{
    sim_must(device->next.EndCommandBuffer(buffer), "end commands");
}

void sim_replay_init(struct sim_device *device)
{
    struct sim_replay *replay = &device->replay;
    device->next.GetDeviceQueue(device->handle, 0, 0, &replay->queue);
    *(void **)replay->queue = *(void **)device->handle;
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT};
    sim_must(device->next.CreateCommandPool(device->handle, &pool, NULL, &replay->pool),
             "make a command pool");
    replay->commands = sim_replay_allocate(device, replay->pool);
    VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    sim_must(device->next.CreateFence(device->handle, &fence, NULL, &replay->fence),
             "make a fence");
}

void sim_replay_finish(struct sim_device *device)
{
    device->next.DestroyFence(device->handle, device->replay.fence, NULL);
    device->next.DestroyCommandPool(device->handle, device->replay.pool, NULL);
}

static void bind(struct sim_device *device, const struct sim_command *command)
{
    VkCommandBuffer buffer = device->replay.commands;
    VkPipelineBindPoint point = command->kind == SIM_DRAW ? VK_PIPELINE_BIND_POINT_GRAPHICS
                                                          : VK_PIPELINE_BIND_POINT_COMPUTE;
    device->next.CmdBindPipeline(buffer, point, command->pipeline);
    if (command->set) {
        device->next.CmdBindDescriptorSets(buffer, point, command->layout, 0, 1, &command->set, 0,
                                           NULL);
    }
    if (command->push_bytes) {
        device->next.CmdPushConstants(buffer, command->layout, command->push_stages, 0,
                                      command->push_bytes, command->push);
    }
}

static void draw(struct sim_device *device, const struct sim_command *command)
{
    VkCommandBuffer buffer = device->replay.commands;
    const struct sim_pass *pass = &command->pass;
    VkRenderPassBeginInfo begin = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
        .renderPass = pass->handle,
        .framebuffer = pass->framebuffer,
        .renderArea = pass->area,
        .clearValueCount = pass->clear_count,
        .pClearValues = pass->clears,
    };
    device->next.CmdBeginRenderPass(buffer, &begin, VK_SUBPASS_CONTENTS_INLINE);
    device->next.CmdSetViewport(buffer, 0, 1, &pass->viewport);
    device->next.CmdSetScissor(buffer, 0, 1, &pass->scissor);
    device->next.CmdDraw(buffer, 3 * command->groups[0], command->groups[1], 0, 0);
    device->next.CmdEndRenderPass(buffer);
}

static VkCommandBuffer record(struct sim_device *device, const struct sim_command *command,
                              const uint32_t *only_group)
{
    VkCommandBuffer buffer = device->replay.commands;
    const uint32_t *groups = command->groups;
    uint32_t first_z = command->core_shift << SIM_CORE_SHIFT_BIT;
    sim_replay_begin(device, buffer);
    bind(device, command);
    if (command->kind == SIM_DRAW) {
        draw(device, command);
    } else if (only_group) {
        device->next.CmdDispatchBase(buffer, *only_group, groups[0], first_z, 1, 1, 1);
    } else if (first_z) {
        device->next.CmdDispatchBase(buffer, 0, 0, first_z, groups[0], groups[1], groups[2]);
    } else {
        device->next.CmdDispatch(buffer, groups[0], groups[1], groups[2]);
    }
    sim_replay_end(device, buffer);
    return buffer;
}

void sim_replay(struct sim_device *device, const struct sim_command *command,
                const uint32_t *only_group)
{
    struct sim_replay *replay = &device->replay;
    VkCommandBuffer buffer =
        command->recorded ? command->recorded : record(device, command, only_group);
    VkSubmitInfo submit = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                           .commandBufferCount = 1,
                           .pCommandBuffers = &buffer};
    sim_must(device->next.QueueSubmit(replay->queue, 1, &submit, replay->fence), "submit");
    sim_must(device->next.WaitForFences(device->handle, 1, &replay->fence, VK_TRUE, UINT64_MAX),
             "wait");
    sim_must(device->next.ResetFences(device->handle, 1, &replay->fence), "reset a fence");
}
