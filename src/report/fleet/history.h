/* Each GPU's results by date, and what they show together. */
#ifndef GV_REPORT_FLEET_HISTORY_H
#define GV_REPORT_FLEET_HISTORY_H

#include "report/fleet/fleet.h"

/* Makes the fleet's entries, from rows that are in the order in which they are shown. */
void gv_gather_entries(struct gpuvet_fleet *fleet);

/* From a GPU's first result that is like its latest, to that. */
struct gv_speed_trend {
    const struct gv_fleet_row *first; /* NULL without two like results of different dates */
    const struct gv_fleet_row *last;
    double change; /* -0.1 for a tenth slower */
    int direction; /* -1, 1, or 0 for a change that is within the usual scatter */
};

/* For bandwidth and arithmetic. */
struct gv_speed_trend gv_trend_of(const struct gv_fleet_entry *entry, enum gv_aspect aspect);

/* The latest result that has the figure, or else the latest of all. */
const struct gv_fleet_row *gv_latest_with(const struct gv_fleet_entry *entry,
                                          enum gv_aspect aspect);

#endif
