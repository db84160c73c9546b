#include "report/prometheus/render.h"

#include "model/claims.h"
#include "report/common/describe.h"
#include "report/common/list_table.h"
#include "report/common/queries.h"
#include "report/common/unit_map.h"
#include "report/fleet/history.h"

#include <inttypes.h>
#include <math.h>

/* A gauge, which is declared before its first sample and left out if it has none. */
struct gauge {
    struct gv_text *text;
    const char *name;
    const char *help;
    bool declared;
    bool has_labels; /* the sample being written */
};

static void begin_sample(struct gauge *gauge)
{
    if (!gauge->declared) {
        gv_text_printf(gauge->text, "# HELP gpuvet_%s %s\n# TYPE gpuvet_%s gauge\n", gauge->name,
                       gauge->help, gauge->name);
    }
    gauge->declared = true;
    gauge->has_labels = false;
    gv_text_printf(gauge->text, "gpuvet_%s", gauge->name);
}

static void add_label(struct gauge *gauge, const char *name, const char *value)
{
    gv_text_printf(gauge->text, "%s%s=\"", gauge->has_labels ? "," : "{", name);
    gv_text_escape(gauge->text, GV_ESCAPE_LABEL, value);
    gv_text_add(gauge->text, "\"");
    gauge->has_labels = true;
}

static void add_label_if_set(struct gauge *gauge, const char *name, const char *value)
{
    if (value[0]) {
        add_label(gauge, name, value);
    }
}

static void add_number_label(struct gauge *gauge, const char *name, uint64_t value)
{
    char digits[24];
    GV_FORMAT(digits, "%" PRIu64, value);
    add_label(gauge, name, digits);
}

static void end_sample(struct gauge *gauge, double value)
{
    struct gv_figure figure = gv_decimal(value, 3);
    if (value >= 0 && value < 0x1p64 && value == floor(value)) {
        GV_FORMAT(figure.text, "%" PRIu64, (uint64_t)value);
    }
    gv_text_printf(gauge->text, "%s %s\n", gauge->has_labels ? "}" : "",
                   isfinite(value) ? figure.text : "NaN");
}

static void add_plain(struct gv_text *text, const char *name, const char *help, double value)
{
    struct gauge gauge = {.text = text, .name = name, .help = help};
    begin_sample(&gauge);
    end_sample(&gauge, value);
}

static void add_verdict(struct gv_text *text, const char *name, gpuvet_verdict verdict)
{
    struct gauge gauge = {
        .text = text, .name = name, .help = "1 for the verdict, 0 for the others."};
    for (unsigned i = 0; i < gv_verdict_names.count; i++) {
        begin_sample(&gauge);
        add_label(&gauge, "verdict", gv_name_of(&gv_verdict_names, i));
        end_sample(&gauge, i == (unsigned)verdict);
    }
}

static void add_problems(struct gv_text *text, const struct gpuvet_report *report)
{
    struct gauge gauge = {.text = text,
                          .name = "run_problems",
                          .help = "Troubles that are no tested device's, such as a missing GPU."};
    struct gv_problem_list problems = gv_run_problems(report);
    for (unsigned cause = GPUVET_CAUSE_NONE + 1; cause < gv_cause_names.count; cause++) {
        size_t count = 0;
        for (size_t i = 0; i < problems.count; i++) {
            count += (unsigned)problems.items[i]->cause == cause;
        }
        if (count) {
            begin_sample(&gauge);
            add_label(&gauge, "cause", gv_name_of(&gv_cause_names, cause));
            end_sample(&gauge, (double)count);
        }
    }
}

static void add_run(struct gv_text *text, const struct gpuvet_report *report)
{
    struct gauge info = {.text = text, .name = "run_info", .help = "What was run, and where."};
    begin_sample(&info);
    add_label(&info, "version", report->tool_version);
    add_label(&info, "host", report->host);
    add_label_if_set(&info, "host_model", report->host_model);
    add_label_if_set(&info, "host_system", report->host_system);
    add_label_if_set(&info, "host_id", report->host_id);
    add_label(&info, "profile", report->profile);
    add_label(&info, "label", report->label);
    add_label(&info, "cause", gpuvet_cause_name(report->outcome.cause));
    end_sample(&info, 1);
    add_verdict(text, "run_verdict", report->outcome.verdict);
    add_problems(text, report);
    add_plain(text, "run_warnings", "Signs of trouble that are no tested device's.",
              report->warnings.count);
    add_plain(text, "run_complete", "1 if the run has ended.", report->complete);
    add_plain(text, "run_injected", "1 if errors were planted on purpose.", report->injected);
    add_plain(text, "run_devices", "Devices in the run.", (double)report->device_count);
    add_plain(text, "run_duration_seconds", "How long the run took.", report->seconds);
    if (gv_unix_time(report->started) >= 0) {
        add_plain(text, "run_start_timestamp_seconds", "When the run began.",
                  (double)gv_unix_time(report->started));
    }
}

