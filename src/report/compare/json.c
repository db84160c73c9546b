#include "report/compare/render.h"
#include "report/compare/wording.h"
#include "report/json/builder.h"

enum {
    COMPARISON_SCHEMA = 1
};

static void put_text(struct gv_text *text, json_t *parent, const char *key, const char *value)
{
    gv_json_put(text, parent, key, value ? gv_json_text(value) : json_null());
}

static void put_lines(struct gv_text *text, json_t *parent, const char *key,
                      const struct gv_line *line)
{
    json_t *lines = gv_json_put(text, parent, key, json_array());
    for (; line; line = line->next) {
        put_text(text, lines, NULL, line->text);
    }
}

static void put_run(struct gv_text *text, json_t *runs, const struct gv_run_column *column,
                    bool is_reference)
{
    const struct gv_device_result *device = column->device;
    json_t *run = gv_json_put(text, runs, NULL, json_object());
    put_text(text, run, "name", column->name);
    put_text(text, run, "file", column->file);
    put_text(text, run, "label", column->report->label);
    gv_json_put(text, run, "device", device ? gv_json_count(device->identity.index) : json_null());
    put_text(text, run, "verdict", gpuvet_verdict_name(column->verdict));
    put_text(text, run, "change", is_reference ? NULL : gpuvet_change_name(column->change));
    put_lines(text, run, "remarks", column->remarks);
}

/* Each of these gives one run's entry in an array of a row. */
static json_t *text_of(const struct gv_cell *cell)
{
    return gv_json_text(cell->text);
}

static json_t *value_of(const struct gv_cell *cell)
{
    return gv_json_real(cell->value);
}

static json_t *percent_of(const struct gv_cell *cell)
{
    return gv_json_real(cell->percent);
}

static json_t *status_of(const struct gv_cell *cell)
{
    return json_string(gpuvet_test_status_name(cell->test->status));
}

static json_t *errors_of(const struct gv_cell *cell)
{
    return gv_json_count(gv_test_error_count(cell->test));
}

struct array {
    const char *key; /* NULL ends a list of them */
    json_t *(*of)(const struct gv_cell *cell);
};

static void put_rows(struct gv_text *text, json_t *parent, const char *key,
                     const struct gv_table *table, const struct gv_row *row,
                     const struct array *arrays)
{
    json_t *rows = gv_json_put(text, parent, key, json_array());
    for (; row; row = row->next) {
        json_t *object = gv_json_put(text, rows, NULL, json_object());
        put_text(text, object, "name", row->name);
        for (const struct array *array = arrays; array->key; array++) {
            json_t *values = gv_json_put(text, object, array->key, json_array());
            for (const struct gv_cell *cell = row->cells; cell < row->cells + table->column_count;
                 cell++) {
                gv_json_put(text, values, NULL, cell->text ? array->of(cell) : json_null());
            }
        }
    }
}

static void put_table(struct gv_text *text, json_t *tables, const struct gv_table *table)
{
    static const struct array of_set_up[] = {{"values", text_of}, {0}};
    static const struct array of_figures[] = {{"values", value_of}, {"percent", percent_of}, {0}};
    static const struct array of_tests[] = {{"status", status_of}, {"errors", errors_of}, {0}};
    json_t *object = gv_json_put(text, tables, NULL, json_object());
    json_t *runs = gv_json_put(text, object, "runs", json_array());
    for (size_t i = 0; i < table->column_count; i++) {
        put_run(text, runs, &table->columns[i], i == table->reference);
    }
    put_rows(text, object, "set_up", table, table->set_up.first, of_set_up);
    for (unsigned i = 0; i < GV_SECTION_COUNT; i++) {
        put_rows(text, object, gv_section_name((enum gv_section)i), table, table->sections[i].first,
                 i == GV_SECTION_TESTS ? of_tests : of_figures);
    }
    put_lines(text, object, "notes", table->notes);
}

void gv_render_comparison_json(const struct gv_printer *printer,
                               const struct gpuvet_comparison *comparison)
{
    struct gv_text *text = printer->text;
    json_t *root = json_object();
    gv_json_put(text, root, "comparison_schema", json_integer(COMPARISON_SCHEMA));
    gv_json_put(text, root, "tool",
                json_pack("{ssss}", "name", "gpuvet", "version", gpuvet_version()));
    put_text(text, root, "verdict", gpuvet_verdict_name(gpuvet_comparison_verdict(comparison)));
    put_text(text, root, "change", gpuvet_change_name(gpuvet_comparison_change(comparison)));
    json_t *tables = gv_json_put(text, root, "gpus", json_array());
    for (const struct gv_table *table = comparison->tables; table; table = table->next) {
        put_table(text, tables, table);
    }
    gv_json_dump(text, root, 0);
    gv_text_add(text, "\n");
}
