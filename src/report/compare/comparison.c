#include "report/compare/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct gv_allocation {
    struct gv_allocation *older;
    max_align_t bytes[];
};

void *gv_comparison_allocate(struct gpuvet_comparison *comparison, size_t count, size_t size)
{
    bool fits = count < SIZE_MAX / 2 / size;
    struct gv_allocation *allocation = fits ? calloc(1, sizeof *allocation + count * size) : NULL;
    if (!allocation) {
        comparison->out_of_memory = true;
        return NULL;
    }
    allocation->older = comparison->allocations;
    comparison->allocations = allocation;
    return allocation->bytes;
}

void gv_comparison_release(struct gpuvet_comparison *comparison)
{
    while (comparison->allocations) {
        struct gv_allocation *older = comparison->allocations->older;
        free(comparison->allocations);
        comparison->allocations = older;
    }
}

const char *gv_table_text(const struct gv_table *table, const char *format, ...)
{
    struct gv_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    gv_vformat(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    size_t size = strlen(phrase.text) + 1;
    char *copy = gv_comparison_allocate(table->owner, size, 1);
    return copy ? memcpy(copy, phrase.text, size) : "";
}

struct gv_row *gv_table_row(const struct gv_table *table, const char *name, const char *title)
{
    struct gv_row *row = gv_comparison_allocate(
        table->owner, 1, sizeof *row + table->column_count * sizeof row->cells[0]);
    if (row) {
        row->name = name;
        row->title = title;
        for (size_t i = 0; i < table->column_count; i++) {
            row->cells[i].percent = (double)NAN;
        }
    }
    return row;
}

void gv_rows_append(struct gv_rows *rows, struct gv_row *row)
{
    *(rows->last ? &rows->last->next : &rows->first) = row;
    rows->last = row;
    rows->count++;
}

void gv_add_line(const struct gv_table *table, struct gv_line **lines, const char *title,
                 enum gv_tone tone, const char *text)
{
    while (*lines && strcmp((*lines)->text, text) != 0) {
        lines = &(*lines)->next;
    }
    if (*lines || !text[0]) {
        return;
    }
    *lines = gv_comparison_allocate(table->owner, 1, sizeof **lines);
    if (*lines) {
        **lines = (struct gv_line){NULL, title, gv_table_text(table, "%s", text), tone};
    }
}

void gv_add_note(struct gv_table *table, const char *format, ...)
{
    struct gv_phrase note;
    va_list arguments;
    va_start(arguments, format);
    gv_vformat(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    gv_add_line(table, &table->notes, "", GV_TONE_PLAIN, note.text);
}

bool gv_is_uncompared(const struct gv_table *table, const struct gv_row *row, size_t column)
{
    return row->is_main && column != table->reference && row->cells[table->reference].text &&
           isnan(row->cells[column].percent);
}
