/* Records a render pass and its one draw as a single command. */
#include "device.h"

#include <string.h>

static struct sim_pass *pass_of(VkCommandBuffer buffer)
{
    return &sim_recording_of(buffer)->state.pass;
}

static void begin_pass(VkCommandBuffer buffer, const VkRenderPassBeginInfo *info,
                       VkSubpassContents contents)
{
    (void)contents;
    if (!sim_device_of(buffer)->gpu->graphics) {
        sim_give_up("the program drew on a queue that cannot draw");
    }
    if (info->clearValueCount > SIM_ATTACHMENTS) {
        sim_give_up("too many clear values");
    }
    struct sim_pass *pass = pass_of(buffer);
    pass->handle = info->renderPass;
    pass->framebuffer = info->framebuffer;
    pass->area = info->renderArea;
    pass->clear_count = info->clearValueCount;
    memcpy(pass->clears, info->pClearValues, info->clearValueCount * sizeof *pass->clears);
}

static void set_viewport(VkCommandBuffer buffer, uint32_t first, uint32_t count,
                         const VkViewport *viewports)
{
    (void)first, (void)count;
    pass_of(buffer)->viewport = *viewports;
}

static void set_scissor(VkCommandBuffer buffer, uint32_t first, uint32_t count,
                        const VkRect2D *scissors)
{
    (void)first, (void)count;
    pass_of(buffer)->scissor = *scissors;
}

static void draw(VkCommandBuffer buffer, uint32_t vertices, uint32_t instances,
                 uint32_t first_vertex, uint32_t first_instance)
{
    sim_device_call(sim_device_of(buffer), "vkCmdDraw");
    struct sim_command command = sim_recording_of(buffer)->state;
    if (!command.pass.handle || first_vertex != 0 || first_instance != 0) {
        sim_give_up("only one draw in a render pass, from vertex and instance 0, is simulated");
    }
    command.kind = SIM_DRAW;
    memcpy(command.groups, (const uint32_t[]){vertices / 3, instances, 1}, sizeof command.groups);
    sim_append(buffer, &command);
    pass_of(buffer)->handle = VK_NULL_HANDLE;
}

static void end_pass(VkCommandBuffer buffer)
{
    if (pass_of(buffer)->handle) {
        sim_give_up("a render pass without a draw is not simulated");
    }
}

const struct sim_entry sim_draw_entries[] = {
    SIM_ENTRY(CmdBeginRenderPass, begin_pass), SIM_ENTRY(CmdSetViewport, set_viewport),
    SIM_ENTRY(CmdSetScissor, set_scissor),     SIM_ENTRY(CmdDraw, draw),
    SIM_ENTRY(CmdEndRenderPass, end_pass),     {0},
};
