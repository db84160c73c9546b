/* The tests whose results differ. A run may have tens of thousands, so they are matched by
 * sorting. */
#include "report/common/groups.h"
#include "report/common/queries.h"
#include "report/compare/steps.h"
#include "report/compare/wording.h"

#include <stdlib.h>
#include <string.h>

/* In the order they are shown. */
enum difference {
    NEWLY_FAILS,
    FAILED_AT_FIRST,
    OTHER_STATUS,
    OTHER_COUNT,
    NO_DIFFERENCE,
};

struct entry {
    const struct gv_test_result *test;
    size_t column;
    size_t place; /* among all columns' tests, in running order */
};

struct ranked_row {
    struct gv_row *row;
    size_t column_count;
    enum difference difference;
    const struct entry *first;
};

static int by_name(const void *left, const void *right)
{
    const struct entry *a = left;
    const struct entry *b = right;
    int order = strcmp(a->test->name, b->test->name);
    return order ? order : GV_ORDER(a->place, b->place);
}

static int compare_statuses(const struct ranked_row *a, const struct ranked_row *b)
{
    int order = 0;
    for (size_t i = 0; i < a->column_count && !order; i++) {
        const struct gv_test_result *test = a->row->cells[i].test;
        const struct gv_test_result *other = b->row->cells[i].test;
        order = GV_ORDER(test ? (int)test->status : -1, other ? (int)other->status : -1);
    }
    return order;
}

static int by_weight(const void *left, const void *right)
{
    const struct ranked_row *a = left;
    const struct ranked_row *b = right;
    int order = GV_ORDER(a->difference, b->difference);
    order = order ? order : compare_statuses(a, b);
    return order ? order : GV_ORDER(a->first->place, b->first->place);
}

/* Either may be NULL. A test that one run lacks differs only if the other had trouble in it. */
static enum difference difference_of(const struct gv_test_result *first,
                                     const struct gv_test_result *later)
{
    if (gv_has_failed(first) != gv_has_failed(later)) {
        return gv_has_failed(later) ? NEWLY_FAILS : FAILED_AT_FIRST;
    }
    if (!first || !later) {
        const struct gv_test_result *only = first ? first : later;
        return only && gv_test_has_trouble(only) ? OTHER_STATUS : NO_DIFFERENCE;
    }
    if (first->status != later->status) {
        return OTHER_STATUS;
    }
    return gv_test_error_count(first) != gv_test_error_count(later) ? OTHER_COUNT : NO_DIFFERENCE;
}

static void set_result(const struct gv_table *table, struct gv_cell *cell, uint64_t errors)
{
    const char *word = gv_status_word(cell->test->status);
    cell->text = errors ? gv_table_text(table, "%s (%s)", word, gv_count(errors).text) : word;
    if (gv_test_has_trouble(cell->test)) {
        cell->tone = gv_has_failed(cell->test) ? GV_TONE_BAD : GV_TONE_DOUBTFUL;
    }
}

/* `entries` are those of one name. */
static struct ranked_row make_row(struct gv_table *table, const struct entry *entries, size_t count)
{
    struct ranked_row ranked = {
        .row = gv_table_row(table, entries->test->name, entries->test->name),
        .column_count = table->column_count,
        .difference = NO_DIFFERENCE,
        .first = entries,
    };
    if (!ranked.row) {
        return ranked;
    }
    struct gv_cell *cells = ranked.row->cells;
    for (const struct entry *entry = entries; entry < entries + count; entry++) {
        cells[entry->column].test = entry->test;
        set_result(table, &cells[entry->column], gv_test_error_count(entry->test));
    }
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].device) {
            enum difference difference = difference_of(cells[table->reference].test, cells[i].test);
            ranked.difference = GV_MIN(ranked.difference, difference);
            table->columns[i].shares_a_test |=
                gv_has_result(cells[table->reference].test) && gv_has_result(cells[i].test);
        }
    }
    return ranked;
}

