#include "report/json/read_run.h"

#include "report/json/origin.h"
#include "report/json/reader.h"

#include <stdlib.h>
#include <string.h>

/* Far beyond any real run; they keep a small file from asking for gigabytes. */
enum {
    MAX_DEVICES = 256,
    MAX_TESTS = 16384,
};

static const json_t *get_list(struct gv_json_reader *reader, const json_t *object, const char *key)
{
    return gv_json_get_container(reader, object, key, JSON_ARRAY);
}

static const json_t *get_object(struct gv_json_reader *reader, const json_t *object,
                                const char *key)
{
    return gv_json_get_container(reader, object, key, JSON_OBJECT);
}

static void read_word_error(struct gv_json_reader *reader, const json_t *object,
                            struct gv_word_error *word)
{
    gv_json_get_fields(reader, object, gv_word_error_fields, word);
    const json_t *source = gv_json_get(object, "source_offset");
    if (source) {
        word->has_source = true;
        word->source_offset = gv_json_as_count(reader, "source_offset", source);
    }
}

static void read_case_error(struct gv_json_reader *reader, const json_t *object,
                            struct gv_case_error *wrong)
{
    gv_json_get_fields(reader, object, gv_case_error_fields, wrong);
    const json_t *value = gv_json_get(object, "core");
    uint64_t core = value ? gv_json_as_count(reader, "core", value) : UINT64_MAX;
    wrong->core = core <= INT32_MAX ? (int32_t)core : GV_NO_CORE;
}

static void read_details(struct gv_json_reader *reader, const json_t *object,
                         struct gv_test_result *test)
{
    const json_t *errors = get_list(reader, object, "errors");
    const json_t *cores = get_list(reader, object, "faulty_cores");
    const json_t *evidence = get_object(reader, object, "evidence");
    if (!json_array_size(errors) && !json_array_size(cores) && !evidence &&
        !gv_json_get(object, "reproducer") && !gv_json_get(object, "no_reproducer")) {
        return;
    }
    struct gv_error_details *details = gv_json_need(reader, gv_test_details(test));
    if (!details) {
        return;
    }
    for (size_t i = 0; i < json_array_size(errors); i++) {
        const json_t *error = json_array_get(errors, i);
        bool is_word = gv_json_get(error, "offset") != NULL;
        if (is_word && details->word_count < GV_WORD_SAMPLES) {
            read_word_error(reader, error, &details->words[details->word_count++]);
        } else if (!is_word && details->case_count < GV_CASE_SAMPLES) {
            read_case_error(reader, error, &details->cases[details->case_count++]);
        } else {
            gv_json_mark_cut(reader, "errors");
        }
    }
    details->core_count =
        (uint32_t)gv_json_list_size(reader, "faulty_cores", cores, GV_FAULTY_CORES);
    for (uint32_t i = 0; i < details->core_count; i++) {
        gv_json_get_fields(reader, json_array_get(cores, i), gv_core_fields, &details->cores[i]);
    }
    gv_json_get_fields(reader, object, gv_reproducer_fields, details);
    gv_json_get_fields(reader, evidence, gv_evidence_fields, &details->evidence);
    gv_json_get_fields(reader, evidence, gv_address_fields, &details->evidence);
    details->evidence.bin_count =
        gv_json_as_counts(reader, "density", gv_json_get(evidence, "density"),
                          details->evidence.density, GV_DENSITY_BINS);
}

static void read_test(struct gv_json_reader *reader, const json_t *object,
                      struct gv_test_result *test)
{
    gv_json_get_fields(reader, object, gv_test_fields, test);
    gv_json_get_fields(reader, object, gv_word_test_fields, test);
    gv_json_get_fields(reader, object, gv_case_test_fields, test);
    gv_json_get_fields(reader, object, gv_group_test_fields, test);
    gv_json_get_fields(reader, get_object(reader, object, "wrong_cases_by_load"), gv_load_fields,
                       test);
    const json_t *ulp = json_object_get(object, "worst_ulp");
    if (ulp) {
        test->has_ulp = true;
        test->worst_ulp = gv_json_as_real(reader, "worst_ulp", ulp);
    }
    read_details(reader, object, test);
}

