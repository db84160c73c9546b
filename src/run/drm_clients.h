/* What Linux tells of the programs that use a GPU, in /proc/PID/fdinfo. */
#ifndef GV_RUN_DRM_CLIENTS_H
#define GV_RUN_DRM_CLIENTS_H

#include <stdbool.h>
#include <stdint.h>

/* The video memory that the programs which this user may see hold on the card at `pci`, this one
 * included. False if the system does not tell. GPUVET_PROCFS may name another folder than /proc. */
bool gv_drm_resident_bytes(const char *pci, uint64_t *bytes);

#endif