/* The tests of one group that have the same statuses share a row. Returns how many it took. */
static size_t add_group(struct gv_table *table, const struct ranked_row *rows, size_t count)
{
    struct gv_group_name group = gv_group_of(rows->first->test);
    size_t size = 1;
    while (size < count && compare_statuses(rows, &rows[size]) == 0 &&
           strcmp(gv_group_of(rows[size].first->test).text, group.text) == 0) {
        size++;
    }
    const char *title =
        size == 1 ? rows->row->title
                  : gv_table_text(table, "%s.* (%s)", group.text, gv_count_of(size, "test").text);
    struct gv_row *row = gv_table_row(table, title, title);
    if (!row) {
        return count;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        row->cells[i].test = rows->row->cells[i].test;
        uint64_t errors = 0;
        for (size_t j = 0; j < size && row->cells[i].test; j++) {
            errors = gv_sum(errors, gv_test_error_count(rows[j].row->cells[i].test));
        }
        if (row->cells[i].test) {
            set_result(table, &row->cells[i], errors);
        }
    }
    row->is_minor = table->test_groups.count >= GV_FEW_TESTS;
    gv_rows_append(&table->test_groups, row);
    return size;
}

static void note_missing_tests(struct gv_table *table, const struct ranked_row *rows, size_t count,
                               size_t having, size_t lacking)
{
    struct gv_test_list missing = {0};
    for (size_t i = 0; i < count; i++) {
        const struct gv_cell *cells = rows[i].row->cells;
        if (cells[having].test && !cells[lacking].test) {
            gv_list_test(&missing, cells[having].test->name);
        }
    }
    if (missing.count) {
        gv_add_note(table, "%s lacks %s that %s has: %s.", table->columns[lacking].name,
                    gv_count_of(missing.count, "test").text, table->columns[having].name,
                    gv_listed_names(&missing).text);
    }
}

/* Sorted by name. */
static struct entry *list_entries(const struct gv_table *table, size_t *count)
{
    size_t room = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        room += table->columns[i].device ? table->columns[i].device->test_count : 0;
    }
    struct entry *entries = gv_comparison_allocate(table->owner, room, sizeof *entries);
    if (!entries) {
        return NULL;
    }
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_device_result *device = table->columns[i].device;
        for (size_t j = 0; device && j < device->test_count; j++, ++*count) {
            entries[*count] = (struct entry){&device->tests[j], i, *count};
        }
    }
    qsort(entries, *count, sizeof *entries, by_name);
    return entries;
}

static void add_rows(struct gv_table *table, const struct ranked_row *rows, size_t count)
{
    size_t differing = 0;
    for (; differing < count && rows[differing].difference != NO_DIFFERENCE; differing++) {
        gv_rows_append(&table->sections[GV_SECTION_TESTS], rows[differing].row);
    }
    for (size_t i = 0; i < differing && differing > GV_FEW_TESTS;) {
        i += add_group(table, &rows[i], differing - i);
    }
    for (size_t i = 0; i < table->column_count; i++) {
        if (table->columns[i].device) {
            note_missing_tests(table, rows, count, table->reference, i);
            note_missing_tests(table, rows, count, i, table->reference);
        }
    }
}

void gv_compare_tests(struct gv_table *table)
{
    size_t entry_count = 0;
    const struct entry *entries = list_entries(table, &entry_count);
    struct ranked_row *rows = gv_comparison_allocate(table->owner, entry_count, sizeof *rows);
    if (!entries || !rows) {
        return;
    }
    size_t count = 0;
    for (size_t first = 0, end = 0; first < entry_count; first = end) {
        while (end < entry_count &&
               strcmp(entries[first].test->name, entries[end].test->name) == 0) {
            end++;
        }
        rows[count++] = make_row(table, &entries[first], end - first);
    }
    if (!table->owner->out_of_memory) {
        qsort(rows, count, sizeof *rows, by_weight);
        add_rows(table, rows, count);
    }
}
