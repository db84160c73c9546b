/* Prometheus's text format, of a run and of a fleet. No label names a test, an offset or a seed,
 * so the number of series for each device is fixed. */
#ifndef GV_REPORT_PROMETHEUS_RENDER_H
#define GV_REPORT_PROMETHEUS_RENDER_H

#include "report/common/text_buffer.h"
#include "report/fleet/fleet.h"

void gv_render_prometheus(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_fleet_prometheus(struct gv_text *text, const struct gpuvet_fleet *fleet);

#endif
