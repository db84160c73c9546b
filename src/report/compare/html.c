#include "report/compare/render.h"
#include "report/compare/wording.h"
#include "report/html/page.h"

#include <math.h>

static const unsigned char style[] = {
#include "compare_css.inc"
};

static const char *class_of(enum gv_tone tone)
{
    if (tone == GV_TONE_PLAIN || tone == GV_TONE_STRONG) {
        return tone == GV_TONE_PLAIN ? "plain" : "strong";
    }
    return gv_html_class(tone);
}

static void add_banner(struct gv_text *page, const struct gpuvet_comparison *comparison,
                       const char *word)
{
    struct gv_phrase lead;
    const struct gv_run_column *first = &comparison->tables->columns[0];
    GV_FORMAT(lead.text, "Compared with A: %s", gv_column_title(first).text);
    enum gv_tone tone = GV_TONE_GOOD;
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        for (size_t i = 0; i < table->column_count; i++) {
            enum gv_tone own = gv_change_tone(&table->columns[i]);
            tone = i == table->reference ? tone : GV_MAX(tone, own);
        }
    }
    gv_html_begin_verdict(page, tone, word, lead.text);
    gv_html_end_verdict(page);
}

static void add_conclusions(struct gv_text *page, const struct gv_table *table)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_run_column *column = &table->columns[i];
        if (i == table->reference) {
            continue;
        }
        GV_HTML(page, "<div class='conclusion $'><h3>$</h3><ul>", class_of(gv_change_tone(column)),
                gv_describe_conclusion(table, column).text);
        for (const struct gv_line *remark = column->remarks; remark; remark = remark->next) {
            GV_HTML(page, "<li>$</li>", remark->text);
        }
        gv_text_add(page, "</ul></div>\n");
    }
}

static void add_runs(struct gv_text *page, const struct gv_table *table)
{
    gv_text_add(page, "<div class='runs'>\n");
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_run_column *column = &table->columns[i];
        GV_HTML(page,
                "<div class='run'><header><h3><b>$</b> $</h3><span class='badge $'>$</span>"
                "</header>\n<dl>\n",
                column->name, gv_column_title(column).text, class_of(gv_tone_of(column->verdict)),
                gv_column_verdict(column).text);
        for (const struct gv_line *fact = column->facts; fact; fact = fact->next) {
            gv_html_fact(page, fact->title, fact->text);
        }
        gv_text_add(page, "</dl></div>\n");
    }
    gv_text_add(page, "</div>\n");
}

/* The bars of a row are to scale. They are drawn only for speeds that were measured alike. */
static void add_bar(struct gv_text *page, const struct gv_table *table, const struct gv_row *row,
                    size_t column)
{
    double largest = 0;
    for (size_t i = 0; i < table->column_count; i++) {
        if (!isnan(row->cells[i].percent)) {
            largest = fmax(largest, fmax(row->cells[i].value, row->cells[table->reference].value));
        }
    }
    const struct gv_cell *cell = &row->cells[column];
    if (cell->test && largest > 0 && (column == table->reference || !isnan(cell->percent))) {
        GV_HTML(page, "<i style='width:$%'></i>", gv_decimal(cell->value / largest * 100, 1).text);
    }
}

static void add_row(struct gv_text *page, const struct gv_table *table, const struct gv_row *row)
{
    GV_HTML(page, "<tr><th scope='row'>$</th>", row->title);
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_cell *cell = &row->cells[i];
        GV_HTML(page, "<td class='$' data-run='$'><span>$</span>", class_of(cell->tone),
                table->columns[i].name, cell->text ? cell->text : "-");
        if (cell->change) {
            GV_HTML(page, " <em>($)</em>", cell->change);
        }
        add_bar(page, table, row, i);
        gv_text_add(page, "</td>");
    }
    gv_text_add(page, "</tr>\n");
}

static void add_rows(struct gv_text *page, const struct gv_table *table, const struct gv_rows *rows,
                     bool minor_ones)
{
    gv_text_add(page, "<div class='sides'><table>\n<thead><tr><td></td>");
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_run_column *column = &table->columns[i];
        GV_HTML(page, "<th scope='col'><b>$</b> $</th>", column->name,
                column->report->label[0] ? column->report->label : column->file);
    }
    gv_text_add(page, "</tr></thead>\n");
    for (const struct gv_row *row = rows->first; row; row = row->next) {
        if (row->is_minor == minor_ones) {
            add_row(page, table, row);
        }
    }
    gv_text_add(page, "</table></div>\n");
}

static void add_section(struct gv_text *page, const struct gv_table *table, enum gv_section section)
{
    const struct gv_rows *usual = gv_usual_rows(table, section);
    bool says_none = section == GV_SECTION_TESTS && gv_compares_two(table);
    if (usual->count == 0 && !says_none) {
        return;
    }
    GV_HTML(page, "<section><h3>$</h3>\n", gv_section_title(section));
    if (usual->count) {
        add_rows(page, table, usual, false);
    } else {
        GV_HTML(page, "<p>$</p>\n", GV_NO_TEST_DIFFERS);
    }
    struct gv_phrase more = gv_describe_minor_rows(table, section);
    if (more.text[0]) {
        GV_HTML(page, "<details><summary>$</summary>\n", more.text);
        add_rows(page, table, &table->sections[section], section != GV_SECTION_TESTS);
        gv_text_add(page, "</details>\n");
    }
    gv_text_add(page, "</section>\n");
}

static void add_table(struct gv_text *page, const struct gv_table *table)
{
    GV_HTML(page, "<article>\n<header><h2>$</h2></header>\n",
            table->owner->tables->next ? gv_table_title(table).text : "The runs");
    add_runs(page, table);
    if (table->set_up.count) {
        gv_text_add(page, "<section><h3>Set-up that differs</h3>\n");
        add_rows(page, table, &table->set_up, false);
        gv_text_add(page, "</section>\n");
    }
    for (unsigned i = 0; i < GV_SECTION_COUNT; i++) {
        add_section(page, table, (enum gv_section)i);
    }
    if (table->notes) {
        gv_text_add(page, "<section class='notes'><h3>Notes</h3><ul>\n");
        for (const struct gv_line *note = table->notes; note; note = note->next) {
            GV_HTML(page, "<li>$</li>\n", note->text);
        }
        gv_text_add(page, "</ul></section>\n");
    }
    gv_text_add(page, "</article>\n");
}

void gv_render_comparison_html(const struct gv_printer *printer,
                               const struct gpuvet_comparison *comparison)
{
    static const char *const words[] = {
        [GPUVET_CHANGE_UNKNOWN] = "Inconclusive",   [GPUVET_CHANGE_SAME] = "No better or worse",
        [GPUVET_CHANGE_BETTER] = "Better",          [GPUVET_CHANGE_WORSE] = "Worse",
        [GPUVET_CHANGE_MIXED] = "Better and worse",
    };
    struct gv_text *page = printer->text;
    const char *word = words[gpuvet_comparison_change(comparison)];
    struct gv_phrase title;
    GV_FORMAT(title.text, "%s - gpuvet compare", word);
    gv_html_begin_with(page, title.text, NULL, style, sizeof style);
    gv_text_add(page, "<header class='masthead'><b>gpuvet</b><span>comparison</span></header>\n");
    add_banner(page, comparison, word);
    gv_text_add(page, "<article class='conclusions'>\n");
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        add_conclusions(page, table);
    }
    gv_text_add(page, "</article>\n");
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        add_table(page, table);
    }
    GV_HTML(page, "<footer>gpuvet $</footer>\n", gpuvet_version());
    gv_html_end(page);
}
