/* Times each allocation. One that is far slower than the rest, or no faster than the link, is
 * probably not in the card's memory. */
#include "harness/sweep/sweeper_private.h"

#include "vk/heap.h"

#include <math.h>
#include <stdlib.h>

/* Host memory across the bus is ten times slower or more; parts of one card differ far less. */
#define SLOW_RATIO 4.0
/* The slowest cards, with DDR3 on a narrow bus, are about twice as fast as their link. */
#define LINK_RATIO 1.3
/* On less than these, overheads and caches say more than the memory does. */
#define MIN_TIMED_BYTES (4 * GV_MIB)
#define MIN_LINK_SECONDS 1e-3
#define LINK_BYTES (32 * GV_MIB)
/* Clocks that were still rising, or another program, may have slowed an attempt. So a slow
 * allocation gets this many, and more until the device has been busy for this long. */
#define WAKING_SECONDS 0.3
enum {
    ATTEMPTS = 4
};
/* No kernel is expected to be this many times slower than its cost says. */
#define PACE_MARGIN 16.0

static const struct gv_sweep timed_write = {
    .action = GV_ACTION_WRITE,
    .pattern.kind = GV_PATTERN_ADDRESS,
    .timed = true,
};

static double speed_of(const struct gv_script_run *run)
{
    return (double)run->timed_bytes / fmax(run->timed_seconds, 1e-9);
}

static enum gv_status time_allocation(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                      uint32_t index)
{
    struct gv_sweep write = timed_write;
    write.offset = sweeper->region->allocations[index].offset;
    write.bytes = sweeper->region->allocations[index].bytes;
    struct gv_script_run run;
    GV_TRY(gv_sweeper_run_one(sweeper, test, &write, &run));
    double *best = &sweeper->placement.allocations[index].speed;
    *best = fmax(*best, speed_of(&run));
    return GV_OK;
}

/* The same write, to host memory. Links slow down when idle, so the best of all times counts. */
static enum gv_status time_link(struct gv_sweeper *sweeper, struct gv_test_context *test)
{
    struct gv_placement *placement = &sweeper->placement;
    if (!placement->host.buffer) {
        return GV_OK;
    }
    struct gv_sweep write = timed_write;
    write.bytes = placement->host.bytes;
    struct gv_script script = {.sweeps = &write, .count = 1};
    struct gv_script_run run = {.script = &script, .test = test, .is_private = true};
    struct gv_pace *pace = &sweeper->kernels[gv_kernel_index(&write)].pace;
    struct gv_pace of_device = *pace;
    *pace = placement->link_pace;
    enum gv_status status = gv_schedule_script(
        sweeper, &(struct gv_region){&placement->host, 1, .bytes = write.bytes}, &run);
    placement->link_pace = *pace;
    *pace = of_device;
    if (status == GV_OK) {
        placement->link_speed = fmax(placement->link_speed, speed_of(&run));
    }
    return status;
}

static enum gv_status set_up(struct gv_sweeper *sweeper, struct gv_test_context *test)
{
    struct gv_placement *placement = &sweeper->placement;
    placement->allocations = calloc(sweeper->region->count, sizeof *placement->allocations);
    if (!placement->allocations) {
        return gv_gpu_out_of_host_memory(sweeper->gpu);
    }
    placement->link_pace.units = GV_FIRST_PACE;
    placement->host.bytes = GV_MIN(sweeper->region->allocations[0].bytes, LINK_BYTES);
    /* The host's clock would add the same delay to both speeds, and so make them alike. */
    if (gv_gpu_has_link(sweeper->gpu) && gv_gpu_capabilities(sweeper->gpu)->timestamps &&
        placement->host.bytes >= MIN_TIMED_BYTES) {
        GV_TRY(gv_buffer_create(sweeper->gpu, GV_MEMORY_HOST, placement->host.bytes,
                                &placement->host.buffer));
    }
    /* The first attempts also pay for the pace to rise, and for pages to be touched. */
    GV_TRY(time_allocation(sweeper, test, 0));
    return time_link(sweeper, test);
}

static bool is_like_link(const struct gv_sweeper *sweeper, uint32_t index)
{
    double speed = sweeper->placement.allocations[index].speed;
    return speed < LINK_RATIO * sweeper->placement.link_speed &&
           (double)sweeper->region->allocations[index].bytes / speed >= MIN_LINK_SECONDS;
}

