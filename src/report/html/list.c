/* The page of a list: one table. */
#include "report/common/list_table.h"
#include "report/html/page.h"
#include "report/html/render.h"

static void add_notice(struct gv_text *page, const char *title, const char *text)
{
    if (text[0]) {
        GV_HTML(page, "<p class='notice'>$: $</p>\n", title, text);
    }
}

void gv_render_list_html(struct gv_text *text, const struct gpuvet_list *list)
{
    const struct gv_list_table *table = gv_list_table(list);
    struct gv_figure title = gv_count_of(list->count, table->noun);
    gv_html_begin(text, title.text);
    GV_HTML(text, "<header class='masthead'><b>gpuvet</b><span>$$$</span></header>\n", list->host,
            list->label[0] ? ": " : "", list->label);
    add_notice(text, "Error", list->error.message);
    for (uint32_t i = 0; i < list->warnings.count; i++) {
        add_notice(text, "Warning", list->warnings.text[i]);
    }
    GV_HTML(text,
            "<article>\n<header><h2>$</h2></header>\n<p class='note'>This is a list. Nothing was "
            "tested.</p>\n<table class='rows'>\n<thead><tr>",
            title.text);
    for (const char *const *column = table->columns; *column; column++) {
        GV_HTML(text, "<th class='wide'>$</th>", *column);
    }
    gv_text_add(text, "</tr></thead>\n");
    for (size_t i = 0; i < list->count; i++) {
        struct gv_list_row row = gv_list_row(list, i);
        gv_text_add(text, "<tr>");
        for (size_t column = 0; table->columns[column]; column++) {
            GV_HTML(text, "<td class='wide'>$</td>", row.cells[column].text);
        }
        gv_text_add(text, "</tr>\n");
    }
    GV_HTML(text, "</table>\n</article>\n<footer>gpuvet $</footer>\n", gpuvet_version());
    gv_html_end(text);
}