static void begin_device_sample(struct gauge *gauge, const struct gpuvet_report *report,
                                size_t position)
{
    const struct gv_identity *identity = &report->devices[position].identity;
    begin_sample(gauge);
    add_number_label(gauge, "gpu", identity->index);
    add_label(gauge, "pci", identity->pci);
    /* Only an edited report repeats an index, but one repeated series spoils the whole scrape. */
    for (size_t i = 0; i < position; i++) {
        if (report->devices[i].identity.index == identity->index) {
            add_number_label(gauge, "position", position);
            break;
        }
    }
}

enum figure {
    HEALTHY,
    SOFTWARE,
    ERRORS,
    WARNINGS,
    PASSES,
    ENDED_EARLY,
    TESTED,
    ON_HOST,
    HEAP,
    BANDWIDTH,
    TEMPERATURE,
    POWER,
    ECC_CORRECTED,
    ECC_UNCORRECTED,
    HOTSPOT,
    MEMORY_TEMPERATURE,
    CORE_CLOCK,
    LINK_GENERATION,
    LINK_REPLAYS,
    CLAIMED_BANDWIDTH,
    REMAPPED_ROWS,
    RETIRED_PAGES,
    FIGURE_COUNT,
};

static const char *const figure_gauges[FIGURE_COUNT][2] = {
    [HEALTHY] = {"device_healthy", "1 if a real GPU passed, with no errors injected."},
    [SOFTWARE] = {"device_software", "1 if the device runs on the CPU."},
    [ERRORS] = {"device_errors", "Wrong words and wrong results."},
    [WARNINGS] = {"device_warnings", "Signs of trouble short of a failure."},
    [PASSES] = {"device_passes", "Complete passes."},
    [ENDED_EARLY] = {"device_ended_early",
                     "1 if the run did not reach its passes or its duration."},
    [TESTED] = {"device_tested_bytes", "Size of the tested region."},
    [ON_HOST] = {"device_host_bytes", "The part of the region that was not the device's memory."},
    [HEAP] = {"device_heap_bytes", "Size of the device's memory."},
    [BANDWIDTH] = {"device_bandwidth_bytes_per_second", "Speed of the memory."},
    [TEMPERATURE] = {"device_max_temperature_celsius", "Highest temperature of the run."},
    [POWER] = {"device_max_power_watts", "Highest power draw of the run."},
    [ECC_CORRECTED] = {"device_ecc_corrected_errors", "Corrected ECC errors during the run."},
    [ECC_UNCORRECTED] = {"device_ecc_uncorrected_errors", "Uncorrected ECC errors during the run."},
    [HOTSPOT] = {"device_max_hotspot_temperature_celsius",
                 "Highest hotspot temperature of the run."},
    [MEMORY_TEMPERATURE] = {"device_max_memory_temperature_celsius",
                            "Highest memory temperature of the run."},
    [CORE_CLOCK] = {"device_core_clock_hertz", "Mean core clock under load."},
    [LINK_GENERATION] = {"device_link_generation",
                         "Highest PCIe generation that the link reached."},
    [LINK_REPLAYS] = {"device_link_replays", "PCIe replays during the run."},
    [CLAIMED_BANDWIDTH] = {"device_claimed_bandwidth_bytes_per_second",
                           "Speed of the memory by its clock and width."},
    [REMAPPED_ROWS] = {"device_remapped_rows", "Bad rows of memory that the device has replaced."},
    [RETIRED_PAGES] = {"device_retired_pages",
                       "Bad pages of memory that the device no longer uses."},
};

static double peak(const struct gv_device_result *device, enum gv_quantity quantity)
{
    const struct gv_series *series = &device->readings.series[quantity];
    return series->count ? series->max : (double)NAN;
}

static double if_known(double value)
{
    return value > 0 ? round(value) : (double)NAN;
}

