/* From the JSON document of a run to the result model. */
#ifndef GV_REPORT_JSON_READ_RUN_H
#define GV_REPORT_JSON_READ_RUN_H

#include "model/report.h"

#include <jansson.h>

gpuvet_status gv_read_json(const json_t *root, struct gpuvet_report **report, gpuvet_error *error);

#endif
