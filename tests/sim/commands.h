/* Command buffers, kept as lists that the layer's own queue runs. */
#ifndef SIM_COMMANDS_H
#define SIM_COMMANDS_H

#include "vram.h"

#include <vulkan/vulkan.h>

enum {
    SIM_BINDINGS = 4,
    SIM_PUSH_BYTES = 128,
};

enum sim_command_kind {
    SIM_DISPATCH,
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

struct sim_command {
    enum sim_command_kind kind;
    struct sim_bindings bound; /* a copy goes to range 0 from range 1; a fill goes to range 0 */
    uint32_t word;
    struct sim_query *query;

    VkPipeline pipeline;
    VkPipelineLayout layout;
    VkDescriptorSet set;
    uint8_t push[SIM_PUSH_BYTES];
    uint32_t push_bytes;
    uint32_t groups[3];
};

struct sim_recording {
    struct sim_command state; /* what the next dispatch would be */
    struct sim_command *commands;
    size_t count;
    size_t capacity;
};

#endif
