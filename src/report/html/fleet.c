/* The page of a fleet: a row for each GPU, which opens to its details. fleet.js sorts and filters
 * them; without it, they are all there in the order of the text. */
#include "report/common/columns.h"
#include "report/fleet/facts.h"
#include "report/fleet/history.h"
#include "report/fleet/identity.h"
#include "report/fleet/wording.h"
#include "report/html/page.h"
#include "report/html/render.h"

static const unsigned char style[] = {
#include "fleet_css.inc"
};
static const unsigned char script[] = {
#include "fleet_js.inc"
};
static const unsigned char script_hash[32] = {
#include "fleet_js_sha256.inc"
};

static struct gv_figure hash_in_base64(void)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    struct gv_figure text = {""};
    for (size_t bit = 0; bit < 8 * sizeof script_hash; bit += 6) {
        size_t at = bit / 8;
        unsigned next = at + 1 < sizeof script_hash ? script_hash[at + 1] : 0;
        text.text[bit / 6] = digits[((unsigned)script_hash[at] << 8 | next) >> (10 - bit % 8) & 63];
    }
    GV_APPEND(text.text, "=");
    return text;
}

static void add_remark(void *page, const char *title, const char *text)
{
    GV_HTML(page, "<small>$$$</small>", title, title[0] ? ": " : "", text);
}

static void add_fact(void *page, const char *title, const char *text)
{
    GV_HTML(page, "<dt>$<dd>$", title, text);
}

static const char *mark_of(const struct gv_sample *sample)
{
    static const char *const classes[] = {"", " class=noted", " class=outlier"};
    return classes[sample->deviation];
}

static void add_standing(struct gv_text *page, enum gv_standing standing)
{
    GV_HTML(page, "<em class=$>$</em>", gv_html_class(gv_standing_tone(standing)),
            gv_name_of(&gv_standing_names, standing));
}

static void add_summary(struct gv_text *page, const struct gv_fleet_entry *entry)
{
    const struct gv_fleet_row *row = entry->worst;
    GV_HTML(page, "<summary><span><b>$</b><small>$$</small></span><span>", gv_row_place(row).text,
            row->name, gv_qualifiers(row->injected, row->software));
    add_standing(page, row->judged.standing);
    gv_text_add(page, "</span>");
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        const struct gv_sample *sample = &gv_latest_with(entry, aspect)->samples[aspect];
        GV_HTML(page, "<span$>$</span>", mark_of(sample),
                gv_column_text(aspect, sample->value).text);
    }
    const struct gv_fleet_row *latest = entry->rows[entry->count - 1];
    GV_HTML(page, "<span>$</span>",
            latest->time >= 0 && row->subject != GV_SUBJECT_FILE ? gv_row_date(latest).text : "");
}

static void add_findings(struct gv_text *page, const struct gv_fleet_entry *entry)
{
    const struct gv_fleet_row *row = entry->worst;
    GV_HTML(page, "<span class=why>$$$", gpuvet_cause_name(row->judged.cause),
            row->judged.cause ? ": " : "", gv_row_detail(row).text);
    gv_tell_findings(entry, &(struct gv_fact_sink){add_remark, page});
    gv_text_add(page, "</span>");
}

/* The results that are like the latest get a bar, from 0 to the fastest of them. */
static void add_history(struct gv_text *page, const struct gv_fleet_entry *entry)
{
    const struct gv_fleet_row *last = gv_trend_of(entry, GV_ASPECT_BANDWIDTH).last;
    const struct gv_sample *like = last ? &last->samples[GV_ASPECT_BANDWIDTH] : NULL;
    double fastest = 0;
    for (size_t i = 0; i < entry->count && like; i++) {
        const struct gv_sample *speed = &entry->rows[i]->samples[GV_ASPECT_BANDWIDTH];
        fastest = gv_are_alike(GV_ASPECT_BANDWIDTH, speed, like) ? GV_MAX(fastest, speed->value)
                                                                 : fastest;
    }
    gv_text_add(page, "<ol>");
    for (size_t i = 0; i < entry->count; i++) {
        const struct gv_fleet_row *row = entry->rows[i];
        const struct gv_sample *speed = &row->samples[GV_ASPECT_BANDWIDTH];
        GV_HTML(page, "<li><span>$</span><span>", gv_row_time(row).text);
        add_standing(page, row->judged.standing);
        gv_text_add(page, "</span><span>");
        if (like && gv_are_alike(GV_ASPECT_BANDWIDTH, speed, like)) {
            GV_HTML(page, "<i style='width:$%'></i>",
                    gv_decimal(speed->value / fastest * 100, 0).text);
        }
        bool has_moved = gv_order_of_slots(row, entry->worst) != 0;
        GV_HTML(page, "</span><span>$: $<small>$$$</small></span>", row->profile,
                gv_row_detail(row).text, row->file, has_moved ? ", as " : "",
                has_moved ? gv_row_place(row).text : "");
    }
    gv_text_add(page, "</ol>");
}

static bool is_plain(const struct gv_fleet_entry *entry)
{
    return entry->worst->judged.standing == GV_STANDING_HEALTHY && !gv_has_notes(entry);
}

