/* Prometheus's text format, of a run, a fleet and a list. No label of a run names a test, an offset
 * or a seed, so the number of series for each device is bounded. */
#ifndef GV_REPORT_PROMETHEUS_RENDER_H
#define GV_REPORT_PROMETHEUS_RENDER_H

#include "base/text_buffer.h"
#include "model/list.h"
#include "report/fleet/fleet.h"

void gv_render_prometheus(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_fleet_prometheus(struct gv_text *text, const struct gpuvet_fleet *fleet);
void gv_render_list_prometheus(struct gv_text *text, const struct gpuvet_list *list);

#endif
