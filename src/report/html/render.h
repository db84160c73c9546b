/* The HTML page of a run, a fleet and a list. */
#ifndef GV_REPORT_HTML_RENDER_H
#define GV_REPORT_HTML_RENDER_H

#include "base/text_buffer.h"
#include "model/list.h"
#include "report/fleet/fleet.h"

void gv_render_html(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_fleet_html(struct gv_text *text, const struct gpuvet_fleet *fleet);
void gv_render_list_html(struct gv_text *text, const struct gpuvet_list *list);

#endif
