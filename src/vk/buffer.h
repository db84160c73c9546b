/* Buffers, each with an allocation of its own. */
#ifndef GV_VK_BUFFER_H
#define GV_VK_BUFFER_H

#include "vk/gpu.h"

enum gv_memory {
    GV_MEMORY_DEVICE, /* the device's own, like the region; not mapped */
    GV_MEMORY_HOST,   /* mapped, coherent, zeroed, and outside the device where there is a choice */
    GV_MEMORY_WINDOW, /* more of the device's own, on the few that have it: see struct gv_heap */
    GV_MEMORY_COUNT,
};

enum {
    GV_RANGE_ALIGNMENT = 256, /* the most that a device may ask of a range bound to a shader */
    GV_UNIFORM_BYTES = 16384, /* the longest uniform buffer that every device can bind */
};

struct gv_buffer;

struct gv_range {
    struct gv_buffer *buffer;
    uint64_t offset;
    uint64_t bytes;
};

/* For copies, and for shaders as a storage buffer. */
enum gv_status gv_buffer_create(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                struct gv_buffer **buffer);

/* It can also be a uniform buffer and, with GV_FEATURE_BUFFER_ADDRESSES, has an address. */
enum gv_status gv_buffer_create_general(struct gv_gpu *gpu, enum gv_memory memory, uint64_t bytes,
                                        struct gv_buffer **buffer);

/* Accepts NULL. Batches that use the buffer must have ended, or been destroyed. */
void gv_buffer_destroy(struct gv_buffer *buffer);

/* The contents of a GV_MEMORY_HOST buffer, aligned for any type. */
void *gv_buffer_data(const struct gv_buffer *buffer);

struct gv_range gv_buffer_whole(struct gv_buffer *buffer);

/* What a shader calls the first byte of a buffer that has an address. */
uint64_t gv_buffer_address(const struct gv_buffer *buffer);

#endif
