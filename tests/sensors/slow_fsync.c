/* Preloaded to stand in for a stalling disk: the first fsync() after a second takes five. */
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static double loaded;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

__attribute__((constructor)) static void note_time(void)
{
    loaded = now();
}

int fsync(int fd)
{
    static bool has_stalled;
    if (!has_stalled && now() - loaded > 1) {
        has_stalled = true;
        fputs("fsync stalls\n", stderr);
        sleep(5);
    }
    return fdatasync(fd);
}
