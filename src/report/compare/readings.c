/* The runs' temperatures, clocks and other readings, and what they counted of the hardware. */
#include "model/measures.h"
#include "model/names.h"
#include "report/compare/steps.h"
#include "report/compare/wording.h"

#include <math.h>
#include <string.h>

enum treatment {
    AS_PEAK,
    AS_TEMPERATURE,
    AS_CLOCK,
    AS_COUNT,
};

static const struct {
    enum treatment treatment;
    enum gv_quantity quantity; /* of a clock */
} measures[GV_MEASURE_COUNT] = {
    [GV_MEASURE_CORES] = {.treatment = AS_COUNT},
    [GV_MEASURE_CHANNELS] = {.treatment = AS_COUNT},
    [GV_MEASURE_CELSIUS] = {.treatment = AS_TEMPERATURE},
    [GV_MEASURE_HOTSPOT_CELSIUS] = {.treatment = AS_TEMPERATURE},
    [GV_MEASURE_MEMORY_CELSIUS] = {.treatment = AS_TEMPERATURE},
    [GV_MEASURE_CORE_MHZ] = {AS_CLOCK, GV_QUANTITY_CORE_MHZ},
    [GV_MEASURE_MEMORY_MHZ] = {AS_CLOCK, GV_QUANTITY_MEMORY_MHZ},
};

/* Shown at their highest, and not judged. */
static const struct other_reading {
    enum gv_quantity quantity;
    enum gv_section section;
    const char *title;
    const char *unit;
    int places;
} other_readings[] = {
    {GV_QUANTITY_VOLTS, GV_SECTION_SENSORS, "peak voltage", " V", 3},
    {GV_QUANTITY_FAN_PERCENT, GV_SECTION_SENSORS, "peak fan setting", "%", 0},
    {GV_QUANTITY_FAN_RPM, GV_SECTION_SENSORS, "peak fan speed", " rpm", 0},
    {GV_QUANTITY_LINK_WIDTH, GV_SECTION_HARDWARE, "link lanes", "", 0},
    {GV_QUANTITY_LINK_GENERATION, GV_SECTION_HARDWARE, "link generation", "", 0},
    {GV_QUANTITY_ECC_CORRECTED, GV_SECTION_HARDWARE, "ECC corrected", "", 0},
    {GV_QUANTITY_ECC_UNCORRECTED, GV_SECTION_HARDWARE, "ECC uncorrected", "", 0},
};

static bool had_same_load(const struct gv_run_column *a, const struct gv_run_column *b)
{
    bool is_same = !a->device->was_shared && !b->device->was_shared &&
                   a->device->test_count == b->device->test_count;
    for (size_t i = 0; is_same && i < a->device->test_count; i++) {
        is_same = strcmp(a->device->tests[i].name, b->device->tests[i].name) == 0;
    }
    /* A few seconds more or less warm no card. */
    double shorter = fmin(a->device->seconds, b->device->seconds);
    return is_same && fmax(a->device->seconds, b->device->seconds) <= 2 * shorter + 10;
}

static void set_temperature_change(struct gv_table *table, struct gv_row *row, size_t column)
{
    struct gv_cell *cell = &row->cells[column];
    double degrees = rint(cell->value) - rint(row->cells[table->reference].value);
    cell->change = gv_table_text(table, "%s C", gv_signed(degrees, 0).text);
    if (!had_same_load(gv_reference(table), &table->columns[column])) {
        gv_add_note(table,
                    "%s had another load than %s (other tests, a very different time or another "
                    "program), so its temperatures are not judged.",
                    table->columns[column].name, gv_reference(table)->name);
    } else if (fabs(degrees) >= GV_CLEAR_DEGREES) {
        cell->tone = degrees < 0 ? GV_TONE_GOOD : GV_TONE_BAD;
    }
}

/* Between two models, another count says nothing. */
static void set_count_change(const struct gv_table *table, struct gv_row *row, size_t column)
{
    struct gv_cell *cell = &row->cells[column];
    double difference = cell->value - row->cells[table->reference].value;
    if (difference != 0) {
        cell->change = gv_table_text(table, "%s", gv_signed(difference, 0).text);
        if (strcmp(table->columns[column].device->identity.name,
                   gv_reference(table)->device->identity.name) == 0) {
            cell->tone = difference > 0 ? GV_TONE_GOOD : GV_TONE_BAD;
        }
    }
}

