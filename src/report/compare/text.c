/* The text formats of a comparison. */
#include "report/compare/grid.h"
#include "report/compare/render.h"
#include "report/compare/wording.h"

#include <string.h>

static void print_fact(const struct gv_printer *printer, enum gv_tone tone, const char *title,
                       const char *text)
{
    struct gv_figure label;
    GV_FORMAT(label.text, "%s%s", title, title[0] ? ":" : "");
    gv_print_line(printer, tone, "  %-11s  %s", label.text, text);
}

static void print_heading(const struct gv_printer *printer, enum gv_tone tone, const char *heading)
{
    gv_text_add(printer->text, printer->text->count ? "\n" : "");
    gv_print_line(printer, tone, "%s", heading);
}

static void print_column(const struct gv_printer *printer, const struct gv_run_column *column)
{
    struct gv_phrase heading;
    GV_FORMAT(heading.text, "%s: %s", column->name, gv_column_title(column).text);
    print_heading(printer, GV_TONE_STRONG, heading.text);
    for (const struct gv_line *fact = column->facts; fact; fact = fact->next) {
        print_fact(printer, fact->tone, fact->title, fact->text);
    }
}

static bool have_same_text(const struct gv_cell *a, const struct gv_cell *b)
{
    return a->text && b->text && strcmp(a->text, b->text) == 0;
}

/* A line for each value, with the runs that share it. */
static void print_set_up_row(const struct gv_printer *printer, const struct gv_table *table,
                             const struct gv_row *row)
{
    const char *title = row->title;
    for (size_t i = 0; i < table->column_count; i++) {
        struct gv_phrase line = {""};
        bool is_first = row->cells[i].text != NULL;
        for (size_t j = 0; j < table->column_count && is_first; j++) {
            if (have_same_text(&row->cells[i], &row->cells[j])) {
                is_first = j >= i;
                GV_APPEND(line.text, "%s%s", line.text[0] ? ", " : "", table->columns[j].name);
            }
        }
        if (is_first) {
            GV_APPEND(line.text, ": %s", row->cells[i].text);
            print_fact(printer, GV_TONE_PLAIN, title, line.text);
            title = "";
        }
    }
}

static void print_table(const struct gv_printer *printer, const struct gv_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        print_column(printer, &table->columns[i]);
    }
    if (table->set_up.count) {
        print_heading(printer, GV_TONE_STRONG, "Set-up that differs");
    }
    for (const struct gv_row *row = table->set_up.first; row; row = row->next) {
        print_set_up_row(printer, table, row);
    }
    for (unsigned i = 0; i < GV_SECTION_COUNT; i++) {
        gv_print_grid(printer, table, (enum gv_section)i);
    }
    if (table->sections[GV_SECTION_TESTS].count == 0 && gv_compares_two(table)) {
        print_heading(printer, GV_TONE_PLAIN, GV_NO_TEST_DIFFERS);
    }
    if (table->notes) {
        print_heading(printer, GV_TONE_STRONG, "Notes");
    }
    for (const struct gv_line *note = table->notes; note; note = note->next) {
        gv_print_line(printer, GV_TONE_PLAIN, "  %s", note->text);
    }
}

static void print_conclusions(const struct gv_printer *printer, const struct gv_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_run_column *column = &table->columns[i];
        if (i == table->reference) {
            continue;
        }
        print_heading(printer, gv_change_tone(column), gv_describe_conclusion(table, column).text);
        for (const struct gv_line *remark = column->remarks; remark; remark = remark->next) {
            gv_print_line(printer, GV_TONE_PLAIN, "  - %s", remark->text);
        }
    }
}

void gv_render_comparison_text(const struct gv_printer *printer,
                               const struct gpuvet_comparison *comparison)
{
    bool has_several = comparison->tables->next != NULL;
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        if (has_several) {
            struct gv_phrase heading;
            GV_FORMAT(heading.text, "== %s ==", gv_table_title(table).text);
            print_heading(printer, GV_TONE_STRONG, heading.text);
        }
        print_table(printer, table);
    }
    if (has_several) {
        print_heading(printer, GV_TONE_STRONG, "== All GPUs ==");
    }
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        print_conclusions(printer, table);
    }
}

/* "B", or "B GPU 3" where there are several tables. */
static struct gv_figure place_of(const struct gv_table *table, const struct gv_run_column *column)
{
    const struct gv_device_result *device =
        column->device ? column->device : gv_reference(table)->device;
    struct gv_figure place;
    GV_FORMAT(place.text, "%s", column->name);
    if (table->owner->tables->next) {
        GV_APPEND(place.text, " %s", gv_device_tag(&device->identity).text);
    }
    return place;
}

/* The first that speaks for the column's change, or "". */
static const char *chief_remark(const struct gv_run_column *column)
{
    static const enum gv_tone tones[] = {
        [GPUVET_CHANGE_UNKNOWN] = GV_TONE_DOUBTFUL, [GPUVET_CHANGE_SAME] = GV_TONE_PLAIN,
        [GPUVET_CHANGE_BETTER] = GV_TONE_GOOD,      [GPUVET_CHANGE_WORSE] = GV_TONE_BAD,
        [GPUVET_CHANGE_MIXED] = GV_TONE_BAD,
    };
    const struct gv_line *remark = column->remarks;
    while (remark && remark->tone != tones[column->change]) {
        remark = remark->next;
    }
    return remark ? remark->text : "";
}

void gv_render_comparison_brief(const struct gv_printer *printer,
                                const struct gpuvet_comparison *comparison)
{
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        for (size_t i = 0; i < table->column_count; i++) {
            const struct gv_run_column *column = &table->columns[i];
            struct gv_phrase line;
            GV_FORMAT(line.text, "%s %s", gv_column_verdict(column).text,
                      place_of(table, column).text);
            if (i != table->reference) {
                const char *why = chief_remark(column);
                GV_APPEND(line.text, ": %s%s%s", gpuvet_change_name(column->change),
                          why[0] ? ", " : "", why);
            }
            gv_print_brief(printer,
                           i == table->reference ? gv_tone_of(column->verdict)
                                                 : gv_change_tone(column),
                           line.text, gv_column_title(column).text);
        }
    }
}

void gv_render_comparison_warnings(const struct gv_printer *printer,
                                   const struct gpuvet_comparison *comparison)
{
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        for (size_t i = 0; i < table->column_count; i++) {
            const struct gv_run_column *column = &table->columns[i];
            for (const struct gv_line *fact = column->facts; fact; fact = fact->next) {
                if (strcmp(fact->title, GV_WARNING_TITLE) == 0) {
                    gv_print_brief_warning(printer, place_of(table, column).text, fact->text);
                }
            }
        }
    }
}
