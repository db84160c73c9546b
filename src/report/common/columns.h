/* The columns of figures in a table of GPUs, as text and in HTML. */
#ifndef GV_REPORT_COMMON_COLUMNS_H
#define GV_REPORT_COMMON_COLUMNS_H

#include "model/samples.h"

struct gv_column {
    const char *title;
    const char *unit; /* may be "" */
    double per_unit;  /* 0 for whole numbers */
};

extern const struct gv_column gv_columns[GV_DEVICE_ASPECTS];

/* In the column's unit, without it. "" for 0, which was not measured. */
struct gv_figure gv_column_text(enum gv_aspect aspect, double value);

#endif
