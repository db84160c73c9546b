/* The formats for a terminal: every result, the summary alone, a line for each device, or a line
 * for each warning. */
#ifndef GV_REPORT_TEXT_RENDER_H
#define GV_REPORT_TEXT_RENDER_H

#include "model/list.h"
#include "report/fleet/fleet.h"
#include "report/text/printer.h"

void gv_render_text(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_summary(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_brief(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_warnings(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_fleet_text(const struct gv_printer *printer, const struct gpuvet_fleet *fleet);
void gv_render_fleet_summary(const struct gv_printer *printer, const struct gpuvet_fleet *fleet);
void gv_render_fleet_brief(const struct gv_printer *printer, const struct gpuvet_fleet *fleet);
void gv_render_fleet_warnings(const struct gv_printer *printer, const struct gpuvet_fleet *fleet);
void gv_render_list_text(const struct gv_printer *printer, const struct gpuvet_list *list);
void gv_render_list_brief(const struct gv_printer *printer, const struct gpuvet_list *list);
void gv_render_list_warnings(const struct gv_printer *printer, const struct gpuvet_list *list);

#endif
