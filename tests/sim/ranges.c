/* Faults that cover a range of addresses, or one channel's share of it. */
#include "cell_actions.h"

#include <math.h>
#include <string.h>

#define MIB 1048576.0

/* Addresses that both the fault and one of the command's ranges cover. */
struct stretch {
    const struct sim_range *range;
    uint64_t first;
    uint64_t end;
};

static bool is_in_channel(const struct sim_cell *cell, uint64_t address)
{
    uint64_t channel = sim_number(cell->item, "channel", UINT64_MAX);
    return channel == UINT64_MAX || sim_channel_at(cell->cells->channels, address) == channel;
}

/* Returns how many bits it changed. */
typedef uint64_t spoiler(const struct sim_cell *cell, const void *settings, struct stretch stretch);

static void spoil_bound(const struct sim_cell *cell, const struct sim_step *step, spoiler *spoil,
                        const void *settings)
{
    uint64_t channel = sim_number(cell->item, "channel", UINT64_MAX);
    struct sim_channels channels = cell->cells->channels;
    for (size_t i = 0; i < SIM_BINDINGS; i++) {
        struct stretch all = {.range = &step->bound->ranges[i]};
        if (!sim_overlap(cell->item, all.range, &all.first, &all.end)) {
            continue;
        }
        uint64_t bits = 0;
        for (struct stretch part = all; part.first < all.end; part.first = part.end) {
            if (channel != UINT64_MAX) {
                part.end = (part.first / channels.interleave + 1) * channels.interleave;
                part.end = part.end < all.end ? part.end : all.end;
            }
            if (channel == UINT64_MAX || sim_channel_at(channels, part.first) == channel) {
                bits += spoil(cell, settings, part);
            }
        }
        if (bits) {
            sim_log_change(cell->item, step->occasion, all.first, bits);
        }
    }
}

static bool has_value(const struct sim_item *item, const char *value)
{
    return strcmp(sim_text(item, "value", ""), value) == 0;
}

static uint32_t random_word(uint64_t seed, uint64_t index)
{
    return (uint32_t)(sim_chance(seed, index) * 0x1p32);
}

/* `settings` is the word, or NULL for noise. */
static uint64_t spoil_all(const struct sim_cell *cell, const void *settings, struct stretch stretch)
{
    uint32_t *words = (uint32_t *)(void *)cell->cells->vram->base;
    uint64_t bits = 0;
    for (uint64_t i = stretch.first / 4; i < stretch.end / 4; i++) {
        uint32_t value = settings ? *(const uint32_t *)settings : random_word(words[i], i);
        if (words[i] != value) {
            bits += (uint64_t)__builtin_popcount(words[i] ^ value);
            words[i] = value;
        }
    }
    return bits;
}

void sim_kill_range(struct sim_cell *cell, const struct sim_step *step)
{
    bool noise = has_value(cell->item, "random");
    uint32_t value = noise ? 0 : (uint32_t)sim_number(cell->item, "value", UINT32_MAX);
    spoil_bound(cell, step, spoil_all, noise ? NULL : &value);
}

struct lane {
    uint64_t burst;
    uint64_t first_bit;
    uint64_t end_bit;
    uint64_t seed;
    uint64_t fresh_seed; /* of this command */
    double share;
    double chance;
    bool flips;
    bool is_random;
    uint8_t value;
};

static struct lane describe_lane(const struct sim_cell *cell)
{
    const struct sim_item *item = cell->item;
    struct lane lane = {
        .burst = sim_number(item, "burst", 32),
        .first_bit = sim_number(item, "bit", 0),
        .seed = sim_number(item, "seed", 0),
        .share = sim_real(item, "share", 1),
        .chance = sim_real(item, "chance", 1),
        .flips = has_value(item, "flip"),
        .is_random = has_value(item, "random"),
    };
    lane.end_bit = lane.first_bit + sim_number(item, "bits", 1);
    lane.fresh_seed = sim_mix(lane.seed + 1) + cell->cells->commands;
    if (!lane.flips && !lane.is_random && sim_number(item, "value", 0)) {
        lane.value = UINT8_MAX;
    }
    return lane;
}

/* The lane's bits in one of the bytes of a burst that it has bits in. */
static uint8_t lane_mask(const struct lane *lane, uint64_t byte)
{
    uint64_t low = lane->first_bit > 8 * byte ? lane->first_bit - 8 * byte : 0;
    uint64_t high = lane->end_bit < 8 * byte + 8 ? lane->end_bit - 8 * byte : 8;
    return (uint8_t)((1U << high) - (1U << low));
}

