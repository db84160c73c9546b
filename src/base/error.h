/* Failures of the public interface's calls. */
#ifndef GV_BASE_ERROR_H
#define GV_BASE_ERROR_H

#include "base/format.h"

#include <gpuvet/types.h>

/* Fills `error`, if there is one, and returns `status`. */
GV_PRINTF(3)
gpuvet_status gv_fail(gpuvet_error *error, gpuvet_status status, const char *format, ...);

static inline gpuvet_status gv_fail_out_of_memory(gpuvet_error *error)
{
    gv_fail(error, GPUVET_ERROR_OUT_OF_MEMORY, "out of memory");
    return GPUVET_ERROR_OUT_OF_MEMORY;
}

#endif
