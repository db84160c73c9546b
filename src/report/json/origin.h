/* Whether a JSON document is the report of a run, in a schema that this version reads. */
#ifndef GV_REPORT_JSON_ORIGIN_H
#define GV_REPORT_JSON_ORIGIN_H

#include "base/error.h"

#include <jansson.h>

/* Ends the message for gpuvet's other documents. */
#define GV_IS_NOT_A_RUN ", not the report of a run"

gpuvet_status gv_check_origin(const json_t *root, gpuvet_error *error);

/* The same from the text, without the tree, which takes up to a hundred times as much memory. */
gpuvet_status gv_check_origin_of_text(const char *bytes, size_t count, gpuvet_error *error);

#endif
