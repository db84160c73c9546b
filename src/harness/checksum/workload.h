/* A checksum test is a workload: a shader in which each invocation reduces its work to one word.
 * The device compares nothing. Where Vulkan fixes the results, a C reference gives that word.
 * Elsewhere the groups that had the same data must agree, and the host judges a sample of the
 * results. shaders/include/checksum.glsl is the other side of this file. */
#ifndef GV_HARNESS_CHECKSUM_WORKLOAD_H
#define GV_HARNESS_CHECKSUM_WORKLOAD_H

#include "base/bits.h"
#include "harness/receipts.h"
#include "vk/batch.h"

enum {
    GV_WORKLOAD_LANES = 128,
    GV_SET_ROW_WORDS = 4 * GV_WORKLOAD_LANES,
    GV_MAX_VARIANTS = 32,
    /* Rounds in flight. Those whose numbers differ by this are never in flight together. */
    GV_ROUND_DEPTH = 3,
    /* The bindings before this are the answers, the set and the samples. */
    GV_FIRST_OWN_BINDING = 3,
};

/* For the layout of a workload that has bindings of its own, which are the arguments. */
#define GV_WORKLOAD_LAYOUT(...)                                                                    \
    {                                                                                              \
        {GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, GV_DESCRIPTOR_BUFFER, __VA_ARGS__},           \
            sizeof(struct gv_workload_push)                                                        \
    }

/* One submission. Its work is measured in units: groups times steps. */
struct gv_round {
    const struct gv_workload *workload;
    uint64_t number;
    uint32_t key; /* all its data comes from this */
    uint32_t groups;
    uint32_t steps;    /* a power of two */
    uint32_t variants; /* of the data: see gv_variant_of() */
    uint32_t sampler;  /* the group that records samples */
    enum gv_load load;

    /* For a workload that reads a set in device memory, which a dispatch of its own fills first. */
    uint32_t tiles;
    uint32_t inversion;
    uint32_t max_fill_groups; /* a power of two */
    uint32_t fill_groups;
    uint32_t fill_steps;
    uint32_t fill_work;
};

/* One operation, as a lane of the sampling group recorded it. The workload says what it means. */
struct gv_sample {
    uint32_t nonce;
    uint32_t operation;
    uint32_t operands[6];
    uint32_t results[4];
};
_Static_assert(sizeof(struct gv_sample) == 48, "must match unit.glsl");

/* A number that is left 0 has the default that follows it. */
struct gv_workload {
    const struct gv_shader *const *shaders; /* from GV_CORE_SHADERS() */
    struct gv_constants constants;
    const struct gv_layout *layout; /* NULL unless it has bindings of its own */
    bool full_subgroups;

    /* Many groups share few variants, so that the host can keep up with any device. */
    uint32_t variants;    /* 17 */
    uint32_t min_sharers; /* 4; groups to a variant, whose agreement tells a driver from a core */
    uint32_t min_steps;   /* 1024; the slowest device does this many in a few groups in no time */
    uint32_t max_steps;   /* 1024 */
    uint32_t max_groups;  /* 2048 */

    /* An invocation counts fixed_work + steps * step_work turns of its loops. */
    uint32_t fixed_work;
    uint32_t step_work; /* 1 */

    double step_operations; /* of a whole group, if the test reports their rate */

    /* Optional. Fits the runner's copy of the workload to the device, and gives it the buffers and
     * images that it needs. They may take all the memory that is left. */
    enum gv_status (*set_up)(struct gv_test_context *test, struct gv_workload *workload);

    /* Optional: a buffer for binding 1, and a function that lays out the round's set in it. The
     * last adds the set's part to what expect() wrote, for a workload that knows of no set. */
    struct gv_buffer *set;
    uint32_t tile_rows;
    uint32_t max_tiles;
    void (*plan_set)(struct gv_round *round);
    void (*expect_of_set)(const struct gv_round *round, uint32_t *checksums);

    /* Optional. Adds the commands that come before the dispatch, and gives it the workload's own
     * bindings. It is called again if the round is run again. */
    void (*record)(const struct gv_round *round, struct gv_batch *batch,
                   struct gv_dispatch *dispatch);

    /* Writes the checksum of every lane of every variant. Without it, the groups vote. */
    void (*expect)(const struct gv_round *round, uint32_t *checksums);

    /* Optional. Whether Vulkan allows a sample's results, which must all reach the lane's checksum.
     * If not, it appends the operands to `wrong->inputs`, and writes `expected` and `actual`. */
    bool (*judge)(const struct gv_round *round, const struct gv_sample *sample,
                  struct gv_case_error *wrong);
    uint32_t samples; /* that each lane records */

    /* Optional. Appends what a reader needs to know of the round to the text of a wrong case. */
    void (*describe)(const struct gv_round *round, char *text, size_t size);

    /* For the functions above. */
    const void *data;
    void *context;
    const char *origin; /* the test that it belongs to, if that is not the one that runs it */
};

struct gv_workload_push {
    uint32_t nonce;
    uint32_t key;
    uint32_t steps;
    uint32_t variants;
    uint32_t tiles;
    uint32_t inversion;
    uint32_t filling;
    uint32_t sampler;
};
_Static_assert(offsetof(struct gv_workload_push, sampler) == 28, "must match checksum.glsl");

/* What an invocation leaves in host memory. */
struct gv_answer {
    struct gv_plain_receipt receipt;
    uint32_t core;
    uint32_t result;
};
_Static_assert(offsetof(struct gv_answer, result) == 12 && sizeof(struct gv_answer) == 16,
               "must match checksum.glsl");

/* What each invocation must have counted. */
static inline uint32_t gv_round_work(const struct gv_round *round)
{
    return round->workload->fixed_work + round->steps * round->workload->step_work;
}

static inline uint32_t gv_keyed(const struct gv_round *round, uint32_t index)
{
    return gv_mix32(round->key + index);
}

/* Each run of `variants` groups has them all, the first in order and the others each in an order
 * of its own. So no variant stays with one core, however the device deals groups out. */
static inline uint32_t gv_variant_of(const struct gv_round *round, uint32_t group)
{
    return (group + (gv_mix32(round->key * (group / round->variants)) >> 16)) % round->variants;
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
    round->fill_groups = GV_MIN(round->tiles, round->max_fill_groups);
    round->fill_steps = round->tiles / round->fill_groups;
    round->fill_work = round->fill_steps * tile_rows;
}

#endif
