/* The summary of a run on several devices. */
#ifndef GV_REPORT_TEXT_SEVERAL_H
#define GV_REPORT_TEXT_SEVERAL_H

#include "report/text/printer.h"

/* The devices' summaries, trouble first. What several have in common is said once, and the details
 * in which healthy equals differ are left out. */
void gv_print_merged_summaries(const struct gv_printer *printer,
                               const struct gpuvet_report *report);

#endif