static void read_tests(struct gv_json_reader *reader, const json_t *tests,
                       struct gv_device_result *device)
{
    size_t count = json_array_size(tests);
    if (count > MAX_TESTS) {
        gv_json_refuse(reader, "tests", "lists more tests than any run has");
        return;
    }
    device->tests = gv_json_need(reader, calloc(count + 1, sizeof *device->tests));
    size_t place_length = strlen(reader->place);
    while (device->tests && device->test_count < count && reader->status == GPUVET_OK) {
        size_t i = device->test_count++;
        GV_APPEND(reader->place, ".tests[%zu]", i);
        read_test(reader, json_array_get(tests, i), &device->tests[i]);
        reader->place[place_length] = '\0';
    }
}

static void read_series(struct gv_json_reader *reader, const json_t *parent, const char *key,
                        struct gv_series *series)
{
    const json_t *object = get_object(reader, parent, key);
    const json_t *times = get_list(reader, object, "at");
    const json_t *values = get_list(reader, object, "values");
    gv_json_get_fields(reader, object, gv_series_fields, series);
    if (json_array_size(times) != json_array_size(values)) {
        gv_json_refuse(reader, "values", "is not as long as its times");
    }
    series->count = (uint32_t)gv_json_list_size(reader, "values", values, GV_SERIES_POINTS);
    for (uint32_t i = 0; i < series->count; i++) {
        series->points[i].at = gv_json_as_real(reader, "at", json_array_get(times, i));
        series->points[i].value = gv_json_as_real(reader, "values", json_array_get(values, i));
    }
}

static void read_readings(struct gv_json_reader *reader, const json_t *sensors,
                          struct gv_readings *readings)
{
    gv_json_get_fields(reader, sensors, gv_sensor_fields, readings);
    const json_t *all = get_object(reader, sensors, "series");
    for (unsigned quantity = 0; quantity < GV_QUANTITY_COUNT; quantity++) {
        read_series(reader, all, gv_name_of(&gv_quantity_names, quantity),
                    &readings->series[quantity]);
    }
}

static void read_channels(struct gv_json_reader *reader, const json_t *memory,
                          struct gv_channel_map *map)
{
    const char *key = "failing_places_by_channel";
    gv_json_get_fields(reader, memory, gv_channel_fields, map);
    const json_t *places = get_list(reader, memory, key);
    if (places && json_array_size(places) > map->count) {
        gv_json_refuse(reader, key, "has more entries than there are channels");
    }
    uint64_t counts[GV_MAX_CHANNELS];
    uint32_t count = gv_json_as_counts(reader, key, places, counts, GV_MAX_CHANNELS);
    for (uint32_t i = 0; i < count; i++) {
        if (counts[i] > UINT32_MAX) {
            gv_json_refuse(reader, key, "does not fit in 32 bits");
        }
        map->failing_places[i] = (uint32_t)counts[i];
    }
}

static void read_card(struct gv_json_reader *reader, const json_t *object, struct gv_card *card)
{
    const json_t *ecc = get_object(reader, object, "earlier_ecc");
    const json_t *repairs = get_object(reader, object, "repairs");
    gv_json_get_fields(reader, object, gv_card_fields, card);
    gv_json_get_fields(reader, ecc, gv_earlier_ecc_fields, &card->history);
    gv_json_get_fields(reader, repairs, gv_repair_fields, &card->history);
    card->history.has_ecc_counts = ecc != NULL;
    card->history.has_repair_counts = repairs != NULL;
}

static void read_clock_steps(struct gv_json_reader *reader, const json_t *list,
                             struct gv_clock_steps *steps)
{
    steps->count = (uint32_t)gv_json_list_size(reader, "clock_steps", list, GV_CLOCK_STEPS);
    for (uint32_t i = 0; i < steps->count; i++) {
        gv_json_get_fields(reader, json_array_get(list, i), gv_clock_step_fields, &steps->steps[i]);
    }
}

/* Makes `outcome` "not tested", and says why, if `object` has a verdict from a later version. */
static void check_verdict(const json_t *object, struct gv_outcome *outcome)
{
    const char *name = json_string_value(json_object_get(object, "verdict"));
    unsigned known = 0;
    if (name && !gv_value_of(&gv_verdict_names, name, &known)) {
        *outcome = (struct gv_outcome){.verdict = GPUVET_VERDICT_NOT_TESTED};
        GV_FORMAT(outcome->reason, "the verdict \"%.64s\" is unknown to this version", name);
    }
}

static void read_device(struct gv_json_reader *reader, const json_t *object,
                        struct gv_device_result *device)
{
    gv_json_get_fields(reader, object, gv_identity_fields, &device->identity);
    gv_json_get_fields(reader, get_object(reader, object, "driver"), gv_driver_fields,
                       &device->identity);
    gv_json_get_fields(reader, object, gv_shader_fields, &device->identity.shaders);
    gv_json_get_fields(reader, get_object(reader, object, "float_controls"),
                       gv_float_control_fields, &device->identity.shaders);
    gv_json_get_fields(reader, object, gv_device_fields, device);
    check_verdict(object, &device->outcome);

