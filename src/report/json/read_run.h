/* From the JSON document of a run to the result model. */
#ifndef GV_REPORT_JSON_READ_RUN_H
#define GV_REPORT_JSON_READ_RUN_H

#include "model/report.h"

#include <jansson.h>

/* One of the causes for which a file is refused. */
#define GV_IS_A_FLEET_SUMMARY "a summary of a fleet, not the report of a run"

gpuvet_status gv_read_json(const json_t *root, struct gpuvet_report **report, gpuvet_error *error);

#endif
