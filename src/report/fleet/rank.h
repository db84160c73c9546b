/* Comparing a fleet's results with each other, by sorting: the time grows as n log n. */
#ifndef GV_REPORT_FLEET_RANK_H
#define GV_REPORT_FLEET_RANK_H

#include "report/fleet/fleet.h"

/* Finds the slow cards, counts, and puts the rows in the order they are shown. */
void gv_fleet_rank(struct gpuvet_fleet *fleet);

#endif
