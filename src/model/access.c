/* The public, read-only view of a report. */
#include "base/sized.h"
#include "base/text_buffer.h"
#include "model/measures.h"
#include "model/names.h"
#include "model/traits.h"
#include "model/wrong_words.h"

#include <math.h>

/* Why the run vouches for none of its devices, or NULL. */
static const char *doubt_of_run(const gpuvet_report *report)
{
    if (report->injected) {
        return "errors were injected, so the run says nothing about the GPU";
    }
    return report->complete ? NULL : "the run had not finished";
}

/* Why a device's pass vouches for no GPU, or NULL. */
static const char *doubt_of_pass(const struct gv_device_result *device)
{
    if (device->identity.type == GPUVET_DEVICE_SOFTWARE) {
        return "a software device was tested, which runs on the CPU and is no GPU";
    }
    for (size_t i = 0; i < device->test_count; i++) {
        if (gv_is_known_failure(&device->tests[i])) {
            return "tests failed, and only the baseline excused them";
        }
    }
    return NULL;
}

static const char *doubt_of_outcome(const struct gv_outcome *outcome)
{
    if (outcome->verdict == GPUVET_VERDICT_PASS) {
        return NULL;
    }
    return outcome->reason[0] ? outcome->reason : "the verdict is not a pass";
}

static const char *doubt_of_device(const gpuvet_report *report,
                                   const struct gv_device_result *device)
{
    const char *doubt = doubt_of_run(report);
    doubt = doubt ? doubt : doubt_of_outcome(&device->outcome);
    return doubt ? doubt : doubt_of_pass(device);
}

static const char *doubt_of_report(const gpuvet_report *report)
{
    const char *doubt = report->problem_count ? report->problems[0].reason : NULL;
    for (size_t i = 0; i < report->device_count && !doubt; i++) {
        doubt = doubt_of_device(report, &report->devices[i]);
    }
    doubt = doubt ? doubt : doubt_of_outcome(&report->outcome);
    return doubt || report->device_count ? doubt : "no device was tested";
}

bool gpuvet_report_gpu_passed(const gpuvet_report *report, gpuvet_error *why_not)
{
    const char *doubt = report ? doubt_of_report(report) : "there is no report";
    if (doubt) {
        gv_fail_safely(why_not, GPUVET_OK, "%s", doubt);
    }
    return !doubt;
}

gpuvet_verdict gpuvet_report_verdict(const gpuvet_report *report)
{
    return report ? report->outcome.verdict : GPUVET_VERDICT_NOT_TESTED;
}

gpuvet_cause gpuvet_report_cause(const gpuvet_report *report)
{
    return report ? report->outcome.cause : GPUVET_CAUSE_NONE;
}

const char *gpuvet_report_reason(const gpuvet_report *report)
{
    return report ? report->outcome.reason : "";
}

size_t gpuvet_report_device_count(const gpuvet_report *report)
{
    return report ? report->device_count : 0;
}

static const struct gv_device_result *device_at(const gpuvet_report *report, size_t device)
{
    return device < gpuvet_report_device_count(report) ? &report->devices[device] : NULL;
}

static const struct gv_test_result *test_at(const gpuvet_report *report, size_t device, size_t test)
{
    const struct gv_device_result *owner = device_at(report, device);
    return owner && test < owner->test_count ? &owner->tests[test] : NULL;
}

static gpuvet_status hand_over(void *sized, const void *ours, size_t our_size)
{
    return gv_export_sized(sized, ours, our_size) ? GPUVET_OK : GPUVET_ERROR_USAGE;
}

static bool has_warned(const struct gv_test_result *test)
{
    return test->status == GPUVET_TEST_WARN;
}

static bool has_speed(const struct gv_test_result *test)
{
    return gv_test_was_judged(test) && (gv_operation_rate(test) > 0 || gv_test_speed(test) > 0);
}

typedef bool test_filter(const struct gv_test_result *test);

static size_t count_tests(const struct gv_device_result *device, test_filter *counts)
{
    size_t count = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        count += counts(&device->tests[i]);
    }
    return count;
}

