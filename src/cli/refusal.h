/* The parser's failures. Each fills `error` and returns its status. */
#ifndef GV_CLI_REFUSAL_H
#define GV_CLI_REFUSAL_H

#include "base/macros.h"

#include <gpuvet/types.h>

GV_PRINTF(2) gpuvet_status gv_refuse(gpuvet_error *error, const char *format, ...);
gpuvet_status gv_refuse_for_memory(gpuvet_error *error);

#endif
