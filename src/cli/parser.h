/* From the command line to a request. */
#ifndef GV_CLI_PARSER_H
#define GV_CLI_PARSER_H

#include "cli/request.h"

/* The request points into `argv`, and is to be finished even after a failure. */
gpuvet_status gv_request_init(struct gv_request *request, int argc, char **argv,
                              gpuvet_error *error);
void gv_request_finish(struct gv_request *request);

#endif
