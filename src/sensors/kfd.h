/* AMD's GPUs, as the kernel's compute topology lists them. */
#ifndef GV_SENSORS_KFD_H
#define GV_SENSORS_KFD_H

#include <stdbool.h>
#include <stdint.h>

struct gv_kfd_gpu {
    char address[32];
    uint64_t unique_id;
    uint64_t target;   /* 100300 for gfx1030 */
    uint32_t bus_bits; /* of its memory; 0 if not told */
    bool is_partition;
    bool is_compute_only; /* an Instinct */
};

/* The next GPU from `node` on, which starts at 0. Those that a control group denies cannot be
 * read, and are left out. */
bool gv_next_kfd_gpu(unsigned *node, struct gv_kfd_gpu *gpu);

#endif
