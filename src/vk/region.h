/* The memory under test: many allocations, addressed as one run of bytes. */
#ifndef GV_VK_REGION_H
#define GV_VK_REGION_H

#include "vk/buffer.h"

/* Every allocation is a multiple of this. */
#define GV_REGION_GRANULE (256 * GV_KIB)

struct gv_allocation {
    struct gv_buffer *buffer;
    uint64_t offset; /* in the region */
    uint64_t bytes;
};

/* Starts zeroed. */
struct gv_region {
    struct gv_allocation *allocations;
    uint32_t count;
    uint64_t bytes;
    bool met_device_limit; /* the driver said that the device has no more */
    bool met_commit_limit; /* which cut it short: see gv_host_commit_bytes() */
};

/* Grows or shrinks the region towards `bytes`, a multiple of the granule. Running out of memory
 * is no failure: the region then ends up smaller. */
enum gv_status gv_region_resize(struct gv_region *region, struct gv_gpu *gpu, uint64_t bytes);

/* The same for `bytes` more, of GV_MEMORY_WINDOW. */
enum gv_status gv_region_add_window(struct gv_region *region, struct gv_gpu *gpu, uint64_t bytes);

void gv_region_finish(struct gv_region *region);

/* From `offset`, which lies in the region, to the end of its allocation. */
struct gv_range gv_region_from(const struct gv_region *region, uint64_t offset);

#endif
