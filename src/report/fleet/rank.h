/* Comparing a fleet's results with each other, by sorting: the time grows as n log n. */
#ifndef GV_REPORT_FLEET_RANK_H
#define GV_REPORT_FLEET_RANK_H

#include "report/fleet/fleet.h"

/* Finds the outliers, applies the options, counts, and puts the rows and the entries in the order
 * they are shown. Does nothing if no row was added since. */
void gv_fleet_rank(struct gpuvet_fleet *fleet);

#endif
