/* A section of a comparison as aligned columns, within 80 characters. */
#ifndef GV_REPORT_COMPARE_GRID_H
#define GV_REPORT_COMPARE_GRID_H

#include "report/compare/comparison.h"
#include "report/text/printer.h"

/* Where the runs do not fit side by side, the changes move to a line of their own. If that is not
 * enough, the runs are split into blocks, each of which repeats the reference. */
void gv_print_grid(const struct gv_printer *printer, const struct gv_table *table,
                   enum gv_section section);

#endif
