#include "report/compare/grid.h"

#include "report/compare/wording.h"

#include <string.h>

#define NO_VALUE "-"

enum {
    WIDTH = 80,
    INDENT = 2,
    GAP = 2,
    /* So that the sections of a usual comparison line up. */
    USUAL_TITLE_WIDTH = 28,
    USUAL_VALUE_WIDTH = 12,
    USUAL_CHANGE_WIDTH = 7,
    MAX_TITLE_WIDTH = 44, /* a longer title has a line to itself */
};

struct grid {
    const struct gv_printer *printer;
    const struct gv_table *table;
    const struct gv_rows *rows;
    size_t title_width;
    size_t value_width;
    size_t change_width; /* 0 if the changes have a line of their own */
    /* The block that is being printed, besides the reference. */
    size_t first;
    size_t end;
};

enum line_kind {
    HEADING,
    VALUES,
    CHANGES,
};

static bool is_shown(const struct grid *grid, const struct gv_row *row)
{
    return grid->printer->verbose || !row->is_minor;
}

static size_t line_width(const struct grid *grid, size_t later_columns)
{
    size_t change = grid->change_width ? grid->change_width + 1 : 0;
    return grid->title_width + GAP + grid->value_width +
           later_columns * (GAP + grid->value_width + change);
}

static void widen(size_t *width, const char *text, size_t extra)
{
    *width = text ? GV_MAX(*width, strlen(text) + extra) : *width;
}

static void choose_widths(struct grid *grid, const char *heading)
{
    const struct gv_table *table = grid->table;
    widen(&grid->title_width, heading, 0);
    for (const struct gv_row *row = grid->rows->first; row; row = row->next) {
        for (size_t i = 0; i < table->column_count && is_shown(grid, row); i++) {
            widen(&grid->title_width, row->title, INDENT);
            widen(&grid->value_width, table->columns[i].name, 0);
            widen(&grid->value_width, row->cells[i].text, 0);
            widen(&grid->change_width, row->cells[i].change, 0);
        }
    }
    grid->title_width = GV_MIN(grid->title_width, (size_t)MAX_TITLE_WIDTH);
    struct grid usual = *grid;
    usual.title_width = GV_MAX(grid->title_width, (size_t)USUAL_TITLE_WIDTH);
    usual.value_width = GV_MAX(grid->value_width, (size_t)USUAL_VALUE_WIDTH);
    usual.change_width = GV_MAX(grid->change_width, (size_t)USUAL_CHANGE_WIDTH);
    if (line_width(&usual, table->column_count - 1) <= WIDTH) {
        *grid = usual;
    } else if (line_width(grid, table->column_count - 1) > WIDTH) {
        grid->value_width = GV_MAX(grid->value_width, grid->change_width);
        grid->change_width = 0;
        size_t excess = line_width(grid, 1) - GV_MIN(line_width(grid, 1), (size_t)WIDTH);
        grid->title_width -= GV_MIN(excess, grid->title_width);
    }
}

static bool is_in_block(const struct grid *grid, size_t column)
{
    return column == grid->table->reference || (column >= grid->first && column < grid->end);
}

static void add_cell(struct gv_phrase *line, const struct grid *grid, enum line_kind kind,
                     const struct gv_row *row, size_t column)
{
    const char *change =
        kind != HEADING && row->cells[column].change ? row->cells[column].change : "";
    const char *text = kind == HEADING ? grid->table->columns[column].name : change;
    if (kind == VALUES) {
        text = row->cells[column].text ? row->cells[column].text : NO_VALUE;
    }
    GV_APPEND(line->text, "%*s", (int)(GAP + grid->value_width), text);
    if (grid->change_width && column != grid->table->reference) {
        GV_APPEND(line->text, " %*s", (int)grid->change_width, change);
    }
}

/* A line has one colour, which is that of the worst of the later runs. */
static void print_line(const struct grid *grid, enum line_kind kind, const char *title,
                       const struct gv_row *row)
{
    int indent = kind == HEADING ? 0 : INDENT;
    struct gv_phrase line;
    GV_FORMAT(line.text, "%*s%s", indent, "", title);
    if (strlen(line.text) > grid->title_width) {
        gv_print_line(grid->printer, GV_TONE_PLAIN, "%s", line.text);
        line.text[0] = '\0';
    }
    GV_APPEND(line.text, "%*s", (int)(grid->title_width - strlen(line.text)), "");
    enum gv_tone tone = kind == HEADING ? GV_TONE_STRONG : GV_TONE_PLAIN;
    for (size_t i = 0; i < grid->table->column_count; i++) {
        if (is_in_block(grid, i)) {
            add_cell(&line, grid, kind, row, i);
            bool counts = kind != HEADING && i != grid->table->reference;
            tone = counts ? GV_MAX(tone, row->cells[i].tone) : tone;
        }
    }
    size_t length = strlen(line.text);
    while (length > 0 && line.text[length - 1] == ' ') {
        length--;
    }
    if (length > 0) {
        gv_print_line(grid->printer, tone, "%.*s", (int)length, line.text);
    }
}

static void print_block(const struct grid *grid, const char *heading)
{
    gv_text_add(grid->printer->text, "\n");
    print_line(grid, HEADING, heading, NULL);
    for (const struct gv_row *row = grid->rows->first; row; row = row->next) {
        if (is_shown(grid, row)) {
            print_line(grid, VALUES, row->title, row);
        }
        if (is_shown(grid, row) && !grid->change_width) {
            print_line(grid, CHANGES, "", row);
        }
    }
}

void gv_print_grid(const struct gv_printer *printer, const struct gv_table *table,
                   enum gv_section section)
{
    struct grid grid = {
        .printer = printer,
        .table = table,
        .rows = printer->verbose ? &table->sections[section] : gv_usual_rows(table, section),
    };
    if (grid.rows->count == 0) {
        return;
    }
    choose_widths(&grid, gv_section_title(section));
    for (; grid.end < table->column_count; grid.first = grid.end) {
        size_t later = 0;
        while (grid.end < table->column_count && (grid.end == table->reference || later == 0 ||
                                                  line_width(&grid, later + 1) <= WIDTH)) {
            later += grid.end++ != table->reference;
        }
        print_block(&grid, gv_section_title(section));
    }
    struct gv_phrase more = gv_describe_minor_rows(table, section);
    if (more.text[0] && !printer->verbose) {
        gv_print_line(printer, GV_TONE_PLAIN, "  %s; -v lists them.", more.text);
    }
}
