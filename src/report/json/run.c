#include "model/claims.h"
#include "report/common/queries.h"
#include "report/json/builder.h"
#include "report/json/render.h"

static void put_details(struct gv_text *text, json_t *test, json_t *errors,
                        const struct gv_error_details *details)
{
    for (uint32_t i = 0; i < details->word_count; i++) {
        const struct gv_word_error *word = &details->words[i];
        json_t *error = gv_json_put_object(text, errors, NULL, gv_word_error_fields, word);
        if (word->has_source) {
            gv_json_put(text, error, "source_offset", gv_json_count(word->source_offset));
        }
    }
    for (uint32_t i = 0; i < details->case_count; i++) {
        json_t *error =
            gv_json_put_object(text, errors, NULL, gv_case_error_fields, &details->cases[i]);
        if (details->cases[i].core >= 0) {
            gv_json_put(text, error, "core", json_integer(details->cases[i].core));
        }
    }
    gv_json_put_fields(text, test, gv_reproducer_fields, details);
    if (details->core_count) {
        json_t *cores = gv_json_put(text, test, "faulty_cores", json_array());
        for (uint32_t i = 0; i < details->core_count; i++) {
            gv_json_put_object(text, cores, NULL, gv_core_fields, &details->cores[i]);
        }
    }
    if (details->evidence.bin_count) {
        json_t *evidence =
            gv_json_put_object(text, test, "evidence", gv_evidence_fields, &details->evidence);
        if (gv_json_has_values(gv_address_fields, &details->evidence)) {
            gv_json_put_fields(text, evidence, gv_address_fields, &details->evidence);
        }
        json_t *density = gv_json_put(text, evidence, "density", json_array());
        for (uint32_t i = 0; i < details->evidence.bin_count; i++) {
            gv_json_put(text, density, NULL, gv_json_count(details->evidence.density[i]));
        }
    }
}

static void put_test(struct gv_text *text, json_t *tests, const struct gv_test_result *test)
{
    json_t *object = gv_json_put_object(text, tests, NULL, gv_test_fields, test);
    /* A count is never dropped for belonging to another kind of test. */
    if (!gv_test_counts_cases(test) || gv_json_has_values(gv_word_test_fields, test)) {
        gv_json_put_fields(text, object, gv_word_test_fields, test);
    }
    if (gv_test_counts_cases(test) || gv_json_has_values(gv_case_test_fields, test)) {
        gv_json_put_fields(text, object, gv_case_test_fields, test);
    }
    if (gv_json_has_values(gv_group_test_fields, test)) {
        gv_json_put_fields(text, object, gv_group_test_fields, test);
    }
    if (gv_json_has_values(gv_load_fields, test)) {
        gv_json_put_object(text, object, "wrong_cases_by_load", gv_load_fields, test);
    }
    if (test->kind == GV_KIND_BANDWIDTH || test->kind == GV_KIND_LINK) {
        gv_json_put(text, object, "bytes_per_second", gv_json_real(test->bytes_per_second));
    }
    if (test->has_ulp) {
        gv_json_put(text, object, "worst_ulp", gv_json_real(test->worst_ulp));
    }
    json_t *errors = gv_json_put(text, object, "errors", json_array());
    if (test->details) {
        put_details(text, object, errors, test->details);
    }
}

static void put_series(struct gv_text *text, json_t *parent, const char *key,
                       const struct gv_series *series)
{
    if (series->count == 0) {
        return;
    }
    json_t *object = gv_json_put_object(text, parent, key, gv_series_fields, series);
    json_t *times = gv_json_put(text, object, "at", json_array());
    json_t *values = gv_json_put(text, object, "values", json_array());
    for (uint32_t i = 0; i < series->count; i++) {
        gv_json_put(text, times, NULL, gv_json_real(series->points[i].at));
        gv_json_put(text, values, NULL, gv_json_real(series->points[i].value));
    }
}

static void put_readings(struct gv_text *text, json_t *device, const struct gv_readings *readings)
{
    json_t *sensors = gv_json_put_object(text, device, "sensors", gv_sensor_fields, readings);
    json_t *all = gv_json_put(text, sensors, "series", json_object());
    for (unsigned quantity = 0; quantity < GV_QUANTITY_COUNT; quantity++) {
        put_series(text, all, gv_name_of(&gv_quantity_names, quantity),
                   &readings->series[quantity]);
    }
}

static void put_channels(struct gv_text *text, json_t *memory, const struct gv_channel_map *map)
{
    if (map->count == 0) {
        gv_json_put(text, memory, "channels", json_null());
    }
    gv_json_put_fields(text, memory, gv_channel_fields, map);
    if (gv_sorted_places(map) > 0) {
        json_t *places = gv_json_put(text, memory, "failing_places_by_channel", json_array());
        for (uint32_t i = 0; i < gv_held_channels(map); i++) {
            gv_json_put(text, places, NULL, gv_json_count(map->failing_places[i]));
        }
    }
}

