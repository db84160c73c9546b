/* What Linux tells of the programs that use a GPU, in /proc/PID/fdinfo. */
#ifndef GV_SENSORS_DRM_CLIENTS_H
#define GV_SENSORS_DRM_CLIENTS_H

#include <stdbool.h>
#include <stdint.h>

/* The programs that this user may see on one GPU, this one included. */
struct gv_drm_clients {
    uint32_t programs;
    bool tells_memory;
    uint64_t resident_bytes; /* of the card's own memory */
};

/* GPUVET_PROCFS may name another folder than /proc. */
struct gv_drm_clients gv_find_drm_clients(const char *pci);

#endif
