/* Tells by timing whether two places of the region share a memory channel: atomics on both are then
 * as slow as atomics on one. It overwrites the places. */
#ifndef GV_HARNESS_EXAMINE_CONTENTION_H
#define GV_HARNESS_EXAMINE_CONTENTION_H

#include "harness/ring.h"
#include "vk/region.h"

enum {
    GV_COMPARED_PLACES = 240 /* in one call */
};

struct gv_contention {
    const struct gv_region *region;
    struct gv_ring ring;
    struct gv_pipeline *pipeline;
    uint32_t repeats;
    double device_seconds; /* so far, like the next two */
    uint32_t times;
    uint32_t unclear_times;
    /* Why the timings cannot be trusted, as a clause. Once it is set, nothing is compared. */
    const char *doubt;
};

struct gv_pipeline_spec gv_contention_pipeline(void);

/* Finds how much work a comparison needs, on the place at `offset`. The device must have
 * timestamps. Whatever this returns, call gv_contention_finish(). */
enum gv_status gv_contention_start(struct gv_contention *contention, struct gv_test_context *test,
                                   const struct gv_region *region, uint64_t offset);
void gv_contention_finish(struct gv_contention *contention);

/* Sets `shares` for each of the places, whose offsets are multiples of GV_PLACE_BYTES. */
enum gv_status gv_compare_places(struct gv_contention *contention, uint64_t reference,
                                 const uint64_t *places, uint32_t count, bool *shares);

/* Sets the doubt if too many times were unclear: then those that seemed clear may be chance. */
void gv_judge_timings(struct gv_contention *contention);

#endif
