/* The formats of a run that have one wrong word, or one test, in each row. */
#ifndef GV_REPORT_CSV_RENDER_H
#define GV_REPORT_CSV_RENDER_H

#include "base/text_buffer.h"
#include "model/report.h"

void gv_render_errors_csv(struct gv_text *text, const struct gpuvet_report *report);

/* The first gives NULL if the second can take the report, for a file at `path` unless that is NULL.
 */
const char *gv_why_no_baseline(const struct gpuvet_report *report, const char *path);
void gv_render_baseline(struct gv_text *text, const struct gpuvet_report *report);

#endif
