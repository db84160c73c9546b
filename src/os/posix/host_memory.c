#include "os/host_memory.h"

#include "os/posix/cgroup.h"
#include "os/posix/kernel_text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#define MIB (UINT64_C(1) << 20)

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t pages_to_bytes(long pages)
{
    return pages > 0 ? (uint64_t)pages * (uint64_t)sysconf(_SC_PAGESIZE) : 0;
}

static uint64_t meminfo_bytes(const char *meminfo, const char *key, int pages_name)
{
    uint64_t kib = 0;
    return gv_kernel_field(meminfo, key, &kib) ? kib * 1024 : pages_to_bytes(sysconf(pages_name));
}

static uint64_t system_free_bytes(void)
{
    char *meminfo = gv_kernel_text("/proc", "meminfo");
    uint64_t bytes = meminfo_bytes(meminfo, "MemAvailable:", _SC_AVPHYS_PAGES);
#ifdef __ANDROID__
    /* The low-memory killer acts well before memory runs out, at levels that only the system may
     * read. Android's own go up to 315 MiB; the eighth is for makers that raise them, and keeps
     * the page cache from thrashing, for which it kills too. */
    uint64_t eighth = meminfo_bytes(meminfo, "MemTotal:", _SC_PHYS_PAGES) / 8;
    bytes -= smaller(bytes, eighth > 384 * MIB ? eighth : 384 * MIB);
#endif
    free(meminfo);
    return bytes;
}

/* From the list of mappings: under an emulator, the kernel's own total counts the emulator too. */
static uint64_t mapped_bytes(void)
{
    char *maps = gv_kernel_text("/proc/self", "maps");
    uint64_t total = 0;
    for (char *line = maps; line && *line; line += *line == '\n') {
        uint64_t start = strtoull(line, &line, 16);
        total += *line == '-' ? strtoull(line + 1, &line, 16) - start : 0;
        line += strcspn(line, "\n");
    }
    free(maps);
    return total;
}

static uint64_t free_address_space(void)
{
    /* Of a 32-bit process's 3 GiB, a third is left to drivers and to gaps between mappings. */
    uint64_t space = sizeof(void *) == 4 ? 2048 * MIB : UINT64_MAX;
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        space = smaller(space, limit.rlim_cur);
    }
    return space == UINT64_MAX ? space : space - smaller(space, mapped_bytes());
}

uint64_t gv_host_free_bytes(void)
{
    uint64_t allowed = smaller(gv_cgroup_own_limits().free_bytes, free_address_space());
    return smaller(system_free_bytes(), allowed);
}

uint64_t gv_host_commit_bytes(void)
{
    return UINT64_MAX;
}
