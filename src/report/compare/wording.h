/* What the steps and the formats of a comparison share. As in phrases.h, the caller escapes it. */
#ifndef GV_REPORT_COMPARE_WORDING_H
#define GV_REPORT_COMPARE_WORDING_H

#include "report/compare/comparison.h"

/* The title of those of a column's facts that are warnings. */
#define GV_WARNING_TITLE "Warning"

#define GV_NO_TEST_DIFFERS "The tests that the runs share have the same results."

enum {
    /* More tests that differ than this are shown in groups, and no more groups than this. */
    GV_FEW_TESTS = 20,
    GV_TESTS_NAMED = 2,
};

const char *gv_section_title(enum gv_section section);
const char *gv_section_name(enum gv_section section);

/* The section's rows, or for many tests their groups. */
const struct gv_rows *gv_usual_rows(const struct gv_table *table, enum gv_section section);

/* "3 more speeds of single tests", or "" if no usual row is minor. */
struct gv_phrase gv_describe_minor_rows(const struct gv_table *table, enum gv_section section);

/* "before repair (a.json)", or whichever of the two it has. */
struct gv_phrase gv_column_title(const struct gv_run_column *column);

/* "PASS", "FAIL", "NOT-TESTED [software]": the verdict as it counts. */
struct gv_figure gv_column_verdict(const struct gv_run_column *column);

/* Those of its device and of its run. */
uint64_t gv_column_warnings(const struct gv_run_column *column);

/* The GPU that the table is of. Only a sole table can be without one. */
struct gv_phrase gv_table_title(const struct gv_table *table);

/* Whether at least two of its columns have a device. */
bool gv_compares_two(const struct gv_table *table);

/* "B (FAIL) is worse than A (PASS)", after the GPU if there are several tables. */
struct gv_phrase gv_describe_conclusion(const struct gv_table *table,
                                        const struct gv_run_column *column);

/* Good only for a real GPU that passed and has become no worse. */
enum gv_tone gv_change_tone(const struct gv_run_column *column);

/* "+1.5", "-3", "0.0". */
struct gv_figure gv_signed(double value, int places);

/* Sets the cell's percentage and change, from its value and the reference's. */
void gv_set_percent(const struct gv_table *table, struct gv_row *row, size_t column);

/* It came to a result; and it failed or could not finish. Both are false for NULL. */
bool gv_has_result(const struct gv_test_result *test);
bool gv_has_failed(const struct gv_test_result *test);

/* Counts tests, and keeps the first few names. */
struct gv_test_list {
    size_t count;
    const char *names[GV_TESTS_NAMED];
};

void gv_list_test(struct gv_test_list *list, const char *name);

/* "NAME, NAME and 12 more". */
struct gv_phrase gv_listed_names(const struct gv_test_list *list);

#endif
