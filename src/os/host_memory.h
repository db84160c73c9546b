#ifndef GV_OS_HOST_MEMORY_H
#define GV_OS_HOST_MEMORY_H

#include <stdint.h>

/* The memory that this process can take without harm: what is free, within its control group's
 * limit and its address space, and less what Android's low-memory killer wants. */
uint64_t gv_host_free_bytes(void);

#endif
