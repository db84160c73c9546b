/* The table that ends a run on several devices. */
#ifndef GV_REPORT_TEXT_TABLE_H
#define GV_REPORT_TEXT_TABLE_H

#include "report/text/printer.h"

/* A row for each device, the worst first, within 80 columns. */
void gv_print_device_table(const struct gv_printer *printer, const struct gpuvet_report *report);

#endif
