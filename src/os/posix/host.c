#include "os/host.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

void gv_host_name(char *name, size_t size)
{
    struct utsname system;
    snprintf(name, size, "%s", uname(&system) == 0 ? system.nodename : "");
}

uint64_t gv_fresh_seed(void)
{
    uint64_t seed = 0;
    int source = open("/dev/urandom", O_RDONLY | O_CLOEXEC);
    bool filled = source >= 0 && read(source, &seed, sizeof seed) == (ssize_t)sizeof seed;
    if (source >= 0) {
        close(source);
    }
    if (!filled) {
        struct timespec now = {0};
        clock_gettime(CLOCK_REALTIME, &now);
        seed = ((uint64_t)now.tv_sec << 30) ^ (uint64_t)now.tv_nsec ^ ((uint64_t)getpid() << 42);
    }
    return seed;
}

const char *gv_sysfs_root(void)
{
    const char *root = getenv("GPUVET_SYSFS");
    return root && *root ? root : "/sys";
}
