/* Command buffers, kept as lists that the layer's own queue runs. */
#ifndef SIM_COMMANDS_H
#define SIM_COMMANDS_H

#include "vram.h"

#include <vulkan/vulkan.h>

enum {
    SIM_BINDINGS = 4,
    SIM_PUSH_BYTES = 128,
    SIM_ATTACHMENTS = 8,
};

enum sim_command_kind {
    SIM_DISPATCH,
    SIM_DRAW, /* a whole render pass */
    SIM_UPLOAD_IMAGE,
    SIM_DOWNLOAD_IMAGE,
    SIM_BUILD_SCENE,
    SIM_COPY,
    SIM_FILL,
    SIM_TIMESTAMP,
    SIM_RESET_QUERY,
};

/* What the layer keeps of a descriptor set. */
struct sim_bindings {
    struct sim_range ranges[SIM_BINDINGS];
};

struct sim_query {
    atomic_bool available;
    uint64_t ticks;
};

struct sim_pass {
    VkRenderPass handle;
    VkFramebuffer framebuffer;
    VkRect2D area;
    VkClearValue clears[SIM_ATTACHMENTS];
    uint32_t clear_count;
    VkViewport viewport;
    VkRect2D scissor;
};

struct sim_command {
    enum sim_command_kind kind;
    struct sim_bindings bound; /* a copy goes to range 0 from range 1; a fill goes to range 0 */
    uint32_t word;
    struct sim_query *query;
    VkCommandBuffer recorded; /* lavapipe's, with this command alone: an upload or a build */
    VkImage image;            /* what an upload writes */

    VkPipeline pipeline;
    VkPipelineLayout layout;
    VkDescriptorSet set;
    uint8_t push[SIM_PUSH_BYTES];
    uint32_t push_bytes;
    VkShaderStageFlags push_stages;
    uint32_t groups[3];  /* of a draw: triangles, instances and 1 */
    uint32_t core_shift; /* see sim_rewrite_core_ids() */
    struct sim_pass pass;
};

static inline uint64_t sim_group_count(const struct sim_command *command)
{
    return (uint64_t)command->groups[0] * command->groups[1] * command->groups[2];
}

struct sim_recording {
    VkCommandPool pool;
    struct sim_command state; /* what the next dispatch or draw would be */
    struct sim_command *commands;
    size_t count;
    size_t capacity;
};

struct sim_recording *sim_recording_of(VkCommandBuffer buffer);
void sim_append(VkCommandBuffer buffer, const struct sim_command *command);

#endif
