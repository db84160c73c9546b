/* Comparing how many GPUs the nodes have. */
#ifndef GV_REPORT_FLEET_NODES_H
#define GV_REPORT_FLEET_NODES_H

#include "report/fleet/fleet.h"

/* Fills `short_nodes`, once the rows have their nodes. Reorders the rows. */
void gv_find_short_nodes(struct gpuvet_fleet *fleet);

#endif
