#ifndef GV_REPORT_COMPARE_RENDER_H
#define GV_REPORT_COMPARE_RENDER_H

#include "report/compare/comparison.h"
#include "report/text/printer.h"

void gv_render_comparison_text(const struct gv_printer *printer,
                               const struct gpuvet_comparison *comparison);
void gv_render_comparison_brief(const struct gv_printer *printer,
                                const struct gpuvet_comparison *comparison);
void gv_render_comparison_warnings(const struct gv_printer *printer,
                                   const struct gpuvet_comparison *comparison);

/* These use only the printer's text. */
void gv_render_comparison_html(const struct gv_printer *printer,
                               const struct gpuvet_comparison *comparison);
void gv_render_comparison_json(const struct gv_printer *printer,
                               const struct gpuvet_comparison *comparison);

#endif
