#include "report/compare/wording.h"

#include "report/common/queries.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    const char *title;
} sections[GV_SECTION_COUNT] = {
    [GV_SECTION_RESULTS] = {"results", "Results"},
    [GV_SECTION_SPEEDS] = {"speeds", "Speeds"},
    [GV_SECTION_SENSORS] = {"sensors", "Temperatures and clocks"},
    [GV_SECTION_HARDWARE] = {"hardware", "Hardware"},
    [GV_SECTION_TESTS] = {"tests", "Tests that differ (errors)"},
};

static const struct {
    const char *name;
    const char *relation;
} changes[] = {
    [GPUVET_CHANGE_UNKNOWN] = {"unknown", "cannot be judged against"},
    [GPUVET_CHANGE_SAME] = {"same", "is no better or worse than"},
    [GPUVET_CHANGE_BETTER] = {"better", "is better than"},
    [GPUVET_CHANGE_WORSE] = {"worse", "is worse than"},
    [GPUVET_CHANGE_MIXED] = {"mixed", "is partly better and partly worse than"},
};

const char *gpuvet_change_name(gpuvet_change change)
{
    return changes[(unsigned)change < GV_COUNT_OF(changes) ? change : GPUVET_CHANGE_UNKNOWN].name;
}

const char *gv_section_title(enum gv_section section)
{
    return sections[section].title;
}

const char *gv_section_name(enum gv_section section)
{
    return sections[section].name;
}

const struct gv_rows *gv_usual_rows(const struct gv_table *table, enum gv_section section)
{
    return section == GV_SECTION_TESTS && table->test_groups.count ? &table->test_groups
                                                                   : &table->sections[section];
}

struct gv_phrase gv_describe_minor_rows(const struct gv_table *table, enum gv_section section)
{
    size_t count = 0;
    for (const struct gv_row *row = gv_usual_rows(table, section)->first; row; row = row->next) {
        count += row->is_minor;
    }
    struct gv_phrase phrase = {""};
    if (section == GV_SECTION_TESTS && table->test_groups.count) {
        GV_FORMAT(phrase.text, "%s differ in all",
                  gv_count_of(table->sections[section].count, "test").text);
        if (count) {
            GV_APPEND(phrase.text, ", with %s", gv_count_of(count, "more group").text);
        }
    } else if (count) {
        GV_FORMAT(phrase.text, "%s of single tests", gv_count_of(count, "more speed").text);
    }
    return phrase;
}

struct gv_phrase gv_column_title(const struct gv_run_column *column)
{
    const char *label = column->report->label;
    struct gv_phrase title;
    if (label[0] && column->file[0]) {
        GV_FORMAT(title.text, "%.400s (%s)", label, column->file);
    } else {
        GV_FORMAT(title.text, "%s%s", label, column->file);
    }
    return title;
}

struct gv_figure gv_column_verdict(const struct gv_run_column *column)
{
    const struct gv_device_result *device = column->device;
    struct gv_figure words = gv_verdict_word(column->verdict);
    GV_APPEND(words.text, "%s",
              gv_qualifiers(column->report->injected, device && gv_is_software(&device->identity)));
    return words;
}

uint64_t gv_column_warnings(const struct gv_run_column *column)
{
    return column->report->warnings.count + (column->device ? gv_warning_count(column->device) : 0);
}

struct gv_phrase gv_table_title(const struct gv_table *table)
{
    return gv_device_title(&gv_reference(table)->device->identity);
}

bool gv_compares_two(const struct gv_table *table)
{
    size_t count = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        count += table->columns[i].device != NULL;
    }
    return count >= 2;
}

struct gv_phrase gv_describe_conclusion(const struct gv_table *table,
                                        const struct gv_run_column *column)
{
    const struct gv_run_column *reference = gv_reference(table);
    struct gv_phrase phrase = {""};
    if (table->owner->tables->next) {
        GV_FORMAT(phrase.text, "%s of %s: ", gv_device_tag(&reference->device->identity).text,
                  reference->name);
    }
    GV_APPEND(phrase.text, "%s (%s) %s %s (%s)", column->name, gv_column_verdict(column).text,
              changes[column->change].relation, reference->name, gv_column_verdict(reference).text);
    return phrase;
}

enum gv_tone gv_change_tone(const struct gv_run_column *column)
{
    if (column->verdict != GPUVET_VERDICT_PASS) {
        return gv_tone_of(column->verdict);
    }
    bool is_no_worse =
        column->change == GPUVET_CHANGE_SAME || column->change == GPUVET_CHANGE_BETTER;
    return is_no_worse ? GV_TONE_GOOD : GV_TONE_DOUBTFUL;
}

struct gv_figure gv_signed(double value, int places)
{
    struct gv_figure digits = gv_decimal(fabs(value), places);
    if (!digits.text[strspn(digits.text, "0.")]) {
        return digits;
    }
    struct gv_figure figure;
    GV_FORMAT(figure.text, "%c%s", value < 0 ? '-' : '+', digits.text);
    return figure;
}

void gv_set_percent(const struct gv_table *table, struct gv_row *row, size_t column)
{
    struct gv_cell *cell = &row->cells[column];
    /* Rounded first, so that it is judged as it is shown. */
    cell->percent = rint((cell->value / row->cells[table->reference].value - 1) * 1000) / 10;
    cell->change = gv_table_text(table, "%s%%", gv_signed(cell->percent, 1).text);
}

bool gv_has_result(const struct gv_test_result *test)
{
    return test && gv_test_was_judged(test);
}

bool gv_has_failed(const struct gv_test_result *test)
{
    return test && (test->status == GPUVET_TEST_FAIL || test->status == GPUVET_TEST_ERROR);
}

void gv_list_test(struct gv_test_list *list, const char *name)
{
    if (list->count < GV_TESTS_NAMED) {
        list->names[list->count] = name;
    }
    list->count++;
}

struct gv_phrase gv_listed_names(const struct gv_test_list *list)
{
    struct gv_phrase names = {""};
    for (size_t i = 0; i < GV_MIN(list->count, (size_t)GV_TESTS_NAMED); i++) {
        GV_APPEND(names.text, "%s%s", i ? ", " : "", list->names[i]);
    }
    if (list->count > GV_TESTS_NAMED) {
        GV_APPEND(names.text, " and %s more", gv_count(list->count - GV_TESTS_NAMED).text);
    }
    return names;
}
