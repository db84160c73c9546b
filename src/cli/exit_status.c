#include "cli/exit_status.h"

#include <errno.h>
#include <signal.h>

int gv_exit_for_verdict(gpuvet_verdict verdict, int stop_signal)
{
    switch (verdict) {
    case GPUVET_VERDICT_PASS:
        return GV_EXIT_PASS;
    case GPUVET_VERDICT_FAIL:
        return GV_EXIT_FAIL;
    case GPUVET_VERDICT_DEVICE_ERROR:
        return GV_EXIT_DEVICE_ERROR;
    case GPUVET_VERDICT_INTERRUPTED:
        return GV_EXIT_SIGNAL + (stop_signal ? stop_signal : SIGINT);
    default:
        return GV_EXIT_NOT_TESTED;
    }
}

int gv_exit_for_status(gpuvet_status status)
{
    switch (status) {
    case GPUVET_ERROR_USAGE:
        return GV_EXIT_USAGE;
    case GPUVET_ERROR_DEVICE:
        return GV_EXIT_DEVICE_ERROR;
    default:
        return GV_EXIT_NOT_TESTED;
    }
}

int gv_exit_for_text(int failure)
{
    if (failure == EPIPE) {
        return GV_EXIT_SIGNAL + GV_BROKEN_PIPE_SIGNAL;
    }
    return failure ? GV_EXIT_NOT_TESTED : GV_EXIT_PASS;
}

static int severity(int status)
{
    switch (status) {
    case GV_EXIT_FAIL:
        return 5;
    case GV_EXIT_DEVICE_ERROR:
        return 4;
    case GV_EXIT_USAGE:
        return 3;
    case GV_EXIT_NOT_TESTED:
        return 2;
    case GV_EXIT_PASS:
        return 0;
    default:
        return 1;
    }
}

int gv_exit_worse(int status, int other)
{
    return severity(other) > severity(status) ? other : status;
}
