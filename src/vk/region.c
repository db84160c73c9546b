#include "vk/region.h"

#include "os/clock.h"
#include "os/host_memory.h"
#include "vk/private.h"

#include <stdlib.h>
#include <string.h>

/* Vulkan guarantees allocations of 1 GiB, and 4096 of them. Some are left for the tests. */
#define LARGEST_ALLOCATION GV_GIB
enum {
    MAX_ALLOCATIONS = 3840
};

/* Programs fail at the commit limit, so this much of it is left, or a quarter if that is less. */
#define COMMIT_RESERVE GV_GIB
#define PAGE_FILE_WAIT_SECONDS 3.0

static void shrink(struct gv_region *region, uint64_t bytes)
{
    while (region->count > 0 && region->bytes > bytes) {
        const struct gv_allocation *last = &region->allocations[--region->count];
        gv_buffer_destroy(last->buffer);
        region->bytes -= last->bytes;
    }
}

/* A driver that overstates its heap may go on allocating from the host until that dies. */
static bool is_draining_host(uint64_t free_at_start)
{
    uint64_t free_now = gv_host_free_bytes();
    /* What is free also falls with the commit limit, though the memory is the card's. */
    return free_now < free_at_start / 16 && free_at_start - free_now > GV_GIB / 2 &&
           free_now < gv_host_commit_bytes() / 2;
}

/* How much of `bytes` fits under the commit limit. Windows enlarges the page file near that. */
static uint64_t await_commit(struct gv_gpu *gpu, uint64_t bytes, uint64_t reserve)
{
    double end = gv_now() + PAGE_FILE_WAIT_SECONDS;
    while (gv_host_commit_bytes() < reserve + bytes && gv_now() < end &&
           gv_gpu_poll(gpu) == GV_OK) {
        gv_sleep(0.05);
    }
    uint64_t left = gv_host_commit_bytes();
    return GV_MIN(bytes, left - GV_MIN(left, reserve));
}

static enum gv_status grow(struct gv_region *region, struct gv_gpu *gpu, enum gv_memory memory,
                           uint64_t bytes)
{
    if (!region->allocations) {
        region->allocations = calloc(MAX_ALLOCATIONS, sizeof *region->allocations);
        if (!region->allocations) {
            return gv_gpu_out_of_host_memory(gpu);
        }
    }
    uint64_t host_free = gv_host_free_bytes();
    uint64_t reserve = GV_MIN(COMMIT_RESERVE, gv_host_commit_bytes() / 4);
    uint64_t piece = GV_MIN(LARGEST_ALLOCATION, gpu->capabilities.max_allocation_bytes);
    bool is_last = false;
    while (region->count < MAX_ALLOCATIONS && !is_last) {
        piece = GV_MIN(piece, bytes - region->bytes);
        uint64_t allowed = piece > 0 ? await_commit(gpu, piece, reserve) : 0;
        is_last = allowed < piece;
        region->met_commit_limit |= is_last;
        piece = allowed / GV_REGION_GRANULE * GV_REGION_GRANULE;
        if (piece == 0 || is_draining_host(host_free)) {
            break;
        }
        GV_TRY(gv_gpu_poll(gpu));
        struct gv_buffer *buffer = NULL;
        enum gv_status status = gv_buffer_create(gpu, memory, piece, &buffer);
        if (status == GV_OUT_OF_MEMORY) {
            region->met_device_limit = piece < 2 * GV_REGION_GRANULE &&
                                       strstr(gv_gpu_failure(gpu, status).message,
                                              gv_result_text(VK_ERROR_OUT_OF_DEVICE_MEMORY).text);
            /* The size never grows again, so there are a dozen refusals at most. */
            piece /= 2;
            continue;
        }
        GV_TRY(status);
        region->allocations[region->count++] = (struct gv_allocation){buffer, region->bytes, piece};
        region->bytes += piece;
    }
    return GV_OK;
}

enum gv_status gv_region_resize(struct gv_region *region, struct gv_gpu *gpu, uint64_t bytes)
{
    shrink(region, bytes);
    return grow(region, gpu, GV_MEMORY_DEVICE, bytes);
}

enum gv_status gv_region_add_window(struct gv_region *region, struct gv_gpu *gpu, uint64_t bytes)
{
    return grow(region, gpu, GV_MEMORY_WINDOW, region->bytes + bytes);
}

void gv_region_finish(struct gv_region *region)
{
    shrink(region, 0);
    free(region->allocations);
    *region = (struct gv_region){0};
}

struct gv_range gv_region_from(const struct gv_region *region, uint64_t offset)
{
    uint32_t low = 0;
    uint32_t high = region->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (region->allocations[middle].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const struct gv_allocation *allocation = &region->allocations[low];
    uint64_t inside = offset - allocation->offset;
    return (struct gv_range){allocation->buffer, inside, allocation->bytes - inside};
}
