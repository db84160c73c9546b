/* The wrong words of a run, one in each row. */
#ifndef GV_REPORT_CSV_RENDER_H
#define GV_REPORT_CSV_RENDER_H

#include "base/text_buffer.h"
#include "model/report.h"

void gv_render_errors_csv(struct gv_text *text, const struct gpuvet_report *report);

#endif