/* Of the tests that count, the one at `position`; or NULL. `device` may be NULL. */
static const struct gv_test_result *nth_test(const struct gv_device_result *device,
                                             test_filter *counts, size_t position)
{
    for (size_t i = 0; device && i < device->test_count; i++) {
        if (counts(&device->tests[i]) && position-- == 0) {
            return &device->tests[i];
        }
    }
    return NULL;
}

/* Lists the quantities that were read, and returns their number. `device` may be NULL. */
static size_t list_sensors(const struct gv_device_result *device,
                           unsigned quantities[GV_QUANTITY_COUNT])
{
    size_t count = 0;
    for (unsigned i = 0; device && i < GV_QUANTITY_COUNT; i++) {
        if (device->readings.series[i].count) {
            quantities[count++] = i;
        }
    }
    return count;
}

gpuvet_status gpuvet_report_get_run(const gpuvet_report *report, gpuvet_run_result *result)
{
    if (!report) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_run_result view = {
        .label = report->label,
        .profile = report->profile,
        .host = report->host,
        .started = report->started,
        .seconds = report->seconds,
        .seed = report->seed,
        .warning_count = report->warnings.count,
        .injected = report->injected,
        .complete = report->complete,
    };
    return hand_over(result, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_device_info(const gpuvet_report *report, size_t device,
                                            gpuvet_device_info *info)
{
    const struct gv_device_result *found = device_at(report, device);
    if (!found) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_device_info view = gv_identity_info(&found->identity);
    return hand_over(info, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_device(const gpuvet_report *report, size_t device,
                                       gpuvet_device_result *result)
{
    const struct gv_device_result *found = device_at(report, device);
    if (!found) {
        return GPUVET_ERROR_USAGE;
    }
    unsigned quantities[GV_QUANTITY_COUNT];
    gpuvet_device_result view = {
        .verdict = found->outcome.verdict,
        .cause = found->outcome.cause,
        .reason = found->outcome.reason,
        .diagnosis = found->finding_count ? found->findings[0].summary : "",
        .advice = found->finding_count ? found->findings[0].advice : "",
        .replay = found->replay,
        .passes = found->passes,
        .tested_bytes = found->tested_bytes,
        .test_count = found->test_count,
        .seconds = found->seconds,
        .ended_early = found->ended_early,
        .host_bytes = found->host_bytes,
        .wrong_words = gv_device_wrong_words(found),
        .listed_words = gv_visit_known_words(found, NULL, NULL),
        .channels = found->channels.count,
        .finding_count = found->finding_count,
        .warning_count = found->warnings.count + count_tests(found, has_warned),
        .note_count = found->notes.count,
        .sensor_count = list_sensors(found, quantities),
        .speed_count = count_tests(found, has_speed),
        .gpu_passed = !doubt_of_device(report, found),
    };
    return hand_over(result, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_test(const gpuvet_report *report, size_t device, size_t test,
                                     gpuvet_test_result *result)
{
    const struct gv_test_result *found = test_at(report, device, test);
    if (!found) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_test_result view = {
        .name = found->name,
        .status = found->status,
        .reason = found->reason,
        .seconds = found->seconds,
        .bytes_written = found->bytes_written,
        .bytes_verified = found->bytes_verified,
        .bit_errors = found->bit_errors,
        .word_errors = found->word_errors,
        .cases = found->cases,
        .wrong_cases = found->wrong_cases,
        .bytes_per_second = found->bytes_per_second,
        .word_error_samples = found->details ? found->details->word_count : 0,
    };
    return hand_over(result, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_word_error(const gpuvet_report *report, size_t device, size_t test,
                                           size_t sample, gpuvet_word_error *word)
{
    const struct gv_test_result *found = test_at(report, device, test);
    if (!found || !found->details || sample >= found->details->word_count) {
        return GPUVET_ERROR_USAGE;
    }
    const struct gv_word_error *wrong = &found->details->words[sample];
    gpuvet_word_error view = {
        .offset = wrong->offset,
        .expected = wrong->expected,
        .actual = wrong->actual,
        .pass = wrong->pass,
    };
    return hand_over(word, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_finding(const gpuvet_report *report, size_t device, size_t position,
                                        gpuvet_finding *finding)
{
    const struct gv_device_result *owner = device_at(report, device);
    if (!owner || position >= owner->finding_count) {
        return GPUVET_ERROR_USAGE;
    }
    const struct gv_finding *found = &owner->findings[position];
    gpuvet_finding view = {
        .kind = gv_name_of(&gv_finding_names, found->kind),
        .summary = found->summary,
        .evidence = found->evidence,
        .advice = found->advice,
    };
    return hand_over(finding, &view, sizeof view);
}

static gpuvet_status get_message(const struct gv_warnings *list, size_t position,
                                 gpuvet_message *message)
{
    if (position >= list->count) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_message view = {.text = list->text[position], .test = ""};
    return hand_over(message, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_run_warning(const gpuvet_report *report, size_t position,
                                            gpuvet_message *warning)
{
    return report ? get_message(&report->warnings, position, warning) : GPUVET_ERROR_USAGE;
}

gpuvet_status gpuvet_report_get_warning(const gpuvet_report *report, size_t device, size_t position,
                                        gpuvet_message *warning)
{
    const struct gv_device_result *owner = device_at(report, device);
    if (!owner) {
        return GPUVET_ERROR_USAGE;
    }
    if (position < owner->warnings.count) {
        return get_message(&owner->warnings, position, warning);
    }
    const struct gv_test_result *test =
        nth_test(owner, has_warned, position - owner->warnings.count);
    if (!test) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_message view = {.text = test->reason, .test = test->name};
    return hand_over(warning, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_note(const gpuvet_report *report, size_t device, size_t position,
                                     gpuvet_message *note)
{
    const struct gv_device_result *owner = device_at(report, device);
    return owner ? get_message(&owner->notes, position, note) : GPUVET_ERROR_USAGE;
}

gpuvet_status gpuvet_report_get_sensor(const gpuvet_report *report, size_t device, size_t position,
                                       gpuvet_sensor *sensor)
{
    const struct gv_device_result *owner = device_at(report, device);
    unsigned quantities[GV_QUANTITY_COUNT];
    if (position >= list_sensors(owner, quantities)) {
        return GPUVET_ERROR_USAGE;
    }
    const struct gv_series *series = &owner->readings.series[quantities[position]];
    gpuvet_sensor view = {
        .name = gv_name_of(&gv_quantity_names, quantities[position]),
        .min = series->min,
        .max = series->max,
        .last = series->last,
        .under_load = GV_OR_DEFAULT(series->under_load, (double)NAN),
        .point_count = series->count,
    };
    return hand_over(sensor, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_sensor_point(const gpuvet_report *report, size_t device,
                                             size_t sensor, size_t position,
                                             gpuvet_sensor_point *point)
{
    const struct gv_device_result *owner = device_at(report, device);
    unsigned quantities[GV_QUANTITY_COUNT];
    if (sensor >= list_sensors(owner, quantities)) {
        return GPUVET_ERROR_USAGE;
    }
    const struct gv_series *series = &owner->readings.series[quantities[sensor]];
    if (position >= series->count) {
        return GPUVET_ERROR_USAGE;
    }
    gpuvet_sensor_point view = {
        .seconds = series->points[position].at,
        .value = series->points[position].value,
    };
    return hand_over(point, &view, sizeof view);
}

gpuvet_status gpuvet_report_get_speed(const gpuvet_report *report, size_t device, size_t position,
                                      gpuvet_speed *speed)
{
    const struct gv_device_result *owner = device_at(report, device);
    const struct gv_test_result *test = nth_test(owner, has_speed, position);
    if (!test) {
        return GPUVET_ERROR_USAGE;
    }
    double rate = gv_operation_rate(test);
    gpuvet_speed view = {
        .test = test->name,
        .measure = "",
        .per_second = GV_OR_DEFAULT(rate, gv_test_speed(test)),
        .unit = rate > 0 ? gv_traits_of(test->name).operation : "bytes",
    };
    for (unsigned i = 0; i < GV_MEASURE_COUNT; i++) {
        if (gv_measure(owner, (enum gv_measure)i).test == test) {
            view.measure = gv_measure_name((enum gv_measure)i);
        }
    }
    return hand_over(speed, &view, sizeof view);
}
