/* The large families as grids. */
#include "report/common/queries.h"
#include "report/html/page.h"
#include "report/html/sections.h"

#include <string.h>

enum {
    MAX_HEADINGS = 32
};

/* A name such as "shader.int.i8.add.w4" gives the family, the column, the row and a tick within
 * that cell. A family with shorter names is a plain list. */
static const struct family {
    const char *prefix;
    const char *title;
} families[] = {
    {"shader.int.", "Integer operators"},
    {"shader.geometry.", "Geometric functions"},
    {"shader.workgroup.", "Work groups"},
    {"shader.subgroup.", "Subgroups"},
    {"exhaustive.int.", "Every pair of 16-bit operands"},
};

struct headings {
    char names[MAX_HEADINGS][GV_NAME_SIZE];
    size_t count;
};

struct place {
    char column[GV_NAME_SIZE];
    char row[GV_NAME_SIZE];
};

static bool find_place(const struct family *family, const struct gv_test_result *test,
                       struct place *place)
{
    if (!gv_starts_with(test->name, family->prefix)) {
        return false;
    }
    const char *column = test->name + strlen(family->prefix);
    const char *dot = strchr(column, '.');
    const char *row = dot ? dot + 1 : column;
    GV_FORMAT(place->column, "%.*s", dot ? (int)(dot - column) : 0, column);
    GV_FORMAT(place->row, "%.*s", (int)strcspn(row, "."), row);
    return true;
}

/* Adds the name if it is new. MAX_HEADINGS if there is no room. */
static size_t heading_index(struct headings *headings, const char *name)
{
    size_t i = 0;
    while (i < headings->count && strcmp(headings->names[i], name) != 0) {
        i++;
    }
    if (i == headings->count && i < MAX_HEADINGS) {
        GV_FORMAT(headings->names[headings->count], "%s", name);
        headings->count++;
    }
    return i;
}

static void add_tick(struct gv_text *page, const struct gv_test_result *test)
{
    const char *status = gpuvet_test_status_name(test->status);
    GV_HTML(page, "<i class='$' title='$: $'></i>", status, test->name, status);
}

static void add_row(struct gv_text *page, const struct family *family,
                    const struct gv_device_result *device, struct headings *columns,
                    const char *row)
{
    struct gv_text cells[MAX_HEADINGS + 1] = {{0}};
    for (size_t i = 0; i < device->test_count; i++) {
        struct place place;
        if (find_place(family, &device->tests[i], &place) && strcmp(place.row, row) == 0) {
            add_tick(&cells[heading_index(columns, place.column)], &device->tests[i]);
        }
    }
    GV_HTML(page, "<tr><th>$</th>", row);
    for (size_t i = 0; i < GV_COUNT_OF(cells); i++) {
        if (i < columns->count) {
            gv_text_printf(page, "<td><div>%s</div></td>", gv_text_string(&cells[i]));
        }
        page->failed |= cells[i].failed;
        gv_text_finish(&cells[i]);
    }
    gv_text_add(page, "</tr>\n");
}

static void add_list(struct gv_text *page, const struct family *family,
                     const struct gv_device_result *device)
{
    GV_HTML(page, "<div class='matrix broad'><b>$</b><p class='legend'>", family->title);
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (gv_starts_with(test->name, family->prefix)) {
            gv_text_add(page, "<span>");
            add_tick(page, test);
            GV_HTML(page, "$</span>", test->name + strlen(family->prefix));
        }
    }
    gv_text_add(page, "</p></div>\n");
}

static void add_matrix(struct gv_text *page, const struct family *family,
                       const struct gv_device_result *device)
{
    struct headings columns = {0};
    struct headings rows = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        struct place place;
        if (find_place(family, &device->tests[i], &place)) {
            heading_index(&columns, place.column);
            heading_index(&rows, place.row);
        }
    }
    if (rows.count == 0) {
        return;
    }
    if (!columns.names[0][0]) {
        add_list(page, family, device);
        return;
    }
    GV_HTML(page, "<table class='matrix$'><caption>$</caption>\n<thead><tr><td></td>",
            columns.count > 4 ? " broad" : "", family->title);
    for (size_t i = 0; i < columns.count; i++) {
        GV_HTML(page, "<th style='width:$%'>$</th>", gv_count(100 / columns.count).text,
                columns.names[i]);
    }
    gv_text_add(page, "</tr></thead>\n");
    for (size_t i = 0; i < rows.count; i++) {
        add_row(page, family, device, &columns, rows.names[i]);
    }
    gv_text_add(page, "</table>\n");
}

void gv_html_matrices(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_text grids = {0};
    for (size_t i = 0; i < GV_COUNT_OF(families); i++) {
        add_matrix(&grids, &families[i], device);
    }
    page->failed |= grids.failed;
    if (grids.count) {
        gv_text_add(page,
                    "<section class='shaders'>\n<h3>Shader matrix</h3>\n<p class='note'>One mark "
                    "for each test; within a cell, vector widths rise from left to right.</p>\n"
                    "<p class='legend'>");
        for (int status = GPUVET_TEST_PASS; status <= GPUVET_TEST_ERROR + 1; status++) {
            const char *name =
                gpuvet_test_status_name((gpuvet_test_status)(status % (GPUVET_TEST_ERROR + 1)));
            GV_HTML(page, "<span><i class='$'></i>$</span>", name, name);
        }
        gv_text_printf(page, "</p>\n<div class='matrices'>\n%s</div>\n</section>\n", grids.bytes);
    }
    gv_text_finish(&grids);
}
