/* A fleet of one report, which is shown as that run. */
#ifndef GV_REPORT_FLEET_ONE_REPORT_H
#define GV_REPORT_FLEET_ONE_REPORT_H

#include "report/fleet/fleet.h"

/* Takes the report, which may be NULL, and makes it the `only_report` with the fleet's options
 * applied. If a term of --device matches nothing, the fleet's own view says so instead. */
void gv_fleet_stand_for(struct gpuvet_fleet *fleet, struct gpuvet_report *report);

#endif
