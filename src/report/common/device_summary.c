#include "report/common/device_summary.h"

#include "model/names.h"
#include "report/common/card_sheet.h"
#include "report/common/comparison.h"
#include "report/common/describe.h"
#include "report/common/plain_verdict.h"
#include "report/common/queries.h"
#include "report/common/scope.h"
#include "report/common/tuning.h"

#include <inttypes.h>
#include <string.h>

const char *gv_topic_title(enum gv_topic topic)
{
    static const char *const titles[] = {
        [GV_TOPIC_REASON] = "Reason",
        [GV_TOPIC_DURING] = "During",
        [GV_TOPIC_FAULT] = "Driver says",
        [GV_TOPIC_DIAGNOSIS] = "Diagnosis",
        [GV_TOPIC_ALTERNATIVE] = "Also",
        [GV_TOPIC_EVIDENCE] = "Evidence",
        [GV_TOPIC_ADVICE] = "Advice",
        [GV_TOPIC_WARNING] = "Warning",
        [GV_TOPIC_TESTS] = "Tests",
        [GV_TOPIC_ERRORS] = "Errors",
        [GV_TOPIC_COVERAGE] = "Coverage",
        [GV_TOPIC_SENSORS] = "Sensors",
        [GV_TOPIC_CHECKED] = "Checked",
        [GV_TOPIC_LIMITS] = "Cannot show",
        [GV_TOPIC_NOTE] = "Note",
        [GV_TOPIC_REPLAY] = "Replay",
        [GV_TOPIC_UNITS] = "Units",
        [GV_TOPIC_CHANNELS] = "Channels",
        [GV_TOPIC_FOLLOWED] = "Followed",
        [GV_TOPIC_BASELINE] = "Baseline",
        [GV_TOPIC_CARD] = "Card",
        [GV_TOPIC_BANDWIDTH] = "Bandwidth",
        [GV_TOPIC_ARITHMETIC] = "Arithmetic",
        [GV_TOPIC_LINK] = "Link",
        [GV_TOPIC_HISTORY] = "History",
        [GV_TOPIC_STEPS] = "Steps",
        [GV_TOPIC_TUNING] = "Tuning",
    };
    return titles[topic];
}

static void add_topic(const struct gv_summary_sink *sink, enum gv_topic topic, const char *text)
{
    if (text[0]) {
        sink->add(sink->user, topic, text);
    }
}

static void add_each(const struct gv_summary_sink *sink, enum gv_topic topic,
                     const struct gv_warnings *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        add_topic(sink, topic, gv_sentence(list->text[i]).text);
    }
}

/* Only the first: the list of tests has the others. */
static void add_warned_tests(const struct gv_device_result *device,
                             const struct gv_summary_sink *sink)
{
    const struct gv_test_result *first = gv_first_warned_test(device);
    if (!first) {
        return;
    }
    size_t others = gv_device_totals(device).with_status[GPUVET_TEST_WARN] - 1;
    struct gv_phrase warning;
    GV_FORMAT(warning.text, "%s: %s", first->name, first->reason);
    if (others) {
        GV_APPEND(warning.text, "; %s warned too", gv_count_of(others, "more test").text);
    }
    add_topic(sink, GV_TOPIC_WARNING, gv_sentence(warning.text).text);
}

void gv_summarize_warnings(const struct gv_device_result *device,
                           const struct gv_summary_sink *sink)
{
    add_each(sink, GV_TOPIC_WARNING, &device->warnings);
    add_warned_tests(device, sink);
}

static void add_findings(const struct gpuvet_report *report, const struct gv_device_result *device,
                         const struct gv_summary_sink *sink)
{
    /* Nobody should return a card over an error that was planted. */
    bool planted = report->injected && device->outcome.cause == GPUVET_CAUSE_WRONG_DATA;
    for (uint32_t i = 0; i < device->finding_count; i++) {
        const struct gv_finding *finding = &device->findings[i];
        struct gv_phrase summary = gv_sentence(finding->summary);
        GV_APPEND(summary.text, " [%s]", gv_name_of(&gv_finding_names, finding->kind));
        add_topic(sink, i == 0 ? GV_TOPIC_DIAGNOSIS : GV_TOPIC_ALTERNATIVE, summary.text);
        if (!device->outcome.reason[0] || !strstr(finding->evidence, device->outcome.reason)) {
            add_topic(sink, GV_TOPIC_EVIDENCE, gv_sentence(finding->evidence).text);
        }
        if (!planted) {
            add_topic(sink, GV_TOPIC_ADVICE, gv_sentence(finding->advice).text);
        }
    }
    if (planted) {
        add_topic(sink, GV_TOPIC_ADVICE, "Run again without --inject to test the device itself.");
    } else if (device->finding_count == 0) {
        add_topic(sink, GV_TOPIC_ADVICE, gv_next_step_for(device));
    }
}

