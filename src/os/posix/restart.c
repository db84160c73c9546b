/* The process keeps its id, so whoever waits for it or signals it notices nothing. */
#include "os/restart.h"

#include "os/descriptor.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define OWN_PROGRAM "/proc/self/exe"

enum {
    DESCRIPTORS = 1024
};

/* A report may go to one of these, as in --json /dev/fd/3. */
static bool is_inherited[DESCRIPTORS];

int gv_restart_take_state(char **state, size_t *bytes)
{
    *state = NULL;
    *bytes = 0;
    const char *number = getenv(GV_RESTART_VARIABLE);
    int failure = 0;
    if (number) {
        long file = strtol(number, NULL, 10);
        unsetenv(GV_RESTART_VARIABLE);
        bool is_open = file > STDERR_FILENO && file < INT_MAX && lseek((int)file, 0, SEEK_SET) == 0;
        failure = is_open ? gv_read_and_close((int)file, 0, SIZE_MAX, state, bytes) : EBADF;
    }
    for (int file = 0; file < DESCRIPTORS; file++) {
        is_inherited[file] = fcntl(file, F_GETFD) >= 0;
    }
    return failure;
}

static int write_all(int file, const char *bytes, size_t count)
{
    while (count > 0) {
        ssize_t written = write(file, bytes, count);
        if (written < 0 && errno != EINTR) {
            return errno;
        }
        bytes += written < 0 ? 0 : written;
        count -= written < 0 ? 0 : (size_t)written;
    }
    return 0;
}

/* What the driver has opened must close, or the GPU would keep the old process's context. */
static void close_on_exec(int kept)
{
    for (int file = 0; file < DESCRIPTORS; file++) {
        if (!is_inherited[file] && file != kept) {
            fcntl(file, F_SETFD, FD_CLOEXEC);
        }
    }
}

/* By its path if that still leads to it, since the process takes its name from there. */
static int execute(const char *const *arguments, char *const *environment)
{
    char path[PATH_MAX] = "";
    if (readlink(OWN_PROGRAM, path, sizeof path - 1) < 0) {
        return errno;
    }
    /* A program that was started as "ld.so PROGRAM" is not what the link names. */
    if (strncmp(strrchr(path, '/'), "/ld-", 4) == 0) {
        return ENOEXEC;
    }
    char *const *unchanged = NULL;
    memcpy(&unchanged, &arguments, sizeof unchanged);
    execve(path, unchanged, environment);
    execve(OWN_PROGRAM, unchanged, environment);
    return errno;
}

/* Not setenv(): threads of the driver may still be reading the environment. */
static int execute_with_state(const char *const *arguments, int file)
{
    size_t count = 0;
    while (environ && environ[count]) {
        count++;
    }
    char **environment = calloc(count + 2, sizeof *environment);
    if (!environment) {
        return ENOMEM;
    }
    char setting[64];
    snprintf(setting, sizeof setting, GV_RESTART_VARIABLE "=%d", file);
    environment[0] = setting;
    for (size_t i = 0; i < count; i++) {
        environment[i + 1] = environ[i];
    }
    close_on_exec(file);

    /* A blocked signal stays pending through execve(). */
    sigset_t stops;
    sigset_t before;
    sigemptyset(&stops);
    sigaddset(&stops, SIGINT);
    sigaddset(&stops, SIGTERM);
    sigaddset(&stops, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &stops, &before);
    int failure = gv_signals_stop_signal() ? EINTR : execute(arguments, environment);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(environment);
    return failure;
}

int gv_restart(const char *const *arguments, const char *state, size_t bytes, int status)
{
    (void)status;
    /* Older C libraries, and Android's, lack the function. */
    int file = (int)syscall(SYS_memfd_create, "gpuvet", 0);
    if (file < 0) {
        return errno;
    }
    int failure = write_all(file, state, bytes);
    failure = failure ? failure : execute_with_state(arguments, file);
    close(file);
    return failure;
}
