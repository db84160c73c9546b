/* JSON, of a run, a fleet and a list. */
#ifndef GV_REPORT_JSON_RENDER_H
#define GV_REPORT_JSON_RENDER_H

#include "base/text_buffer.h"
#include "model/list.h"
#include "report/fleet/fleet.h"

void gv_render_json(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_fleet_json(struct gv_text *text, const struct gpuvet_fleet *fleet);
void gv_render_list_json(struct gv_text *text, const struct gpuvet_list *list);

#endif