/* NaN for what was not measured. */
static double figure_of(const struct gpuvet_report *report, const struct gv_device_result *device,
                        size_t figure)
{
    bool software = gv_is_software(&device->identity);
    const struct gv_test_result *timed = gv_bandwidth_test(device);
    const struct gv_memory_history *history = &device->card.history;
    const double figures[FIGURE_COUNT] = {
        [HEALTHY] =
            device->outcome.verdict == GPUVET_VERDICT_PASS && !software && !report->injected,
        [SOFTWARE] = software,
        [ERRORS] = (double)gv_device_totals(device).errors,
        [WARNINGS] = (double)gv_warning_count(device),
        [PASSES] = (double)device->passes,
        [ENDED_EARLY] = device->ended_early,
        [TESTED] = (double)device->tested_bytes,
        [ON_HOST] = (double)device->host_bytes,
        [HEAP] = (double)device->identity.heap_bytes,
        [BANDWIDTH] = timed ? round(gv_test_speed(timed)) : (double)NAN,
        [TEMPERATURE] = peak(device, GV_QUANTITY_CELSIUS),
        [POWER] = peak(device, GV_QUANTITY_WATTS),
        [ECC_CORRECTED] = peak(device, GV_QUANTITY_ECC_CORRECTED),
        [ECC_UNCORRECTED] = peak(device, GV_QUANTITY_ECC_UNCORRECTED),
        [HOTSPOT] = peak(device, GV_QUANTITY_HOTSPOT_CELSIUS),
        [MEMORY_TEMPERATURE] = peak(device, GV_QUANTITY_MEMORY_CELSIUS),
        [CORE_CLOCK] = if_known(gv_measure(device, GV_MEASURE_CORE_MHZ).value * 1e6),
        [LINK_GENERATION] = peak(device, GV_QUANTITY_LINK_GENERATION),
        [LINK_REPLAYS] = peak(device, GV_QUANTITY_LINK_REPLAYS),
        [CLAIMED_BANDWIDTH] = if_known(gv_claim(device, GV_MEASURE_BANDWIDTH).value),
        [REMAPPED_ROWS] = history->has_repair_counts ? (double)history->remapped_rows : (double)NAN,
        [RETIRED_PAGES] = history->has_repair_counts ? (double)history->retired_pages : (double)NAN,
    };
    return figures[figure];
}

static void add_device_info(struct gv_text *text, const struct gpuvet_report *report)
{
    struct gauge info = {
        .text = text, .name = "device_info", .help = "The device, and its diagnosis."};
    for (size_t i = 0; i < report->device_count; i++) {
        const struct gv_device_result *device = &report->devices[i];
        begin_device_sample(&info, report, i);
        add_label(&info, "uuid", device->identity.uuid);
        add_label(&info, "name", device->identity.name);
        add_label(&info, "type", gpuvet_device_type_name(device->identity.type));
        add_label(&info, "driver", gv_describe_driver(&device->identity).text);
        add_label(&info, "cause", gpuvet_cause_name(device->outcome.cause));
        add_label(&info, "diagnosis",
                  device->finding_count ? gv_name_of(&gv_finding_names, device->findings[0].kind)
                                        : "");
        end_sample(&info, 1);
    }
}

static void add_device_states(struct gv_text *text, const struct gpuvet_report *report)
{
    struct gauge verdicts = {.text = text,
                             .name = "device_verdict",
                             .help = "1 for the device's verdict, 0 for the others."};
    for (size_t i = 0; i < report->device_count; i++) {
        for (unsigned verdict = 0; verdict < gv_verdict_names.count; verdict++) {
            begin_device_sample(&verdicts, report, i);
            add_label(&verdicts, "verdict", gv_name_of(&gv_verdict_names, verdict));
            end_sample(&verdicts, verdict == (unsigned)report->devices[i].outcome.verdict);
        }
    }
    struct gauge tests = {.text = text, .name = "device_tests", .help = "Tests with each status."};
    for (size_t i = 0; i < report->device_count; i++) {
        struct gv_totals totals = gv_device_totals(&report->devices[i]);
        for (unsigned status = 0; status < GV_COUNT_OF(totals.with_status); status++) {
            begin_device_sample(&tests, report, i);
            add_label(&tests, "status", gv_name_of(&gv_test_status_names, status));
            end_sample(&tests, (double)totals.with_status[status]);
        }
    }
}

/* Only of the units that this version knows, which keeps the series few and distinct. */
static void add_unit_rates(struct gv_text *text, const struct gpuvet_report *report)
{
    struct gauge rates = {.text = text,
                          .name = "device_operations_per_second",
                          .help = "Speed of one unit of the chip, with every result checked."};
    for (size_t i = 0; i < report->device_count; i++) {
        struct gv_unit_map map;
        gv_map_units(&map, &report->devices[i]);
        for (const struct gv_unit_row *row = map.rows; row < map.rows + map.unit_count; row++) {
            if (row->test && gv_operation_rate(row->test) > 0) {
                begin_device_sample(&rates, report, i);
                add_label(&rates, "test", row->name);
                add_label(&rates, "operation", gv_traits_of(row->name).operation);
                end_sample(&rates, round(gv_operation_rate(row->test)));
            }
        }
    }
}