static bool looks_slow(const struct gv_sweeper *sweeper, uint32_t index, double usual)
{
    const struct gv_allocation *allocations = sweeper->region->allocations;
    return allocations[index].bytes >= GV_MAX(MIN_TIMED_BYTES, allocations[0].bytes / 16) &&
           (sweeper->placement.allocations[index].speed * SLOW_RATIO < usual ||
            is_like_link(sweeper, index));
}

/* A small allocation may fit in a cache, so only the large ones set the standard. */
static double usual_speed(const struct gv_sweeper *sweeper)
{
    const struct gv_region *region = sweeper->region;
    double usual = 0;
    for (uint32_t i = 0; i < region->count; i++) {
        if (region->allocations[i].bytes >= region->allocations[0].bytes / 2) {
            usual = fmax(usual, sweeper->placement.allocations[i].speed);
        }
    }
    return usual;
}

static enum gv_status time_all(struct gv_sweeper *sweeper, struct gv_test_context *test)
{
    const struct gv_region *region = sweeper->region;
    double started = gv_gpu_now(sweeper->gpu);
    for (uint32_t i = 0; i < region->count; i++) {
        sweeper->placement.allocations[i].speed = 0;
        GV_TRY(time_allocation(sweeper, test, i));
    }
    GV_TRY(time_link(sweeper, test));
    double usual = usual_speed(sweeper);
    for (uint32_t i = 0; i < region->count; i++) {
        for (int tries = 1;
             looks_slow(sweeper, i, usual) &&
             (tries < ATTEMPTS || gv_gpu_now(sweeper->gpu) - started < WAKING_SECONDS);
             tries++) {
            GV_TRY(time_allocation(sweeper, test, i));
        }
    }
    return GV_OK;
}

static void add_range(struct gv_slow_memory *slow, const struct gv_allocation *allocation)
{
    uint64_t end = allocation->offset + allocation->bytes;
    if (slow->range_count > 0 && slow->ranges[slow->range_count - 1].end == allocation->offset) {
        slow->ranges[slow->range_count - 1].end = end;
    } else if (slow->range_count < GV_COUNT_OF(slow->ranges)) {
        slow->ranges[slow->range_count].begin = allocation->offset;
        slow->ranges[slow->range_count++].end = end;
    }
}

/* `ends_pass` if the region has been tested since the last time. */
static void judge(struct gv_sweeper *sweeper, bool ends_pass, struct gv_placement_result *found)
{
    struct gv_slow_memory *slow = &found->slow;
    for (uint32_t i = 0; i < sweeper->region->count; i++) {
        const struct gv_allocation *allocation = &sweeper->region->allocations[i];
        struct gv_placed_allocation *placed = &sweeper->placement.allocations[i];
        bool is_slow = looks_slow(sweeper, i, found->bytes_per_second);
        placed->is_covered = ends_pass && (placed->is_covered || (!placed->was_slow && !is_slow));
        placed->was_slow = is_slow;
        if (gv_gpu_has_link(sweeper->gpu) && (ends_pass ? !placed->is_covered : is_slow)) {
            found->host_bytes += allocation->bytes;
        }
        if (!is_slow) {
            continue;
        }
        if (slow->allocations++ == 0) {
            slow->first_offset = allocation->offset;
            slow->slowest_bytes_per_second = placed->speed;
            slow->usual_bytes_per_second = found->bytes_per_second;
            slow->link_bytes_per_second = sweeper->placement.link_speed;
        }
        slow->bytes += allocation->bytes;
        add_range(slow, allocation);
        slow->slowest_bytes_per_second = fmin(slow->slowest_bytes_per_second, placed->speed);
    }
}

enum gv_status gv_check_placement(struct gv_sweeper *sweeper, struct gv_test_context *test,
                                  bool ends_pass, struct gv_placement_result *found)
{
    if (!sweeper->placement.allocations) {
        GV_TRY(set_up(sweeper, test));
    }
    GV_TRY(time_all(sweeper, test));
    *found = (struct gv_placement_result){.bytes_per_second = usual_speed(sweeper)};
    judge(sweeper, ends_pass, found);
    double slowest =
        found->slow.allocations ? found->slow.slowest_bytes_per_second : found->bytes_per_second;
    sweeper->first_pace =
        fmax(GV_FIRST_PACE, slowest * GV_PACE_SECONDS / PACE_MARGIN / GV_SPAN_BYTES);
    return GV_OK;
}
