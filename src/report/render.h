/* One function for each format of a run's report. */
#ifndef GV_REPORT_RENDER_H
#define GV_REPORT_RENDER_H

#include "report/printer.h"

void gv_render_text(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_summary(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_brief(const struct gv_printer *printer, const struct gpuvet_report *report);
void gv_render_json(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_junit(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_prometheus(struct gv_text *text, const struct gpuvet_report *report);
void gv_render_html(struct gv_text *text, const struct gpuvet_report *report);

/* Copies and checks a caller's `output`. */
gpuvet_status gv_import_output(gpuvet_output *ours, const gpuvet_output *output,
                               gpuvet_error *error);

/* Sends `text` where `output` says, and finishes it. */
gpuvet_status gv_deliver(struct gv_text *text, const gpuvet_output *output, gpuvet_error *error);

/* As gv_fail(), for a message that holds outside text such as a path. */
GV_PRINTF(3)
gpuvet_status gv_fail_safely(gpuvet_error *error, gpuvet_status status, const char *format, ...);

#endif
