#include "os/host_memory.h"

#include "os/windows/system.h"

uint64_t gv_host_free_bytes(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    if (!GlobalMemoryStatusEx(&memory)) {
        return 0;
    }
    /* "PageFile" is what the process may still commit. */
    uint64_t allowed = memory.ullAvailPageFile < memory.ullAvailVirtual ? memory.ullAvailPageFile
                                                                        : memory.ullAvailVirtual;
    return memory.ullAvailPhys < allowed ? memory.ullAvailPhys : allowed;
}

uint64_t gv_host_commit_bytes(void)
{
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? memory.ullAvailPageFile : 0;
}
