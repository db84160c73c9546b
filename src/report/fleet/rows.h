/* Reducing a report to a fleet's rows. */
#ifndef GV_REPORT_FLEET_ROWS_H
#define GV_REPORT_FLEET_ROWS_H

#include "report/fleet/fleet.h"

void gv_fleet_add_report(struct gpuvet_fleet *fleet, const char *file,
                         const struct gpuvet_report *report);
void gv_fleet_add_unreadable(struct gpuvet_fleet *fleet, const char *file, const char *cause);

/* A row of GV_SUBJECT_FILE, which is yet to be added. */
struct gv_fleet_row gv_untested_row(struct gpuvet_fleet *fleet, const char *file,
                                    const char *cause);

/* As far as its command line tells. --strict fails a run's own warnings only for GV_REACH_ALL. */
enum gv_reach gv_reach_of(const struct gpuvet_report *report);

#endif
