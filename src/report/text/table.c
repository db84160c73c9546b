#include "report/text/table.h"

#include "model/siblings.h"
#include "report/common/columns.h"
#include "report/common/queries.h"

#include <inttypes.h>
#include <string.h>

enum {
    INDEX,
    ADDRESS,
    RESULT,
    TESTED,
    FIGURES,
    COLUMNS = FIGURES + GV_DEVICE_ASPECTS,
};

struct row {
    struct gv_figure cells[COLUMNS];
    bool is_marked[COLUMNS];
};

/* The word for a pass that is not plain, or NULL. */
static const char *caveat_of(const struct gv_device_result *device)
{
    if (device->outcome.verdict != GPUVET_VERDICT_PASS) {
        return NULL;
    }
    if (gv_warning_count(device) > 0) {
        return "warned";
    }
    return device->ended_early ? "early" : NULL;
}

static struct row row_of(const struct gv_device_result *device)
{
    struct row row = {0};
    GV_FORMAT(row.cells[INDEX].text, "%" PRIu32, device->identity.index);
    GV_FORMAT(row.cells[ADDRESS].text, "%s", device->identity.pci);
    row.cells[RESULT] = gv_verdict_word(device->outcome.verdict);
    const char *caveat = caveat_of(device);
    if (caveat) {
        GV_APPEND(row.cells[RESULT].text, ", %s", caveat);
    }
    if (device->tested_bytes) {
        row.cells[TESTED] = gv_size_text(gv_covered_bytes(device));
    }
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_GPUS; aspect++) {
        double value = gv_measure(device, gv_measure_of(aspect)).value;
        row.cells[FIGURES + aspect] = gv_column_text(aspect, value);
        row.is_marked[FIGURES + aspect] = gv_sibling_deviation(device, aspect);
    }
    return row;
}

/* A column of width 0 is left out. */
static void print_row(const struct gv_printer *printer, enum gv_tone tone, const struct row *row,
                      const size_t widths[COLUMNS])
{
    struct gv_phrase line = {""};
    for (size_t i = 0; i < COLUMNS; i++) {
        int width = i == ADDRESS || i == RESULT ? -(int)widths[i] : (int)widths[i];
        if (width != 0) {
            GV_APPEND(line.text, "%*s%s ", width, row->cells[i].text,
                      row->is_marked[i] ? "*" : " ");
        }
    }
    size_t length = strlen(line.text);
    while (length > 0 && line.text[length - 1] == ' ') {
        length--;
    }
    if (length > 0) {
        gv_print_line(printer, tone, "%.*s", (int)length, line.text);
    }
}

/* Higher is worse. */
static int severity_of(const struct gv_device_result *device)
{
    return 2 * gv_verdict_rank(device->outcome.verdict) + (caveat_of(device) != NULL);
}

static void print_devices(const struct gv_printer *printer, const struct gpuvet_report *report,
                          const size_t widths[COLUMNS])
{
    const struct gv_identity *above = NULL;
    for (int severity = 2 * gv_verdict_rank(GPUVET_VERDICT_FAIL); severity >= 0; severity--) {
        for (size_t i = 0; i < report->device_count; i++) {
            const struct gv_device_result *device = &report->devices[i];
            const struct gv_identity *identity = &device->identity;
            if (severity_of(device) != severity) {
                continue;
            }
            if (!above || strcmp(above->name, identity->name) != 0 ||
                above->type != identity->type) {
                gv_print_line(printer, GV_TONE_PLAIN, "%s%s", identity->name,
                              gv_qualifiers(report->injected, gv_is_software(identity)));
            }
            above = identity;
            struct row row = row_of(device);
            print_row(printer,
                      caveat_of(device) ? GV_TONE_DOUBTFUL : gv_tone_of(device->outcome.verdict),
                      &row, widths);
        }
    }
}

void gv_print_device_table(const struct gv_printer *printer, const struct gpuvet_report *report)
{
    size_t widths[COLUMNS] = {0};
    bool has_marks = false;
    for (size_t i = 0; i < report->device_count; i++) {
        struct row row = row_of(&report->devices[i]);
        for (size_t column = 0; column < COLUMNS; column++) {
            widths[column] = GV_MAX(widths[column], strlen(row.cells[column].text));
            has_marks |= row.is_marked[column];
        }
    }
    struct row titles = {.cells = {{"GPU"}, {"PCI address"}, {"Result"}, {"Tested"}}};
    struct row units = {0};
    for (size_t i = 0; i < GV_DEVICE_ASPECTS; i++) {
        GV_FORMAT(titles.cells[FIGURES + i].text, "%s", gv_columns[i].title);
        GV_FORMAT(units.cells[FIGURES + i].text, "%s", gv_columns[i].unit);
    }
    for (size_t i = 0; i < COLUMNS; i++) {
        size_t heading = GV_MAX(strlen(titles.cells[i].text), strlen(units.cells[i].text));
        widths[i] = widths[i] ? GV_MAX(widths[i], heading) : 0;
    }
    print_row(printer, GV_TONE_STRONG, &titles, widths);
    print_row(printer, GV_TONE_PLAIN, &units, widths);
    print_devices(printer, report, widths);
    if (has_marks) {
        gv_print_line(printer, GV_TONE_PLAIN, "* stands out among equal GPUs");
    }
    gv_text_add(printer->text, "\n");
}
