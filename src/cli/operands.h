/* The arguments of a run that are no options. */
#ifndef GV_CLI_OPERANDS_H
#define GV_CLI_OPERANDS_H

#include "cli/request.h"

/* Reads MemtestG80's two numbers, MiB and passes, into the request's options. */
gpuvet_status gv_read_operands(struct gv_request *request, gpuvet_error *error);

#endif