static void add_comparison(const struct gv_device_result *device,
                           const struct gv_summary_sink *sink)
{
    add_topic(sink, GV_TOPIC_BASELINE, device->baseline);
    for (int comparison = GV_NEW_FAILURE; comparison < GV_COMPARISON_COUNT; comparison++) {
        add_topic(sink, GV_TOPIC_BASELINE,
                  gv_list_compared(device, (enum gv_comparison)comparison).text);
    }
}

/* Units with the same result share a clause. Each clause takes a line, but those of skipped units
 * take one together. */
static void add_units(const struct gv_unit_map *map, const struct gv_summary_sink *sink)
{
    for (enum gv_unit_state state = 0; map->has_results && state < GV_UNIT_NOT_SELECTED; state++) {
        struct gv_phrase line = {""};
        for (size_t i = 0; i < map->row_count; i++) {
            struct gv_phrase names =
                map->rows[i].state == state ? gv_list_units_alike(map, i) : (struct gv_phrase){""};
            if (!names.text[0]) {
                continue;
            }
            struct gv_phrase result = gv_describe_unit(map, &map->rows[i]);
            if (state != GV_UNIT_SKIPPED) {
                GV_APPEND(result.text, ": %s", names.text);
                add_topic(sink, GV_TOPIC_UNITS, gv_sentence(result.text).text);
                continue;
            }
            const char *reason = map->rows[i].test->reason;
            GV_APPEND(line.text, "%s%s (%s)", line.text[0] ? "; " : "Skipped: ", names.text,
                      reason[0] ? reason : "no reason given");
        }
        add_topic(sink, GV_TOPIC_UNITS, gv_sentence(line.text).text);
    }
}

static struct gv_phrase describe_coverage(const struct gv_device_result *device,
                                          const struct gv_totals *totals)
{
    struct gv_phrase reach = gv_describe_coverage(device);
    if (device->tested_bytes && device->passes == 0) {
        GV_APPEND(reach.text, "%s",
                  totals->bytes_verified ? ", but no pass was completed"
                                         : " allocated, but none of it verified");
    }
    if (totals->cores_seen && device->core_count) {
        GV_APPEND(reach.text, "; %" PRIu32 " of %s", totals->cores_seen,
                  gv_count_of(device->core_count, "core").text);
    }
    return reach;
}

static struct gv_phrase describe_channels(const struct gv_channel_map *map)
{
    struct gv_phrase phrase = {""};
    if (map->count) {
        GV_FORMAT(phrase.text, "%s, counted by timing",
                  gv_count_of(map->count, "memory channel").text);
    } else if (map->reason[0]) {
        GV_FORMAT(phrase.text, "Cannot be measured: %s", map->reason);
    }
    return gv_sentence(phrase.text);
}

/* Begins with the count that the reason and the other formats give. */
static struct gv_phrase describe_all_errors(const struct gv_totals *totals)
{
    struct gv_phrase errors = gv_describe_errors(totals);
    if (totals->errors >
        GV_MAX(totals->word_errors, GV_MAX(totals->host_word_errors, totals->wrong_cases))) {
        GV_FORMAT(errors.text, "%s in all: %s", gv_count(totals->errors).text,
                  gv_describe_errors(totals).text);
    }
    return errors;
}

static struct gv_phrase describe_reproducers(const struct gv_device_result *device)
{
    const char *first = "";
    size_t saved = 0;
    size_t missing = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_error_details *details = device->tests[i].details;
        if (details && details->reproducer[0]) {
            first = saved++ ? first : details->reproducer;
        }
        missing += details && details->no_reproducer[0];
    }
    struct gv_phrase phrase = {""};
    if (saved + missing > 0) {
        GV_FORMAT(phrase.text, "Saved %s", gv_count_of(saved, "reproducer").text);
        if (missing) {
            GV_APPEND(phrase.text, ", and none for %s", gv_count_of(missing, "test").text);
        }
        GV_APPEND(phrase.text, "%s%s", saved > 1 ? ". The first is " : saved ? ": " : ".", first);
    }
    return phrase;
}