static void add_entry(struct gv_text *page, const struct gv_fleet_entry *entry)
{
    gv_text_add(page, "<details>");
    add_summary(page, entry);
    gv_text_add(page, is_plain(entry) ? "</summary>" : "");
    add_findings(page, entry);
    gv_text_add(page, is_plain(entry) ? "<dl>" : "</summary><dl>");
    gv_tell_source(entry, &(struct gv_fact_sink){add_fact, page});
    gv_tell_details(entry, &(struct gv_fact_sink){add_fact, page});
    gv_text_add(page, "</dl>");
    if (entry->count > 1) {
        add_history(page, entry);
    }
    gv_text_add(page, "</details>\n");
}

enum group {
    ATTENTION,
    NOTED,
    HEALTHY,
};

static enum group group_of(const struct gv_fleet_entry *entry)
{
    if (entry->worst->judged.standing != GV_STANDING_HEALTHY) {
        return ATTENTION;
    }
    return is_plain(entry) ? HEALTHY : NOTED;
}

static void add_group(struct gv_text *page, const struct gpuvet_fleet *fleet, enum group group)
{
    static const char *const ids[] = {"attention", "noted", "healthy"};
    static const char *const titles[] = {"Need attention", "Healthy, with notes", "Healthy"};
    size_t count = 0;
    for (size_t i = 0; i < fleet->entry_count; i++) {
        count += group_of(&fleet->entries[i]) == group;
    }
    if (count == 0) {
        return;
    }
    enum gv_tone tone = group == ATTENTION
                            ? gv_standing_tone(fleet->entries[0].worst->judged.standing)
                            : GV_TONE_GOOD;
    GV_HTML(page,
            "<details class='group' id='$'$><summary><h2>$</h2><span class='badge $'>$</span>"
            "</summary>\n<div class='head'><button>GPU</button><button>Result</button>",
            ids[group], group == HEALTHY ? "" : " open", titles[group], gv_html_class(tone),
            gv_count(count).text);
    for (size_t i = 0; i < GV_DEVICE_ASPECTS; i++) {
        GV_HTML(page, "<button>$<small>$</small></button>", gv_columns[i].title,
                gv_columns[i].unit);
    }
    gv_text_add(page, "<button>Last test</button></div>\n<div class='gpus'>\n");
    for (size_t i = 0; i < fleet->entry_count; i++) {
        if (group_of(&fleet->entries[i]) == group) {
            add_entry(page, &fleet->entries[i]);
        }
    }
    gv_text_add(page, "</div>\n</details>\n");
}

/* Hidden until the script makes it work. */
static void add_filters(struct gv_text *page, const struct gpuvet_fleet *fleet)
{
    gv_text_add(page, "<div id='filters' hidden><input type='search' aria-label='Filter by text' "
                      "placeholder='Host, model, serial or diagnosis'>\n"
                      "<select aria-label='Filter by result'><option value=''>All results");
    for (enum gv_standing standing = 0; standing < GV_STANDING_COUNT; standing++) {
        size_t count = fleet->entries_with_standing[standing];
        if (count > 0) {
            GV_HTML(page, "<option value='$'>$ ($)", gv_name_of(&gv_standing_names, standing),
                    gv_standing_title(standing), gv_count(count).text);
        }
    }
    gv_text_add(page, "</select>\n<output></output></div>\n");
}

static void add_noted_nodes(struct gv_text *page, const struct gpuvet_fleet *fleet)
{
    size_t count = 0;
    for (size_t i = 0; i < fleet->short_node_count; i++) {
        const struct gv_short_node *node = &fleet->short_nodes[i];
        if (node->gpus.deviation == GV_DEVIATION_NOTE) {
            gv_text_add(page, count++ ? "" : "<article id='nodes'><h2>Notes on nodes</h2><dl>\n");
            gv_html_fact(page, gv_row_place(&node->row).text, gv_describe_short_node(node).text);
        }
    }
    gv_text_add(page, count ? "</dl></article>\n" : "");
}

static void add_script(struct gv_text *page)
{
    gv_text_add(page, "<script>");
    gv_text_add_bytes(page, (const char *)script, sizeof script);
    gv_text_add(page, "</script>\n");
}

void gv_render_fleet_html(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    gpuvet_verdict verdict = gpuvet_fleet_verdict(fleet);
    struct gv_phrase title;
    GV_FORMAT(title.text, "%s: %s - gpuvet", gv_verdict_word(verdict).text,
              gv_count_of(fleet->gpu_count, "GPU").text);
    gv_html_begin_with(text, title.text, hash_in_base64().text, style, sizeof style);
    GV_HTML(text, "<header class='masthead'><b>gpuvet</b><span>$</span></header>\n",
            gv_describe_sources(fleet).text);
    gv_html_begin_verdict(text, gv_tone_of(verdict), gv_verdict_word(verdict).text,
                          gv_describe_standings(fleet).text);
    gv_html_end_verdict(text);
    add_filters(text, fleet);
    add_group(text, fleet, ATTENTION);
    add_noted_nodes(text, fleet);
    add_group(text, fleet, NOTED);
    add_group(text, fleet, HEALTHY);
    GV_HTML(text,
            "<footer>Each GPU is shown with its worst result and its latest figures. * marks a "
            "figure that stands out among equal GPUs. Times are UTC. gpuvet $</footer>\n",
            gpuvet_version());
    add_script(text);
    gv_html_end(text);
}
