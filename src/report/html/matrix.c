/* The large families, each as a grid or a list with one mark for each test. */
#include "model/traits.h"
#include "report/html/page.h"
#include "report/html/sections.h"

#include <stdlib.h>
#include <string.h>

/* A name such as "shader.int.i8.add.w4" gives the family, the column, the row and a mark within
 * that cell. */
struct mark {
    const struct gv_test_result *test;
    char column_name[GV_NAME_SIZE]; /* "" if the name is too short to have one */
    char row_name[GV_NAME_SIZE];
    /* Columns and rows are numbered in the order in which they first appear. */
    size_t column;
    size_t row;
};

struct matrix {
    const struct gv_traits_row *family;
    struct mark *marks; /* with room for all of the device's tests */
    size_t mark_count;
    size_t column_count;
    size_t row_count;
};

static void place_test(struct matrix *matrix, const struct gv_test_result *test)
{
    const char *column = test->name + strlen(matrix->family->prefix);
    const char *dot = strchr(column, '.');
    const char *row = dot ? dot + 1 : column;
    struct mark *mark = &matrix->marks[matrix->mark_count++];
    *mark = (struct mark){.test = test, .column = matrix->column_count, .row = matrix->row_count};
    GV_FORMAT(mark->column_name, "%.*s", dot ? (int)(dot - column) : 0, column);
    GV_FORMAT(mark->row_name, "%.*s", (int)strcspn(row, "."), row);
    /* Backwards, since a column and a row that are not new were in use a moment ago. */
    for (const struct mark *earlier = mark;
         earlier > matrix->marks &&
         (mark->column == matrix->column_count || mark->row == matrix->row_count);) {
        earlier--;
        if (strcmp(earlier->column_name, mark->column_name) == 0) {
            mark->column = earlier->column;
        }
        if (strcmp(earlier->row_name, mark->row_name) == 0) {
            mark->row = earlier->row;
        }
    }
    matrix->column_count = GV_MAX(matrix->column_count, mark->column + 1);
    matrix->row_count = GV_MAX(matrix->row_count, mark->row + 1);
}

static void add_mark(struct gv_text *page, const struct gv_test_result *test)
{
    const char *status = gpuvet_test_status_name(test->status);
    GV_HTML(page, "<i class='$' title='$: $'></i>", status, test->name, status);
}

static void add_list(struct gv_text *page, const struct matrix *matrix)
{
    GV_HTML(page, "<div class='matrix broad'><b>$</b><p class='legend'>", matrix->family->family);
    for (size_t i = 0; i < matrix->mark_count; i++) {
        const struct gv_test_result *test = matrix->marks[i].test;
        gv_text_add(page, "<span>");
        add_mark(page, test);
        GV_HTML(page, "$</span>", test->name + strlen(matrix->family->prefix));
    }
    gv_text_add(page, "</p></div>\n");
}

static int by_cell(const void *left, const void *right)
{
    const struct mark *a = left;
    const struct mark *b = right;
    if (a->row != b->row) {
        return a->row < b->row ? -1 : 1;
    }
    if (a->column != b->column) {
        return a->column < b->column ? -1 : 1;
    }
    return GV_ORDER(a->test, b->test);
}

/* Leaves the marks sorted by cell. */
static void add_grid(struct gv_text *page, struct matrix *matrix)
{
    const struct mark *end = matrix->marks + matrix->mark_count;
    GV_HTML(page, "<div class='matrix$$'><table><caption>$</caption>\n<thead><tr><td></td>",
            matrix->column_count > 4 ? " broad" : "", matrix->column_count > 12 ? " crowded" : "",
            matrix->family->family);
    size_t headings = 0;
    for (const struct mark *mark = matrix->marks; mark < end; mark++) {
        if (mark->column == headings) {
            GV_HTML(page, "<th style='width:$%'>$</th>", gv_count(100 / matrix->column_count).text,
                    mark->column_name);
            headings++;
        }
    }
    gv_text_add(page, "</tr></thead>\n");

    qsort(matrix->marks, matrix->mark_count, sizeof *matrix->marks, by_cell);
    for (const struct mark *mark = matrix->marks; mark < end;) {
        size_t row = mark->row;
        GV_HTML(page, "<tr><th>$</th>", mark->row_name);
        for (size_t column = 0; column < matrix->column_count; column++) {
            gv_text_add(page, "<td><div>");
            for (; mark < end && mark->row == row && mark->column == column; mark++) {
                add_mark(page, mark->test);
            }
            gv_text_add(page, "</div></td>");
        }
        gv_text_add(page, "</tr>\n");
    }
    gv_text_add(page, "</table></div>\n");
}

/* A grid grows with rows times columns, so names that share few of either could make a page of
 * gigabytes from a small file. A list shows the same marks. */
static bool suits_a_grid(const struct matrix *matrix)
{
    const uint64_t max_cells_per_mark = 32;
    uint64_t cells = (uint64_t)matrix->row_count * matrix->column_count;
    return matrix->marks[0].column_name[0] && cells <= max_cells_per_mark * matrix->mark_count;
}

static void add_family(struct gv_text *page, const struct gv_traits_row *family,
                       const struct gv_device_result *device)
{
    struct matrix matrix = {family, .marks = calloc(device->test_count + 1, sizeof *matrix.marks)};
    if (!matrix.marks) {
        page->failed = true;
        return;
    }
    for (size_t i = 0; i < device->test_count; i++) {
        const char *name = device->tests[i].name;
        if (strncmp(name, family->prefix, strlen(family->prefix)) == 0 &&
            gv_traits_of(name).family == family) {
            place_test(&matrix, &device->tests[i]);
        }
    }
    if (matrix.mark_count && suits_a_grid(&matrix)) {
        add_grid(page, &matrix);
    } else if (matrix.mark_count) {
        add_list(page, &matrix);
    }
    free(matrix.marks);
}

void gv_html_matrices(struct gv_text *page, const struct gv_device_result *device)
{
    struct gv_text grids = {0};
    for (const struct gv_traits_row *row = gv_traits_table; row->prefix; row++) {
        if (row->family) {
            add_family(&grids, row, device);
        }
    }
    page->failed |= grids.failed;
    if (grids.count) {
        gv_text_add(
            page,
            "<section class='shaders'>\n<h3>Shader matrix</h3>\n<p class='note'>One mark "
            "for each test; within a cell, its widths or variants go from left to right.</p>\n"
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
