/* JUnit XML, of a run, a fleet and a list. A verdict is a test case of its own, so that a CI system
 * shows red for every outcome but a pass, even where no test failed. */
#ifndef GV_REPORT_JUNIT_RENDER_H
#define GV_REPORT_JUNIT_RENDER_H

#include "base/text_buffer.h"
#include "model/list.h"
#include "report/fleet/fleet.h"

void gv_render_junit(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_fleet_junit(struct gv_text *text, const struct gpuvet_fleet *fleet);
void gv_render_list_junit(struct gv_text *text, const struct gpuvet_list *list);

#endif
