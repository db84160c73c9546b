/* Times each allocation. One that is far slower than the rest may not be in the card's memory. */
#include "harness/sweep/sweeper_private.h"

#include <math.h>
#include <stdlib.h>

/* Host memory across the bus is ten times slower or more; parts of one card differ far less. */
#define SLOW_RATIO 4.0
/* On less than this, overheads and caches say more than the memory does. */
#define MIN_TIMED_BYTES (4 * GV_MIB)
/* No kernel is expected to be this many times slower than its cost says. */
#define PACE_MARGIN 16.0

/* Clocks that were still rising, or another program, may have slowed one attempt. */
enum {
    ATTEMPTS = 4
};

static enum gv_status time_allocation(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                      uint32_t index, double *best)
{
    const struct gv_allocation *allocation = &sweeper->region->allocations[index];
    struct gv_sweep write = {
        .action = GV_ACTION_WRITE,
        .pattern.kind = GV_PATTERN_ADDRESS,
        .offset = allocation->offset,
        .bytes = allocation->bytes,
        .timed = true,
    };
    struct gv_script_run run;
    GV_TRY(gv_sweeper_run_one(sweeper, test, &write, &run));
    *best = fmax(*best, (double)run.timed_bytes / fmax(run.timed_seconds, 1e-9));
    return GV_OK;
}

static enum gv_status find_slow(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                double *speeds, double *usual, struct gv_slow_memory *slow)
{
    const struct gv_region *region = sweeper->region;
    /* The first attempt of all also pays for the pace to rise and the clocks to wake. */
    GV_TRY(time_allocation(sweeper, test, 0, &speeds[0]));
    for (uint32_t i = 0; i < region->count; i++) {
        GV_TRY(time_allocation(sweeper, test, i, &speeds[i]));
        /* A small allocation may fit in a cache, so only the large ones set the standard. */
        if (region->allocations[i].bytes >= region->allocations[0].bytes / 2) {
            *usual = fmax(*usual, speeds[i]);
        }
    }
    for (uint32_t i = 0; i < region->count; i++) {
        const struct gv_allocation *allocation = &region->allocations[i];
        if (allocation->bytes < GV_MAX(MIN_TIMED_BYTES, region->allocations[0].bytes / 16)) {
            continue;
        }
        for (int tries = 1; tries < ATTEMPTS && speeds[i] * SLOW_RATIO < *usual; tries++) {
            GV_TRY(time_allocation(sweeper, test, i, &speeds[i]));
        }
        if (speeds[i] * SLOW_RATIO >= *usual) {
            continue;
        }
        if (slow->allocations++ == 0) {
            slow->first_offset = allocation->offset;
            slow->slowest_bytes_per_second = speeds[i];
            slow->usual_bytes_per_second = *usual;
        }
        slow->bytes += allocation->bytes;
        slow->slowest_bytes_per_second = fmin(slow->slowest_bytes_per_second, speeds[i]);
    }
    return GV_OK;
}

enum gv_status gv_time_allocations(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                   double *bytes_per_second, struct gv_slow_memory *slow)
{
    *bytes_per_second = 0;
    *slow = (struct gv_slow_memory){0};
    double *speeds = calloc(sweeper->region->count, sizeof *speeds);
    if (!speeds) {
        return gv_gpu_out_of_host_memory(sweeper->gpu);
    }
    enum gv_status status = find_slow(sweeper, test, speeds, bytes_per_second, slow);
    free(speeds);
    double slowest = slow->allocations ? slow->slowest_bytes_per_second : *bytes_per_second;
    sweeper->first_pace =
        fmax(sweeper->first_pace, slowest * GV_PACE_SECONDS / PACE_MARGIN / GV_SPAN_BYTES);
    return status;
}
