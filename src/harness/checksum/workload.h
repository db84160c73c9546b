/* A checksum test is a workload: a shader in which each invocation reduces its work to one word,
 * and a C reference for that word. The device compares nothing. shaders/include/checksum.glsl is
 * the other side of this file. */
#ifndef GV_HARNESS_CHECKSUM_WORKLOAD_H
#define GV_HARNESS_CHECKSUM_WORKLOAD_H

#include "base/bits.h"
#include "harness/receipts.h"
#include "vk/buffer.h"
#include "vk/pipeline.h"

enum {
    GV_WORKLOAD_LANES = 128,
    GV_SET_ROW_WORDS = 4 * GV_WORKLOAD_LANES,
};

/* One submission. Its work is measured in units: groups times steps. */
struct gv_round {
    const struct gv_workload *workload;
    uint64_t number;
    uint32_t key; /* all its data comes from this */
    uint32_t groups;
    uint32_t steps;    /* a power of two */
    uint32_t variants; /* group g has the data of variant g % variants */

    /* For a workload that reads a set in device memory, which a dispatch of its own fills first. */
    uint32_t tiles;
    uint32_t inversion;
    uint32_t fill_groups;
    uint32_t fill_steps;
    uint32_t fill_work;
};

/* A number that is left 0 has the default that follows it. */
struct gv_workload {
    const struct gv_shader *const *shaders; /* from GV_CORE_SHADERS() */
    struct gv_constants constants;

    /* Many groups share few variants, so that the host can keep up with any device. */
    uint32_t variants;   /* 17 */
    uint32_t min_steps;  /* 1024; the slowest device does this many in a few groups in no time */
    uint32_t max_steps;  /* 1024 */
    uint32_t max_groups; /* 2048 */

    /* An invocation counts fixed_work + steps * step_work turns of its loops. */
    uint32_t fixed_work;
    uint32_t step_work; /* 1 */

    /* Optional: a buffer for binding 1, and a function that lays out the round's set in it. */
    struct gv_buffer *set;
    void (*plan_set)(struct gv_round *round);

    /* Writes the checksum of every lane of every variant. */
    void (*expect)(const struct gv_round *round, uint32_t *checksums);

    /* Optional. Appends what a reader needs to know of the round to the text of a wrong case. */
    void (*describe)(const struct gv_round *round, char *text, size_t size);

    void *context; /* for the functions above */
};

struct gv_workload_push {
    uint32_t nonce;
    uint32_t key;
    uint32_t steps;
    uint32_t variants;
    uint32_t tiles;
    uint32_t inversion;
    uint32_t filling;
};
_Static_assert(offsetof(struct gv_workload_push, filling) == 24, "must match checksum.glsl");

/* What an invocation leaves in host memory. */
struct gv_answer {
    struct gv_plain_receipt receipt;
    uint32_t core;
    uint32_t result;
};
_Static_assert(offsetof(struct gv_answer, result) == 12 && sizeof(struct gv_answer) == 16,
               "must match checksum.glsl");

static inline uint32_t gv_keyed(const struct gv_round *round, uint32_t index)
{
    return gv_mix32(round->key + index);
}

/* A bijection of either argument, so one wrong value always changes the final sum. */
static inline uint32_t gv_fold(uint32_t sum, uint32_t value)
{
    sum = sum * UINT32_C(0x9e3779b1) + value;
    return (sum << 13) | (sum >> 19);
}

/* Gives the round a set of at most `tiles` tiles, and the dispatch that fills it. */
static inline void gv_round_use_set(struct gv_round *round, uint32_t tiles, uint32_t tile_rows)
{
    round->tiles = gv_floor_power_of_two(tiles);
    round->fill_groups = GV_MIN(round->tiles, 256);
    round->fill_steps = round->tiles / round->fill_groups;
    round->fill_work = round->fill_steps * tile_rows;
}

#endif