static uint64_t spoil_lane(const struct sim_cell *cell, const void *settings,
                           struct stretch stretch)
{
    const struct lane lane = *(const struct lane *)settings;
    const struct sim_range *range = stretch.range;
    uint8_t *base = cell->cells->vram->base;
    uint64_t bits = 0;
    for (uint64_t byte = lane.first_bit / 8; 8 * byte < lane.end_bit; byte++) {
        uint8_t mask = lane_mask(&lane, byte);
        for (uint64_t start = stretch.first / lane.burst * lane.burst; start + byte < stretch.end;
             start += lane.burst) {
            uint64_t at = start + byte;
            if (at < stretch.first ||
                (lane.share < 1 &&
                 sim_chance(lane.seed, start + lane.first_bit / 8) >= lane.share) ||
                (lane.chance < 1 && sim_chance(lane.fresh_seed, start) >= lane.chance)) {
                continue;
            }
            if (lane.flips) {
                sim_plan_hit(&cell->cells->traffic, cell->item, range, SIM_WRITE,
                             at - range->address, (uint32_t)mask << at % 4 * 8);
                continue;
            }
            uint32_t value = lane.is_random ? random_word(~lane.fresh_seed, at) : lane.value;
            uint8_t wrong = (uint8_t)((base[at] ^ value) & mask);
            if (wrong) {
                base[at] ^= wrong;
                bits += (uint64_t)__builtin_popcount(wrong);
            }
        }
    }
    return bits;
}

/* Flipping after every command would undo itself, so only what is written is flipped. */
void sim_plan_lane(struct sim_cell *cell, const struct sim_step *step)
{
    struct lane lane = describe_lane(cell);
    if (lane.flips) {
        spoil_bound(cell, step, spoil_lane, &lane);
    }
}

void sim_break_lane(struct sim_cell *cell, const struct sim_step *step)
{
    struct lane lane = describe_lane(cell);
    if (!lane.flips) {
        spoil_bound(cell, step, spoil_lane, &lane);
    }
}

/* The gaps between errors are exponential, so that each address is as likely as any other. */
static void scatter(const struct sim_cell *cell, struct stretch stretch, enum sim_access access,
                    uint64_t seed)
{
    const struct sim_item *item = cell->item;
    struct sim_traffic *traffic = &cell->cells->traffic;
    const struct sim_range *range = stretch.range;
    double mean_gap = MIB / sim_real(item, "per-mib", 1);
    double burst_share = sim_real(item, "bursts", 0);
    uint64_t burst = sim_number(item, "burst", 32);
    uint64_t draw = 0;
    double position = (double)stretch.first - mean_gap * log1p(-sim_chance(seed, draw++));
    while (position < (double)stretch.end) {
        uint64_t at = (uint64_t)position;
        position -= mean_gap * log1p(-sim_chance(seed, draw++));
        if (!is_in_channel(cell, at)) {
            continue;
        }
        if (sim_chance(seed, draw++) >= burst_share) {
            sim_plan_hit(traffic, item, range, access, at - range->address,
                         UINT32_C(1) << random_word(seed, draw++) % 32);
            continue;
        }
        for (uint64_t word = at - at % burst; word < at - at % burst + burst; word += 4) {
            if (word >= stretch.first && word < stretch.end) {
                sim_plan_hit(traffic, item, range, access, word - range->address,
                             random_word(seed, draw++));
            }
        }
    }
}

void sim_plan_noise(struct sim_cell *cell, const struct sim_step *step)
{
    struct sim_item *item = cell->item;
    uint64_t seed = sim_mix(sim_mix(sim_number(item, "seed", 0) + 1) + cell->cells->commands);
    bool has_struck = false;
    for (size_t i = 0; i < SIM_BINDINGS; i++) {
        struct stretch stretch = {.range = &step->bound->ranges[i]};
        for (enum sim_access access = SIM_READ; access <= SIM_WRITE; access++, seed++) {
            if (!sim_is_accessed(stretch.range, access) ||
                !sim_lists_access(item, "access", "read,write", access) ||
                !sim_overlap(item, stretch.range, &stretch.first, &stretch.end)) {
                continue;
            }
            if (!has_struck && !sim_strikes(item, step->occasion)) {
                return;
            }
            has_struck = true;
            scatter(cell, stretch, access, seed);
        }
    }
}