static void add_measurements(const struct gv_device_result *device,
                             const struct gv_summary_sink *sink)
{
    if (!gv_is_software(&device->identity)) {
        add_topic(sink, GV_TOPIC_BANDWIDTH, gv_describe_speed(device, GV_MEASURE_BANDWIDTH).text);
        add_topic(sink, GV_TOPIC_ARITHMETIC, gv_describe_speed(device, GV_MEASURE_ARITHMETIC).text);
        add_topic(sink, GV_TOPIC_LINK, gv_describe_speed(device, GV_MEASURE_LINK).text);
    }
    add_topic(sink, GV_TOPIC_SENSORS, gv_describe_clock_readings(device).text);
    add_topic(sink, GV_TOPIC_SENSORS, gv_describe_sensors(&device->readings).text);
    add_topic(sink, GV_TOPIC_HISTORY, gv_describe_history(&device->card.history).text);
}

static void add_clock_steps(const struct gv_clock_steps *steps, const struct gv_summary_sink *sink)
{
    if (steps->count == 0) {
        return;
    }
    for (uint32_t i = 0; i <= steps->count; i++) {
        struct gv_step_row row = gv_step_row(steps, i);
        struct gv_phrase line;
        GV_FORMAT(line.text, "%4s %9s %11s %11s %10s  %s", row.cells[0].text, row.cells[1].text,
                  row.cells[2].text, row.cells[3].text, row.cells[4].text, row.cells[5].text);
        add_topic(sink, GV_TOPIC_STEPS, line.text);
    }
    add_topic(sink, GV_TOPIC_TUNING, gv_describe_fastest_step(steps).text);
}

void gv_summarize_device(const struct gpuvet_report *report, const struct gv_device_result *device,
                         const struct gv_summary_sink *sink)
{
    bool passed = device->outcome.verdict == GPUVET_VERDICT_PASS;
    if (!passed) {
        add_topic(sink, GV_TOPIC_REASON, gv_sentence(device->outcome.reason).text);
        if (!strstr(device->outcome.reason, device->running_test)) {
            add_topic(sink, GV_TOPIC_DURING, device->running_test);
        }
    }
    add_topic(sink, GV_TOPIC_FAULT, device->fault);
    add_findings(report, device, sink);
    add_comparison(device, sink);
    gv_summarize_warnings(device, sink);

    add_topic(sink, GV_TOPIC_CARD, gv_describe_card(device).text);
    struct gv_totals totals = gv_device_totals(device);
    struct gv_phrase tests = gv_describe_statuses(&totals);
    if (totals.tests && device->passes) {
        GV_APPEND(tests.text, "; %s", gv_count_of(device->passes, "complete pass").text);
    }
    if (device->restarts) {
        GV_APPEND(tests.text, "; %s", gv_count_of(device->restarts, "restart").text);
    }
    if (device->ended_early) {
        GV_APPEND(tests.text, "; %s", gv_describe_early_end(device).text);
    }
    add_topic(sink, GV_TOPIC_TESTS, tests.text);
    add_topic(sink, GV_TOPIC_ERRORS, describe_all_errors(&totals).text);
    add_topic(sink, GV_TOPIC_FOLLOWED, gv_describe_following(&device->following).text);
    add_topic(sink, GV_TOPIC_COVERAGE, describe_coverage(device, &totals).text);
    add_topic(sink, GV_TOPIC_CHANNELS, describe_channels(&device->channels).text);
    struct gv_unit_map units;
    gv_map_units(&units, device);
    add_units(&units, sink);
    add_measurements(device, sink);
    add_clock_steps(&device->clock_steps, sink);
    if (passed) {
        add_topic(sink, GV_TOPIC_CHECKED,
                  gv_sentence(gv_describe_checked(device, &units).text).text);
        add_topic(sink, GV_TOPIC_LIMITS, gv_sentence(gv_describe_limits(device, &units).text).text);
    }
    add_each(sink, GV_TOPIC_NOTE, &device->notes);
    add_topic(sink, GV_TOPIC_NOTE, describe_reproducers(device).text);
    add_topic(sink, GV_TOPIC_REPLAY, device->replay);
}