void gv_render_prometheus(struct gv_text *text, const struct gpuvet_report *report)
{
    add_run(text, report);
    add_device_info(text, report);
    add_device_states(text, report);
    add_unit_rates(text, report);
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++) {
        struct gauge gauge = {
            .text = text, .name = figure_gauges[figure][0], .help = figure_gauges[figure][1]};
        for (size_t i = 0; i < report->device_count; i++) {
            double value = figure_of(report, &report->devices[i], figure);
            if (!isnan(value)) {
                begin_device_sample(&gauge, report, i);
                end_sample(&gauge, value);
            }
        }
    }
}

static void add_outliers(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    struct gauge outliers = {.text = text,
                             .name = "fleet_outliers",
                             .help = "GPUs, or nodes, whose latest figure is warned of."};
    for (enum gv_aspect aspect = 0; aspect < GV_ASPECT_COUNT; aspect++) {
        size_t count = 0;
        for (size_t i = 0; aspect < GV_ASPECT_GPUS && i < fleet->entry_count; i++) {
            const struct gv_fleet_row *row = gv_latest_with(&fleet->entries[i], aspect);
            count += row->samples[aspect].deviation == GV_DEVIATION_WARNING;
        }
        for (size_t i = 0; aspect == GV_ASPECT_GPUS && i < fleet->short_node_count; i++) {
            count += fleet->short_nodes[i].gpus.deviation == GV_DEVIATION_WARNING;
        }
        begin_sample(&outliers);
        add_label(&outliers, "measure", gv_aspect_name(aspect));
        end_sample(&outliers, (double)count);
    }
}

void gv_render_fleet_prometheus(struct gv_text *text, const struct gpuvet_fleet *fleet)
{
    add_verdict(text, "fleet_verdict", gpuvet_fleet_verdict(fleet));
    add_plain(text, "fleet_reports", "Reports that were read.", (double)fleet->report_count);
    add_plain(text, "fleet_unreadable_files", "Files that could not be read.",
              (double)fleet->unreadable_count);
    add_plain(text, "fleet_gpus", "Different GPUs in the reports.", (double)fleet->gpu_count);
    size_t warned = 0;
    for (size_t i = 0; i < fleet->shown_count; i++) {
        warned += fleet->rows[i].judged.warning[0] != '\0';
    }
    add_plain(text, "fleet_warnings", "Results with a warning, whatever their standing.",
              (double)warned);
    struct gauge results = {
        .text = text, .name = "fleet_results", .help = "Results with each standing."};
    for (unsigned i = 0; i < GV_STANDING_COUNT; i++) {
        begin_sample(&results);
        add_label(&results, "standing", gv_name_of(&gv_standing_names, i));
        end_sample(&results, (double)fleet->with_standing[i]);
    }
    add_outliers(text, fleet);
    struct gauge healthy = {.text = text,
                            .name = "fleet_healthy",
                            .help = "1 if the worst result of this GPU is a real pass."};
    for (size_t i = 0; i < fleet->shown_count; i++) {
        const struct gv_fleet_row *row = &fleet->rows[i];
        if (row->repeats || row->subject == GV_SUBJECT_FILE) {
            continue;
        }
        begin_sample(&healthy);
        add_label(&healthy, "host", row->host);
        add_label_if_set(&healthy, "host_model", row->host_model);
        add_label_if_set(&healthy, "host_id", row->host_id);
        if (row->subject == GV_SUBJECT_DEVICE) {
            add_number_label(&healthy, "gpu", row->index);
            add_label(&healthy, "pci", row->pci);
            add_label(&healthy, "uuid", row->uuid);
            add_label(&healthy, "name", row->name);
        }
        add_label(&healthy, "standing", gv_name_of(&gv_standing_names, row->judged.standing));
        end_sample(&healthy, row->judged.verdict == GPUVET_VERDICT_PASS);
    }
}

void gv_render_list_prometheus(struct gv_text *text, const struct gpuvet_list *list)
{
    struct gauge info = {.text = text, .name = "list_info", .help = "Where the list was made."};
    begin_sample(&info);
    add_label(&info, "version", gpuvet_version());
    add_label(&info, "host", list->host);
    add_label(&info, "label", list->label);
    end_sample(&info, 1);
    add_plain(text, "list_failed", "1 if the driver failed, or too few devices were found.",
              list->error.message[0] != '\0');
    add_plain(text, "list_warnings", "Signs of trouble, such as a GPU that Vulkan cannot see.",
              list->warnings.count);

    const struct gv_list_table *table = gv_list_table(list);
    char name[32];
    GV_FORMAT(name, "listed_%s", table->noun);
    struct gauge entry = {.text = text, .name = name, .help = "1 for each entry of the list."};
    for (size_t i = 0; i < list->count; i++) {
        struct gv_list_row row = gv_list_row(list, i);
        begin_sample(&entry);
        for (size_t column = 0; table->columns[column]; column++) {
            add_label(&entry, table->columns[column], row.cells[column].text);
        }
        end_sample(&entry, 1);
    }
}
