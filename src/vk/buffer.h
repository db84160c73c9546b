/* Storage buffers, each with an allocation of its own. */
#ifndef GV_VK_BUFFER_H
#define GV_VK_BUFFER_H

#include "vk/gpu.h"

enum gv_memory {
    GV_MEMORY_DEVICE, /* the device's own, like the region; not mapped */
    GV_MEMORY_HOST,   /* mapped, coherent, zeroed, and outside the device where there is a choice */
    GV_MEMORY_WINDOW, /* more of the device's own, on the few that have it: see struct gv_heap */
    GV_MEMORY_COUNT,
};

/* The strictest alignment that any device may ask of a range bound to a shader. */
enum {
    GV_RANGE_ALIGNMENT = 256
};

struct gv_buffer;

struct gv_range {
    struct gv_buffer *buffer;
    uint64_t offset;
    uint64_t bytes;
};

enum gv_status gv_buffer_create(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                struct gv_buffer **buffer);

/* Accepts NULL. Batches that use the buffer must have ended, or been destroyed. */
void gv_buffer_destroy(struct gv_buffer *buffer);

/* The contents of a GV_MEMORY_HOST buffer, aligned for any type. */
void *gv_buffer_data(const struct gv_buffer *buffer);

struct gv_range gv_buffer_whole(struct gv_buffer *buffer);

#endif