static void set_change(struct gv_table *table, struct gv_row *row, size_t column,
                       enum treatment treatment)
{
    struct gv_cell *cell = &row->cells[column];
    if (treatment == AS_TEMPERATURE) {
        set_temperature_change(table, row, column);
    } else if (treatment == AS_COUNT) {
        set_count_change(table, row, column);
    } else {
        gv_set_percent(table, row, column);
        bool stands_out = treatment == AS_CLOCK && fabs(cell->percent) >= GV_CLEAR_PERCENT;
        cell->tone = stands_out ? GV_TONE_STRONG : GV_TONE_PLAIN;
    }
}

/* Earlier versions did not save it. A mean is never set against a peak. */
static bool lacks_mean_under_load(const struct gv_table *table, enum gv_quantity quantity)
{
    for (size_t i = 0; i < table->column_count; i++) {
        const struct gv_device_result *device = table->columns[i].device;
        const struct gv_series *series = device ? &device->readings.series[quantity] : NULL;
        if (series && series->count && !(series->under_load > 0)) {
            return true;
        }
    }
    return false;
}

static void append_unless_empty(struct gv_table *table, enum gv_section section, struct gv_row *row)
{
    for (size_t i = 0; row && i < table->column_count; i++) {
        if (row->cells[i].text) {
            gv_rows_append(&table->sections[section], row);
            return;
        }
    }
}

static void add_measure(struct gv_table *table, enum gv_measure measure)
{
    enum treatment treatment = measures[measure].treatment;
    enum gv_quantity quantity = measures[measure].quantity;
    bool falls_back = treatment == AS_CLOCK && lacks_mean_under_load(table, quantity);
    bool is_peak = falls_back || treatment == AS_PEAK || treatment == AS_TEMPERATURE;
    struct gv_row *row = gv_table_row(
        table, gv_table_text(table, "%s%s", is_peak ? "peak_" : "", gv_measure_name(measure)),
        gv_table_text(table, "%s%s%s", is_peak ? "peak " : "", gv_measure_title(measure),
                      treatment == AS_CLOCK && !falls_back ? " under load" : ""));
    for (size_t i = 0; row && i < table->column_count; i++) {
        const struct gv_device_result *device = table->columns[i].device;
        struct gv_measurement found =
            device ? gv_measure(device, measure) : (struct gv_measurement){0};
        if (device && falls_back && device->readings.series[quantity].count) {
            found.value = device->readings.series[quantity].max;
        }
        /* What a test measured is a speed. */
        if (found.value > 0 && !found.test) {
            row->cells[i].value = found.value;
            row->cells[i].text =
                gv_table_text(table, "%s", gv_measure_text(measure, found.value).text);
        }
        if (gv_has_both(table, row, i)) {
            set_change(table, row, i, treatment);
        }
    }
    append_unless_empty(table, treatment == AS_COUNT ? GV_SECTION_HARDWARE : GV_SECTION_SENSORS,
                        row);
    if (falls_back) {
        gv_add_note(table,
                    "A clock is shown at its peak where a report lacks its mean under load.");
    }
}

static void add_other_reading(struct gv_table *table, const struct other_reading *reading)
{
    const char *name = gv_name_of(&gv_quantity_names, reading->quantity);
    struct gv_row *row = gv_table_row(table, gv_table_text(table, "peak_%s", name), reading->title);
    for (size_t i = 0; row && i < table->column_count; i++) {
        const struct gv_device_result *device = table->columns[i].device;
        if (device && device->readings.series[reading->quantity].count) {
            double peak = device->readings.series[reading->quantity].max;
            row->cells[i].value = peak;
            row->cells[i].text =
                gv_table_text(table, "%s%s", gv_decimal(peak, reading->places).text, reading->unit);
        }
    }
    append_unless_empty(table, reading->section, row);
}

void gv_compare_readings(struct gv_table *table)
{
    for (unsigned i = 0; i < GV_MEASURE_COUNT; i++) {
        add_measure(table, (enum gv_measure)i);
    }
    for (size_t i = 0; i < GV_COUNT_OF(other_readings); i++) {
        add_other_reading(table, &other_readings[i]);
    }
    if (gv_reference(table)->device && table->sections[GV_SECTION_SENSORS].count == 0) {
        gv_add_note(table, "No report has temperatures or clocks.");
    }
}
