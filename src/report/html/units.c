/* The map of units by cores. Each row also says in words all that its marks show. */
#include "model/names.h"
#include "report/common/unit_map.h"
#include "report/html/page.h"
#include "report/html/sections.h"

#include <inttypes.h>

enum {
    AXIS_LABELS = 8
};

enum mark {
    RIGHT,
    WRONG,
    UNSURE,
    UNSEEN,
    MARK_COUNT,
};

/* The style sheet gives each class a shape of its own, as well as a colour. */
static const struct {
    const char *class_name;
    const char *words;
} marks[MARK_COUNT] = {
    [RIGHT] = {"right", "right"},
    [WRONG] = {"wrong", "wrong"},
    [UNSURE] = {"unsure", "may be wrong"},
    [UNSEEN] = {"unseen", "not run"},
};

static enum mark mark_of(const struct gv_unit_row *row, uint32_t core)
{
    if (gv_core_set_has(&row->wrong_cores, core)) {
        return WRONG;
    }
    if (!gv_core_set_has(&row->cores, core)) {
        return UNSEEN;
    }
    return row->has_unplaced_errors ? UNSURE : RIGHT;
}

/* Neighbouring cores with the same mark are one element, which keeps the page small. */
static void add_marks(struct gv_text *page, const struct gv_unit_map *map,
                      const struct gv_unit_row *row)
{
    for (uint32_t core = 0; core < GV_CORE_ID_LIMIT;) {
        enum mark mark = mark_of(row, core);
        struct gv_core_set alike = {0};
        for (; core < GV_CORE_ID_LIMIT; core++) {
            if (!gv_core_set_has(&map->cores, core)) {
                continue;
            }
            if (mark_of(row, core) != mark) {
                break;
            }
            gv_core_set_add(&alike, core);
        }
        if (alike.count) {
            gv_text_printf(page, "<i class='%s' style='grid-column:span %" PRIu32 "'",
                           marks[mark].class_name, alike.count);
            GV_HTML(page, " title='$: $'></i>", gv_name_cores(&alike).text, marks[mark].words);
        }
    }
}

static void add_row(struct gv_text *page, const struct gv_unit_map *map,
                    const struct gv_unit_row *row)
{
    struct gv_phrase result = gv_describe_unit(map, row);
    GV_HTML(page, "<tr$><th scope='row' title='$'>$</th>",
            row->state == GV_UNIT_WRONG ? " class=wrong" : "", row->name, row->title);
    if (row->cores.count) {
        GV_HTML(page, "<td class='wide'><div class='cores' role='img' aria-label='$'>",
                result.text);
        add_marks(page, map, row);
        gv_text_add(page, "</div></td>");
    }
    GV_HTML(page, "<td class='wide note' colspan='$'>$</td></tr>\n",
            map->cores.count && !row->cores.count ? "2" : "1", result.text);
}

static void add_axis(struct gv_text *page, const struct gv_core_set *cores)
{
    uint32_t step = (cores->count + AXIS_LABELS - 1) / AXIS_LABELS;
    gv_text_add(page, "<th scope='col' class='axis'>Cores<div class='cores' aria-hidden='true'>");
    for (uint32_t core = 0, column = 0; core < GV_CORE_ID_LIMIT; core++) {
        if (gv_core_set_has(cores, core) && column++ % step == 0) {
            gv_text_printf(page, "<span style='grid-column:%" PRIu32 "'>%" PRIu32 "</span>", column,
                           core);
        }
    }
    gv_text_add(page, "</div></th>");
}

static void add_legend(struct gv_text *page)
{
    gv_text_add(page, "<p class='legend'>");
    for (size_t i = 0; i < MARK_COUNT; i++) {
        GV_HTML(page, "<span><i class='$'></i>$</span>", marks[i].class_name, marks[i].words);
    }
    gv_text_add(page, "</p>\n");
}

void gv_html_units(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_unit_map map;
    gv_map_units(&map, device);
    if (!map.has_results) {
        return;
    }
    GV_HTML(page, "<section class='units'>\n<h3>Units of the chip</h3>\n<p class='note'>$</p>\n",
            map.cores.count ? "One column for each core on which any test ran, by its id."
                            : "No core ids were seen, so errors are given as a share of the work "
                              "groups.");
    gv_text_printf(page,
                   "<table class='rows' style='--cores:%" PRIu32 "'>\n"
                   "<thead><tr><th scope='col'>Unit</th>",
                   map.cores.count);
    if (map.cores.count) {
        add_axis(page, &map.cores);
    }
    gv_text_add(page, "<th scope='col'>Result</th></tr></thead>\n");
    for (size_t i = 0; i < map.row_count; i++) {
        if (map.rows[i].state != GV_UNIT_NOT_SELECTED) {
            add_row(page, &map, &map.rows[i]);
        }
    }
    gv_text_add(page, "</table>\n");
    if (map.cores.count) {
        add_legend(page);
    }
    gv_text_add(page, "</section>\n");
}
