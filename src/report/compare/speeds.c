/* The speeds of the runs, and which of them were measured alike. */
#include "model/traits.h"
#include "report/common/describe.h"
#include "report/common/queries.h"
#include "report/compare/steps.h"
#include "report/compare/wording.h"

#include <math.h>
#include <string.h>

enum {
    /* With more speeds of single tests than this, those that have not changed are minor. */
    FEW_SPEEDS = 8,
    /* Far more than there are tests with a speed. It bounds the work for a damaged report. */
    MAX_SPEEDS = 256,
};

static bool uses_region(const struct gv_test_result *test)
{
    return test->kind == GV_KIND_MEMORY || test->kind == GV_KIND_BANDWIDTH ||
           test->kind == GV_KIND_LOGIC;
}

/* Adds a note if they are not. */
static bool are_alike(struct gv_table *table, const struct gv_row *row, size_t column)
{
    const struct gv_run_column *a = gv_reference(table);
    const struct gv_run_column *b = &table->columns[column];
    const struct gv_test_result *test = row->cells[table->reference].test;
    const struct gv_test_result *other = row->cells[column].test;
    if (strcmp(test->name, other->name) != 0) {
        gv_add_note(table, "The %s has no percentage: %s measured it with %s, and %s with %s.",
                    row->title, a->name, test->name, b->name, other->name);
        return false;
    }
    if (strcmp(test->blend, other->blend) != 0) {
        gv_add_note(table, "%s has no percentage: it ran other work in %s than in %s.", test->name,
                    b->name, a->name);
        return false;
    }
    if (a->device->was_shared || b->device->was_shared) {
        gv_add_note(table, "Speeds have no percentage: in %s, another program used the GPU too.",
                    a->device->was_shared ? a->name : b->name);
        return false;
    }
    if (!uses_region(test)) {
        return true;
    }
    if (a->device->host_bytes || b->device->host_bytes) {
        gv_add_note(table,
                    "Memory speeds have no percentage: in %s, some of the memory under test was "
                    "probably the host's.",
                    a->device->host_bytes ? a->name : b->name);
        return false;
    }
    if (GV_MIN(a->device->tested_bytes, GV_GIB) != GV_MIN(b->device->tested_bytes, GV_GIB)) {
        gv_add_note(table,
                    "Memory speeds have no percentage: %s tested %s and %s %s, and below 1 GiB "
                    "the speed depends on the size. Give both runs the same --size.",
                    a->name, gv_size_text(a->device->tested_bytes).text, b->name,
                    gv_size_text(b->device->tested_bytes).text);
        return false;
    }
    return true;
}

static void set_speed(const struct gv_table *table, struct gv_cell *cell,
                      const struct gv_test_result *test)
{
    double rate = gv_operation_rate(test);
    cell->test = test;
    cell->value = GV_OR_DEFAULT(rate, gv_test_speed(test));
    /* An operation of several words would make the whole column wide. */
    const char *operation = gv_traits_of(test->name).operation;
    struct gv_figure text = rate > 0 ? gv_rate_text(rate, strchr(operation, ' ') ? "" : operation)
                                     : gv_speed(cell->value);
    cell->text = gv_table_text(table, "%s", text.text);
}

/* A speed that is worked out from a test's whole time includes its waits and the host's work. */
static bool is_timed_by_test(const struct gv_table *table, const struct gv_row *row)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_test_result *test = row->cells[i].test;
        if (test && (test->bytes_per_second > 0 || gv_operation_rate(test) > 0)) {
            return true;
        }
    }
    return false;
}

/* Returns whether any speed has changed clearly. */
static bool set_changes(struct gv_table *table, struct gv_row *row)
{
    bool is_judged = row->is_main || is_timed_by_test(table, row);
    double clear = row->is_main ? GV_CLEAR_PERCENT : GV_LARGE_PERCENT;
    bool has_changed = false;
    for (size_t i = 0; i < table->column_count; i++) {
        struct gv_cell *cell = &row->cells[i];
        if (gv_has_both(table, row, i) && are_alike(table, row, i)) {
            gv_set_percent(table, row, i);
            if (is_judged && fabs(cell->percent) >= clear) {
                cell->tone = cell->percent > 0 ? GV_TONE_GOOD : GV_TONE_BAD;
                has_changed = true;
            }
        }
    }
    return has_changed;
}

static void add_measure(struct gv_table *table, enum gv_measure measure)
{
    struct gv_row *row = gv_table_row(table, gv_measure_name(measure), gv_measure_title(measure));
    for (size_t i = 0; row && i < table->column_count; i++) {
        const struct gv_device_result *device = table->columns[i].device;
        const struct gv_test_result *test = device ? gv_measure(device, measure).test : NULL;
        if (test) {
            set_speed(table, &row->cells[i], test);
            row->is_main = true;
        }
    }
    if (row && row->is_main) {
        set_changes(table, row);
        gv_rows_append(&table->sections[GV_SECTION_SPEEDS], row);
    }
}

static bool has_speed(const struct gv_test_result *test)
{
    return gv_has_result(test) && (gv_operation_rate(test) > 0 || gv_test_speed(test) > 0);
}

/* Whether a row that is there already holds all of this one's speeds. */
static bool is_shown(const struct gv_table *table, const struct gv_row *row)
{
    for (const struct gv_row *shown = table->sections[GV_SECTION_SPEEDS].first; shown;
         shown = shown->next) {
        bool holds_all = true;
        for (size_t i = 0; i < table->column_count; i++) {
            holds_all &= !row->cells[i].test || row->cells[i].test == shown->cells[i].test;
        }
        if (holds_all) {
            return true;
        }
    }
    return false;
}

static void add_test(struct gv_table *table, const char *name)
{
    struct gv_row *row = gv_table_row(table, name, name);
    for (size_t i = 0; row && i < table->column_count; i++) {
        const struct gv_device_result *device = table->columns[i].device;
        const struct gv_test_result *test = device ? gv_find_test(device, name) : NULL;
        if (has_speed(test)) {
            set_speed(table, &row->cells[i], test);
        }
    }
    if (row && !is_shown(table, row)) {
        gv_rows_append(&table->sections[GV_SECTION_SPEEDS], row);
    }
}

static void add_tests_of(struct gv_table *table, const struct gv_device_result *device)
{
    size_t count = 0;
    for (size_t i = 0; device && i < device->test_count && count < MAX_SPEEDS; i++) {
        if (has_speed(&device->tests[i])) {
            add_test(table, device->tests[i].name);
            count++;
        }
    }
}

void gv_compare_speeds(struct gv_table *table)
{
    const struct gv_rows *rows = &table->sections[GV_SECTION_SPEEDS];
    for (unsigned i = 0; i < GV_MEASURE_COUNT; i++) {
        add_measure(table, (enum gv_measure)i);
    }
    size_t measure_count = rows->count;
    for (size_t i = 0; i < table->column_count; i++) {
        add_tests_of(table, table->columns[i].device);
    }
    /* Where no speed stands for the chip, as in a stress run, the tests' own speeds do. */
    bool has_chips = false;
    for (struct gv_row *row = rows->first; row; row = row->next) {
        has_chips |= strcmp(row->name, gv_measure_name(GV_MEASURE_ARITHMETIC)) == 0;
        if (!row->is_main) {
            row->is_main = !has_chips && is_timed_by_test(table, row);
            bool has_changed = set_changes(table, row);
            row->is_minor = !has_changed && rows->count - measure_count > FEW_SPEEDS;
        }
    }
}
