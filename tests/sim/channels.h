/* Memory channels: which addresses each one holds, and how they contend. */
#ifndef SIM_CHANNELS_H
#define SIM_CHANNELS_H

#include "commands.h"
#include "trigger.h"

struct sim_channels {
    uint32_t count; /* 1 if the GPU does not say */
    uint32_t interleave;
};

/* Of a `gpu` item. */
struct sim_channels sim_channels_of(const struct sim_item *gpu);

uint32_t sim_channel_at(struct sim_channels channels, uint64_t address);

/* Whether it times atomics on two lines of memory. Accepts NULL. */
bool sim_is_channel_probe(const struct sim_program *program);

/* How long such a dispatch takes by the device's clock. `number` counts them. */
double sim_probe_seconds(const struct sim_item *gpu, const struct sim_command *command,
                         uint64_t number);

#endif