static void put_card(struct gv_text *text, json_t *device, const struct gv_card *card)
{
    json_t *object = gv_json_put_object(text, device, "card", gv_card_fields, card);
    if (card->history.has_ecc_counts) {
        gv_json_put_object(text, object, "earlier_ecc", gv_earlier_ecc_fields, &card->history);
    }
    if (card->history.has_repair_counts) {
        gv_json_put_object(text, object, "repairs", gv_repair_fields, &card->history);
    }
}

/* For programs that read reports. These follow from other fields, so the reader leaves them. */
static void put_speeds(struct gv_text *text, json_t *object, const struct gv_device_result *device)
{
    json_t *speeds = gv_json_put(text, object, "speeds", json_object());
    for (enum gv_measure measure = 0; measure <= GV_MEASURE_LINK; measure++) {
        struct gv_measurement measured = gv_measure(device, measure);
        double claimed = gv_claim(device, measure).value;
        if (!measured.test) {
            continue;
        }
        json_t *speed = gv_json_put(text, speeds, gv_measure_name(measure), json_object());
        gv_json_put(text, speed, "test", gv_json_text(measured.test->name));
        gv_json_put(text, speed, "measured", gv_json_real(measured.value));
        if (claimed > 0) {
            gv_json_put(text, speed, "claimed", gv_json_real(claimed));
        }
    }
}

static void put_tuning(struct gv_text *text, json_t *object, const struct gv_device_result *device)
{
    if (device->slowdowns.count) {
        gv_json_put_object(text, object, "slowdowns", gv_slowdown_fields, &device->slowdowns);
    }
    const struct gv_clock_steps *steps = &device->clock_steps;
    const struct gv_clock_step *fastest = gv_fastest_clean_step(steps);
    json_t *list = steps->count ? gv_json_put(text, object, "clock_steps", json_array()) : NULL;
    for (uint32_t i = 0; i < steps->count; i++) {
        json_t *step = gv_json_put_object(text, list, NULL, gv_clock_step_fields, &steps->steps[i]);
        if (&steps->steps[i] == fastest) {
            gv_json_put(text, step, "fastest_clean", json_true());
        }
    }
}

static void put_device(struct gv_text *text, json_t *devices, const struct gv_device_result *device)
{
    json_t *object = gv_json_put_device(text, devices, &device->identity);
    gv_json_put_fields(text, object, gv_device_fields, device);
    put_card(text, object, &device->card);
    put_speeds(text, object, device);
    put_tuning(text, object, device);
    json_t *memory = gv_json_put_object(text, object, "memory", gv_memory_fields, device);
    put_channels(text, memory, &device->channels);
    if (device->slow_memory.allocations) {
        gv_json_put_object(text, memory, "slow", gv_slow_memory_fields, &device->slow_memory);
    }
    const struct gv_following *following = &device->following;
    if (following->range.bytes) {
        put_series(text,
                   gv_json_put_object(text, object, "followed", gv_following_fields, following),
                   "wrong_words_per_second", &following->wrong_words_per_second);
    }
    json_t *diagnosis = gv_json_put(text, object, "diagnosis", json_array());
    for (uint32_t i = 0; i < device->finding_count; i++) {
        gv_json_put_object(text, diagnosis, NULL, gv_finding_fields, &device->findings[i]);
    }
    json_t *tests = gv_json_put(text, object, "tests", json_array());
    for (size_t i = 0; i < device->test_count; i++) {
        put_test(text, tests, &device->tests[i]);
    }
    put_readings(text, object, &device->readings);
}

void gv_render_json(struct gv_text *text, const struct gpuvet_report *report)
{
    json_t *root = json_object();
    gv_json_put(text, root, "schema", json_integer(GV_JSON_SCHEMA));
    json_t *tool = gv_json_put(text, root, "tool", json_pack("{ss}", "name", "gpuvet"));
    gv_json_put_fields(text, tool, gv_tool_fields, report);
    json_t *command = gv_json_put(text, root, "command", json_array());
    for (size_t i = 0; i < report->command_count; i++) {
        gv_json_put(text, command, NULL, gv_json_text(report->command[i]));
    }
    gv_json_put_fields(text, root, gv_run_fields, report);
    if (report->problem_count) {
        json_t *problems = gv_json_put(text, root, "problems", json_array());
        for (uint32_t i = 0; i < report->problem_count; i++) {
            gv_json_put_object(text, problems, NULL, gv_problem_fields, &report->problems[i]);
        }
    }
    json_t *devices = gv_json_put(text, root, "devices", json_array());
    for (size_t i = 0; i < report->device_count; i++) {
        put_device(text, devices, &report->devices[i]);
    }
    gv_json_dump(text, root, 0);
    gv_text_add(text, "\n");
}
