/* A list as a table of text, for the formats that treat all its columns alike. */
#ifndef GV_REPORT_COMMON_LIST_TABLE_H
#define GV_REPORT_COMMON_LIST_TABLE_H

#include "model/list.h"
#include "report/common/phrases.h"

enum {
    GV_LIST_MAX_COLUMNS = 8
};

struct gv_list_table {
    const char *noun; /* "device" or "test" */
    const char
        *columns[GV_LIST_MAX_COLUMNS + 1]; /* they end with NULL; the first tells rows apart */
};

const struct gv_list_table *gv_list_table(const struct gpuvet_list *list);

/* May hold outside text. */
struct gv_list_row {
    struct gv_phrase cells[GV_LIST_MAX_COLUMNS];
};

struct gv_list_row gv_list_row(const struct gpuvet_list *list, size_t position);

#endif
