/* How much memory a device has, and how much of it is free. */
#ifndef GV_VK_HEAP_H
#define GV_VK_HEAP_H

#include "vk/gpu.h"

/* All that is the device's own. */
struct gv_heap {
    uint64_t bytes;
    uint64_t free_bytes; /* the driver's estimate, or all of the heap if it gives none */
    bool has_budget;     /* the estimate allows for what other programs hold */
    bool shares_host_memory;
    /* The estimate leaves other programs out unless the user has a privilege. */
    bool may_hide_others;
    /* Of `free_bytes`, those in a heap of their own, GV_MEMORY_WINDOW. Some of that heap is left
     * for what must be mapped, and does not count as free. */
    uint64_t window_bytes;
};

struct gv_heap gv_gpu_heap(struct gv_gpu *gpu);

/* Whether host memory lies beyond a link, and not where the device's own does. */
bool gv_gpu_has_link(const struct gv_gpu *gpu);

/* A card with 32 GiB or more of its own, which is fast enough to be worth larger host buffers. */
bool gv_gpu_is_large_card(const struct gv_gpu *gpu);

#endif
