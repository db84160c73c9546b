/* What `strict` makes of a pass. */
#include "report/compare/steps.h"
#include "report/compare/wording.h"

static void withdraw(struct gv_table *table, struct gv_run_column *column, gpuvet_verdict verdict,
                     const char *why)
{
    column->verdict = gv_worse_verdict(column->verdict, verdict);
    gv_add_line(table, &column->facts, "--strict", gv_tone_of(verdict),
                gv_table_text(table, "%s: %s.", gv_verdict_word(verdict).text, why));
}

static void check_pass(struct gv_table *table, size_t index)
{
    struct gv_run_column *column = &table->columns[index];
    const char *reference = gv_reference(table)->name;
    for (const struct gv_row *row = table->sections[GV_SECTION_SPEEDS].first; row;
         row = row->next) {
        const struct gv_cell *cell = &row->cells[index];
        if (row->is_main && cell->percent <= -GV_LARGE_PERCENT) {
            withdraw(table, column, GPUVET_VERDICT_FAIL,
                     gv_table_text(table, "%s %s against %s", row->title, cell->change, reference));
        } else if (gv_is_uncompared(table, row, index)) {
            withdraw(table, column, GPUVET_VERDICT_NOT_TESTED,
                     gv_table_text(table, "%s was not measured as in %s", row->title, reference));
        }
    }
    if (gv_column_warnings(column)) {
        withdraw(table, column, GPUVET_VERDICT_FAIL, "it has warnings");
    }
}

void gv_apply_strict(struct gv_table *table)
{
    for (size_t i = 0; i < table->column_count && table->owner->strict; i++) {
        if (table->columns[i].verdict == GPUVET_VERDICT_PASS) {
            check_pass(table, i);
        }
    }
}
