/* A comparison as tables of figures and lines of text, from which each format is rendered. Text
 * may come from outside: the formats escape it. */
#ifndef GV_REPORT_COMPARE_COMPARISON_H
#define GV_REPORT_COMPARE_COMPARISON_H

#include "report/common/phrases.h"

#include <gpuvet/compare.h>

struct gv_line {
    struct gv_line *next;
    const char *title; /* may be "" */
    const char *text;
    enum gv_tone tone;
};

/* One GPU in one report. */
struct gv_run_column {
    char name[16]; /* "B"; or "B3" for GPU 3, where a table has several of that report */
    const char *file;
    const struct gpuvet_report *report;
    const struct gv_device_result *device; /* NULL if the report lacks the table's GPU */
    gpuvet_verdict verdict;                /* as it counts for the comparison */
    struct gv_line *facts;

    /* Against the table's reference. */
    bool shares_a_test; /* that came to a result in both */
    gpuvet_change change;
    struct gv_line *remarks; /* the weightiest first */
};

struct gv_cell {
    const char *text;   /* NULL where the run has no such figure */
    const char *change; /* against the reference, "-50.0%" or "+12 C"; or NULL */
    enum gv_tone tone;
    double value;
    double percent;                    /* NaN where the two are not alike, or it has no meaning */
    const struct gv_test_result *test; /* that gave it, or NULL */
};

struct gv_row {
    struct gv_row *next;
    const char *name; /* for programs */
    const char *title;
    bool is_main;  /* a speed that stands for the GPU as a whole */
    bool is_minor; /* shown only on request */
    struct gv_cell cells[];
};

struct gv_rows {
    struct gv_row *first;
    struct gv_row *last;
    size_t count;
};

enum gv_section {
    GV_SECTION_RESULTS,
    GV_SECTION_SPEEDS,
    GV_SECTION_SENSORS,
    GV_SECTION_HARDWARE,
    GV_SECTION_TESTS, /* every test that differs, the weightiest first */
    GV_SECTION_COUNT,
};

/* The runs of one GPU, or of GPUs that are set against each other. */
struct gv_table {
    struct gv_table *next;
    struct gpuvet_comparison *owner;
    struct gv_run_column *columns;
    size_t column_count;
    size_t reference;      /* the first column that has a device, or 0 */
    struct gv_rows set_up; /* what differs in it; only the cells' text is set */
    struct gv_rows sections[GV_SECTION_COUNT];
    struct gv_rows test_groups; /* the tests again, in fewer rows; empty if they are few */
    struct gv_line *notes;      /* limits of what the table shows */
};

struct gpuvet_comparison {
    struct gv_table *tables;
    size_t report_count;
    bool strict;
    bool out_of_memory;
    struct gv_allocation *allocations;
};

/* All that these return lives as long as the comparison. Running out of memory is latched there,
 * and gives NULL, or "" for text. Memory is zeroed. */
void *gv_comparison_allocate(struct gpuvet_comparison *comparison, size_t count, size_t size);
GV_PRINTF(2) const char *gv_table_text(const struct gv_table *table, const char *format, ...);
struct gv_row *gv_table_row(const struct gv_table *table, const char *name, const char *title);

void gv_comparison_release(struct gpuvet_comparison *comparison);

void gv_rows_append(struct gv_rows *rows, struct gv_row *row);

/* Appends a copy of `text`, unless it is "" or is there already. `title` is not copied. */
void gv_add_line(const struct gv_table *table, struct gv_line **lines, const char *title,
                 enum gv_tone tone, const char *text);
GV_PRINTF(2) void gv_add_note(struct gv_table *table, const char *format, ...);

static inline const struct gv_run_column *gv_reference(const struct gv_table *table)
{
    return &table->columns[table->reference];
}

/* Whether that column and the reference are two, and each has a device and a value in the row. */
static inline bool gv_has_both(const struct gv_table *table, const struct gv_row *row,
                               size_t column)
{
    return column != table->reference && table->columns[column].device &&
           gv_reference(table)->device && row->cells[column].text &&
           row->cells[table->reference].text;
}

/* Whether the row is a main speed of the reference, to which that column has no percentage. */
bool gv_is_uncompared(const struct gv_table *table, const struct gv_row *row, size_t column);

#endif
