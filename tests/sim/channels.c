#include "channels.h"

#include <string.h>

#define LAUNCH_SECONDS 3e-6
#define SECONDS_PER_REPEAT 20e-9 /* of one work group, where both lines share a channel */

/* The push constants of the probe begin with these. */
struct probe_push {
    uint32_t nonce;
    uint32_t first_words[2];
    uint32_t repeats;
};

struct sim_channels sim_channels_of(const struct sim_item *gpu)
{
    return (struct sim_channels){(uint32_t)sim_number(gpu, "channels", 1),
                                 (uint32_t)sim_number(gpu, "interleave", 256)};
}

static bool are_coprime(uint64_t a, uint64_t b)
{
    while (b) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a == 1;
}

/* Each row of `count` blocks has one in every channel, in an order that is hashed from the row's
 * number. tests/support/channels.py is the twin. */
uint32_t sim_channel_at(struct sim_channels channels, uint64_t address)
{
    uint64_t block = address / channels.interleave;
    uint64_t hash = sim_mix(block / channels.count + 1);
    uint64_t step = (hash >> 32) % channels.count;
    while (!are_coprime(step, channels.count)) {
        step++;
    }
    return (uint32_t)((block % channels.count * step + (uint32_t)hash) % channels.count);
}

bool sim_is_channel_probe(const struct sim_program *program)
{
    return program && strcmp(program->shader, "channel_probe") == 0;
}

double sim_probe_seconds(const struct sim_item *gpu, const struct sim_command *command,
                         uint64_t number)
{
    struct probe_push push;
    memcpy(&push, command->push, sizeof push);
    uint32_t channels[2] = {0};
    for (size_t i = 0; i < SIM_COUNT(channels); i++) {
        const struct sim_range *range = &command->bound.ranges[i];
        if (range->address != SIM_NO_ADDRESS) {
            channels[i] = sim_channel_at(sim_channels_of(gpu),
                                         range->address + sizeof(uint32_t) * push.first_words[i]);
        }
    }
    double work = (double)sim_group_count(command) * push.repeats * SECONDS_PER_REPEAT;
    double jitter = sim_real(gpu, "jitter", 0.03) * (2 * sim_chance(0, number) - 1);
    return (LAUNCH_SECONDS + (channels[0] == channels[1] ? work : work / 2)) * (1 + jitter);
}
