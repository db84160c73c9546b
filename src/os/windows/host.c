#include "os/host.h"

#include "os/windows/system.h"

#include <stdlib.h>

void gv_host_name(char *name, size_t size)
{
    wchar_t wide[256];
    DWORD length = ARRAYSIZE(wide);
    gv_copy_as_utf8(name, size,
                    GetComputerNameExW(ComputerNameDnsHostname, wide, &length) ? wide : L"");
}

uint64_t gv_fresh_seed(void)
{
    unsigned high = 0;
    unsigned low = 0;
    if (rand_s(&high) == 0 && rand_s(&low) == 0) {
        return (uint64_t)high << 32 | low;
    }
    LARGE_INTEGER ticks;
    QueryPerformanceCounter(&ticks);
    return (uint64_t)ticks.QuadPart ^ (uint64_t)GetCurrentProcessId() << 42;
}

const char *gv_sysfs_root(void)
{
    return NULL;
}
