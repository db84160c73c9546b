/* How much of a device's memory is tested. */
#ifndef GV_RUN_SIZING_H
#define GV_RUN_SIZING_H

#include "model/report.h"
#include "vk/heap.h"
#include "vk/region.h"

/* All zero asks for the default. */
struct gv_size_request {
    uint64_t bytes;
    double percent;
    bool max;
};

struct gv_size_plan {
    uint64_t free_bytes;
    uint64_t wanted;
    uint64_t from_window; /* the part of `wanted` that the main heap cannot give */
    uint64_t least;       /* with less than this, the device is not tested */
    uint64_t most;        /* what can be asked for */
    uint64_t headroom;    /* to give back if the device runs out before `wanted` */
    bool exact;           /* the caller named the size */
};

struct gv_size_plan gv_plan_size(const struct gv_size_request *request, const struct gv_heap *heap,
                                 gpuvet_device_type type, uint64_t host_free_bytes);

/* What the user must hear of an allocation. */
struct gv_size_remarks {
    struct gv_outcome refusal; /* has a cause if too little could be had */
    char warning[GV_REASON_SIZE];
    char note[GV_REASON_SIZE];
    uint64_t free_bytes; /* like the next, as in struct gv_examination */
    uint64_t granted_bytes;
};

/* Allocates the region. A refusal is GV_OK. `remarks` starts zeroed. */
enum gv_status gv_allocate_region(struct gv_gpu *gpu, const char *pci,
                                  const struct gv_size_request *request, struct gv_region *region,
                                  struct gv_size_remarks *remarks);

#endif
