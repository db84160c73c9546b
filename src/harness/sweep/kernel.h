/* The host's view of the sweep shaders: see shaders/include/sweep.glsl and error_counts.glsl. */
#ifndef GV_HARNESS_SWEEP_KERNEL_H
#define GV_HARNESS_SWEEP_KERNEL_H

#include "harness/receipts.h"
#include "harness/sweep/script.h"
#include "vk/pipeline.h"

enum gv_sweep_binding {
    GV_BINDING_REGION,
    GV_BINDING_SOURCE,
    GV_BINDING_BREAKDOWN = GV_BINDING_SOURCE, /* no kernel needs both */
    GV_BINDING_GROUP_RESULTS,
    GV_BINDING_SAMPLES,
};

struct gv_sweep_push {
    uint32_t first_vector[2];
    uint32_t nonce;
    uint32_t zero;
    uint32_t span_start;
    uint32_t span_stride;
    uint32_t order_key;
    uint32_t invert;
    uint32_t key[3];
    uint32_t modulus;
    uint32_t first_kept;
    uint32_t lcg_multiplier;
    uint32_t lcg_increment;
    uint32_t lcg_period;
    uint32_t lcg_steps;
    uint32_t lcg_outcome;
    uint32_t accumulate;
};
_Static_assert(offsetof(struct gv_sweep_push, key) == 32, "as in sweep.glsl");
_Static_assert(offsetof(struct gv_sweep_push, accumulate) == 72, "as in sweep.glsl");

/* What a group leaves behind. */
struct gv_group_result {
    uint32_t receipt;
    uint32_t wrong_bits;
    uint32_t wrong_words; /* of a generator: the invocations with a wrong outcome */
    uint32_t detail;      /* of a verify: how many samples it left; of a generator: its core */
};
_Static_assert(sizeof(struct gv_group_result) == 16, "a uvec4");

enum {
    GV_SPAN_SAMPLES = 4, /* the first is the wrong vector with the fewest wrong bits */
    /* A group counts errors by the address bits that tell the bursts of its span apart. */
    GV_FIRST_COUNTED_BIT = 6,
    GV_COUNTED_BITS = 11,
};

struct gv_sample {
    uint32_t difference[4];
    uint32_t vector; /* within the span */
    uint32_t padding[3];
};
_Static_assert(offsetof(struct gv_sample, vector) == 16 && sizeof(struct gv_sample) == 32,
               "as in error_counts.glsl");

/* One per dispatch, which has too few words to overflow these. */
struct gv_breakdown {
    uint32_t rose[32];
    uint32_t fell[32];
    uint32_t burst[GV_LONG_BURST_WORDS];
    uint32_t weight[GV_WEIGHT_CLASSES];
    uint32_t address_set[GV_COUNTED_BITS];
    uint32_t address_clear[GV_COUNTED_BITS];
    uint32_t padding[20]; /* to the alignment of a bound range */
};
_Static_assert(offsetof(struct gv_breakdown, address_clear) == 388 &&
                   sizeof(struct gv_breakdown) == 512,
               "as in error_counts.glsl");

_Static_assert(GV_SPAN_BYTES == 1 << (GV_FIRST_COUNTED_BIT + GV_COUNTED_BITS), "a whole span");

/* Does a verifying group's work on the host, but for its receipt. Adds to `breakdown`. */
struct gv_group_result gv_compare_span(const uint32_t *expected, const uint32_t *actual,
                                       struct gv_sample samples[GV_SPAN_SAMPLES],
                                       struct gv_breakdown *breakdown);

static inline uint32_t gv_group_receipt(const struct gv_group_result *group, uint32_t nonce,
                                        uint32_t span, uint32_t work)
{
    return gv_receipt(nonce, span, work) + group->wrong_bits * UINT32_C(0x85ebca6b) +
           group->wrong_words * UINT32_C(0xc2b2ae35) + group->detail * UINT32_C(0x27d4eb2f);
}

/* Sweeps with the same index can share a pipeline. */
enum {
    GV_KERNEL_COUNT = (int)GV_ACTION_COUNT * GV_PATTERN_COUNT * 2
};
uint32_t gv_kernel_index(const struct gv_sweep *sweep);

uint32_t gv_kernel_group_size(const struct gv_sweep *sweep,
                              const struct gv_capabilities *capabilities);

struct gv_pipeline_spec gv_kernel_spec(const struct gv_sweep *sweep,
                                       const struct gv_capabilities *capabilities);

/* For the `spans` spans of the sweep that begin at `offset` of the region. */
struct gv_sweep_push gv_kernel_push(const struct gv_sweep *sweep, uint64_t offset, uint32_t spans,
                                    uint32_t nonce);

/* How long a span takes, roughly, in units of a plain write. */
double gv_kernel_cost(const struct gv_sweep *sweep);

#endif