    const json_t *memory = get_object(reader, object, "memory");
    gv_json_get_fields(reader, memory, gv_memory_fields, device);
    read_channels(reader, memory, &device->channels);
    gv_json_get_fields(reader, get_object(reader, memory, "slow"), gv_slow_memory_fields,
                       &device->slow_memory);

    const json_t *followed = get_object(reader, object, "followed");
    gv_json_get_fields(reader, followed, gv_following_fields, &device->following);
    read_series(reader, followed, "wrong_words_per_second",
                &device->following.wrong_words_per_second);

    const json_t *diagnosis = get_list(reader, object, "diagnosis");
    device->finding_count =
        (uint32_t)gv_json_list_size(reader, "diagnosis", diagnosis, GV_FINDINGS);
    for (uint32_t i = 0; i < device->finding_count; i++) {
        gv_json_get_fields(reader, json_array_get(diagnosis, i), gv_finding_fields,
                           &device->findings[i]);
    }
    read_card(reader, get_object(reader, object, "card"), &device->card);
    gv_json_get_fields(reader, get_object(reader, object, "slowdowns"), gv_slowdown_fields,
                       &device->slowdowns);
    read_clock_steps(reader, get_list(reader, object, "clock_steps"), &device->clock_steps);
    read_readings(reader, get_object(reader, object, "sensors"), &device->readings);
    read_tests(reader, get_list(reader, object, "tests"), device);
    gv_json_note_cuts(reader, "notes", &device->notes);
}

static void read_command(struct gv_json_reader *reader, const json_t *command,
                         struct gpuvet_report *report)
{
    size_t count = json_array_size(command);
    report->command = gv_json_need(reader, calloc(count + 1, sizeof *report->command));
    while (report->command && report->command_count < count && reader->status == GPUVET_OK) {
        size_t i = report->command_count++;
        const char *word = gv_json_as_text(reader, "command", json_array_get(command, i));
        report->command[i] = gv_json_need(reader, gv_copy_text(word));
    }
}

static void read_run(struct gv_json_reader *reader, const json_t *root, const json_t *devices,
                     struct gpuvet_report *report)
{
    gv_json_get_fields(reader, json_object_get(root, "tool"), gv_tool_fields, report);
    gv_json_get_fields(reader, root, gv_run_fields, report);
    const json_t *problems = get_list(reader, root, "problems");
    report->problem_count = (uint32_t)gv_json_list_size(reader, "problems", problems, GV_PROBLEMS);
    for (uint32_t i = 0; i < report->problem_count; i++) {
        gv_json_get_fields(reader, json_array_get(problems, i), gv_problem_fields,
                           &report->problems[i]);
    }
    gv_json_note_cuts(reader, "warnings", &report->warnings);
    check_verdict(root, &report->outcome);
    read_command(reader, get_list(reader, root, "command"), report);
    for (size_t i = 0; i < report->device_count && reader->status == GPUVET_OK; i++) {
        struct gv_device_result *device = &report->devices[i];
        GV_FORMAT(reader->place, "devices[%zu]", i);
        read_device(reader, json_array_get(devices, i), device);
        /* What is unknown about the run may void any pass in it. */
        if (device->outcome.verdict == GPUVET_VERDICT_PASS) {
            check_verdict(root, &device->outcome);
        }
    }
}

gpuvet_status gv_read_json(const json_t *root, struct gpuvet_report **report, gpuvet_error *error)
{
    struct gv_json_reader reader = {.status = gv_check_origin(root, error), .error = error};
    const json_t *devices = get_list(&reader, root, "devices");
    if (!devices) {
        gv_json_refuse(&reader, "devices", "is missing");
    } else if (json_array_size(devices) > MAX_DEVICES) {
        gv_json_refuse(&reader, "devices", "lists more devices than any run has");
    }
    *report = NULL;
    if (reader.status == GPUVET_OK) {
        *report = gv_json_need(&reader, gv_report_create(json_array_size(devices)));
    }
    if (*report) {
        read_run(&reader, root, devices, *report);
    }
    if (reader.status != GPUVET_OK) {
        gpuvet_report_destroy(*report);
        *report = NULL;
    }
    return reader.status;
}
