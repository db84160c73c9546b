#ifndef GV_OS_HOST_H
#define GV_OS_HOST_H

#include <stddef.h>
#include <stdint.h>

/* "" if unknown. */
void gv_host_name(char *name, size_t size);

uint64_t gv_fresh_seed(void);

/* "/sys", or what GPUVET_SYSFS names: containers may mount the host's elsewhere. NULL on a
 * system that has none. */
const char *gv_sysfs_root(void);

#endif
