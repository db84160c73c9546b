/* Telling which results are of one host, and of one GPU. */
#ifndef GV_REPORT_FLEET_IDENTITY_H
#define GV_REPORT_FLEET_IDENTITY_H

#include "report/fleet/fleet.h"

/* For qsort(). By host; by that and the PCI address; and by those and the UUID. */
int gv_order_of_hosts(const struct gv_fleet_row *a, const struct gv_fleet_row *b);
int gv_order_of_slots(const struct gv_fleet_row *a, const struct gv_fleet_row *b);
int gv_order_of_places(const struct gv_fleet_row *a, const struct gv_fleet_row *b);

/* The earlier first. Of two at one time, the worse is taken for the later. */
int gv_order_of_dates(const struct gv_fleet_row *a, const struct gv_fleet_row *b);

/* Of two rows that have their `gpu`. */
int gv_by_gpu_and_date(const void *left, const void *right);

/* Sets each row's `node`, `card` and `gpu`, and sorts the rows by GPU and date. The numbers are
 * below the number of rows. */
void gv_identify_gpus(struct gpuvet_fleet *fleet);

#endif
