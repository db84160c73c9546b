#include "report/fleet/wording.h"
#include "report/html/page.h"
#include "report/html/render.h"

#include <string.h>

static void add_remark(struct gv_text *page, const char *title, const char *text)
{
    if (text[0]) {
        GV_HTML(page, "<small>$$</small>", title, text);
    }
}

static void add_row(struct gv_text *page, const struct gv_fleet_row *row)
{
    GV_HTML(page, "<tr><td class='wide'><b>$</b>", gv_row_place(row).text);
    add_remark(page, "", row->name);
    add_remark(page, "", row->host_system);
    add_remark(page, "Label: ", row->label);
    GV_HTML(page, "</td><td class='wide'>$$$$", gpuvet_cause_name(row->cause),
            row->cause ? ": " : "", gv_row_detail(row).text,
            gv_qualifiers(row->injected, row->software));
    if (row->subject == GV_SUBJECT_DEVICE &&
        strcmp(gv_sentence(row->detail).text, row->reason) != 0) {
        add_remark(page, "", row->reason);
    }
    add_remark(page, "Warning: ", gv_row_further_warning(row));
    add_remark(page, "Advice: ", row->advice);
    GV_HTML(page, "</td><td class='wide note'>$ $", row->started, row->profile);
    add_remark(page, "", row->subject == GV_SUBJECT_FILE ? "" : row->file);
    gv_text_add(page, "</td></tr>\n");
}

void gv_render_fleet_html(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    gpuvet_verdict verdict = gpuvet_fleet_verdict(fleet);
    struct gv_phrase title;
    GV_FORMAT(title.text, "%s: %s - gpuvet", gv_verdict_word(verdict).text,
              gv_count_of(fleet->gpu_count, "GPU").text);
    gv_html_begin(text, title.text);
    GV_HTML(text, "<header class='masthead'><b>gpuvet</b><span>$</span></header>\n",
            gv_describe_sources(fleet).text);
    gv_html_begin_verdict(text, gv_tone_of(verdict), gv_verdict_word(verdict).text,
                          gv_describe_standings(fleet).text);
    gv_html_end_verdict(text);

    const struct gv_fleet_row *row = fleet->rows;
    for (unsigned i = 0; i < GV_STANDING_COUNT; i++) {
        enum gv_standing standing = (enum gv_standing)i;
        if (fleet->with_standing[standing] == 0) {
            continue;
        }
        GV_HTML(text,
                "<article id='$'>\n<header><h2>$</h2><span class='badge $'>$</span></header>\n"
                "<table class='rows fleet'>\n<thead><tr><th class='wide'>Where</th><th "
                "class='wide'>Result</th>"
                "<th class='wide'>Report</th></tr></thead>\n",
                gv_name_of(&gv_standing_names, i), gv_standing_title(standing),
                gv_html_class(gv_standing_tone(standing)), gv_count(fleet->with_standing[i]).text);
        for (size_t left = fleet->with_standing[standing]; left > 0; left--) {
            add_row(text, row++);
        }
        gv_text_add(text, "</table>\n</article>\n");
    }
    GV_HTML(text, "<footer>gpuvet $</footer>\n", gpuvet_version());
    gv_html_end(text);
}
