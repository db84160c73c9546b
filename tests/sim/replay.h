/* Hands commands to lavapipe, one at a time. */
#ifndef SIM_REPLAY_H
#define SIM_REPLAY_H

#include "commands.h"

struct sim_device;

struct sim_replay {
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
};

void sim_replay_init(struct sim_device *device);
void sim_replay_finish(struct sim_device *device);

/* Command buffers of lavapipe's, which the program never sees. */
VkCommandBuffer sim_replay_allocate(struct sim_device *device, VkCommandPool pool);
void sim_replay_begin(struct sim_device *device, VkCommandBuffer buffer);
void sim_replay_end(struct sim_device *device, VkCommandBuffer buffer);

/* Runs a dispatch, a draw or a recorded command, and waits. Only the queue's thread does this.
 * `only_group`, if it is not NULL, is the one work group to run: see sim_rewrite_group_count(). */
void sim_replay(struct sim_device *device, const struct sim_command *command,
                const uint32_t *only_group);

#endif
