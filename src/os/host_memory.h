#ifndef GV_OS_HOST_MEMORY_H
#define GV_OS_HOST_MEMORY_H

#include <stdint.h>

/* The memory that this process can take without harm: what is free, within its control group's
 * limit and its address space, and less what Android's low-memory killer wants. */
uint64_t gv_host_free_bytes(void);

/* With this much free, a driver that says that the host is out of memory means something else. */
#define GV_AMPLE_HOST_BYTES (UINT64_C(512) << 20)

/* What is left of the limit that video memory counts against, or UINT64_MAX if there is none. On
 * Windows that is the commit limit: RAM plus the page file, which may grow. */
uint64_t gv_host_commit_bytes(void);

#endif
