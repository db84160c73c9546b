#include "report/common/run_log.h"

#include "report/common/describe.h"
#include "report/common/groups.h"
#include "report/common/host.h"
#include "report/common/queries.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define INDENT "        "

/* What a group shows of its trouble, so that a wholly broken GPU still fits on a few screens. */
enum {
    WORDS_SHOWN = 3,
    CASES_SHOWN = 2,
    TESTS_DETAILED = 2,
    TESTS_NAMED = 12,
};

/* Formats a line, makes it safe, and logs it. `device` may be NULL. */
GV_PRINTF(4)
static void log_line(const struct gv_logger *logger, const struct gv_identity *device,
                     gpuvet_log_level level, const char *format, ...)
{
    if (!logger->say) {
        return;
    }
    struct gv_text line = {0};
    if (device && logger->name_device) {
        gv_text_printf(&line, "[%s] ", gv_device_tag(device).text);
    }
    va_list arguments;
    va_start(arguments, format);
    gv_text_vescapef(&line, GV_ESCAPE_TERMINAL, format, arguments);
    va_end(arguments);
    logger->say(logger->user, level,
                line.failed ? "(a line was lost: out of memory)" : gv_text_string(&line));
    gv_text_finish(&line);
}

/* For a line about a device that reports no trouble. Of several, the summary tells once. */
static gpuvet_log_level routine_level(const struct gv_logger *logger)
{
    return logger->name_device ? GPUVET_LOG_DETAIL : GPUVET_LOG_INFO;
}

void gv_log_text(const struct gv_logger *logger, const struct gv_identity *device,
                 gpuvet_log_level level, const char *text)
{
    const char *label = level == GPUVET_LOG_WARNING ? "Warning: " : "Note: ";
    level = device && level == GPUVET_LOG_INFO ? routine_level(logger) : level;
    log_line(logger, device, level, "%s%s", label, text);
}

void gv_log_run(const struct gv_logger *logger, const struct gpuvet_report *report)
{
    log_line(logger, NULL, GPUVET_LOG_INFO, "gpuvet %s, profile %s, seed 0x%016" PRIx64,
             report->tool_version, report->profile, report->seed);
    struct gv_phrase host =
        gv_describe_host(report->host_model, report->host_id, report->host_system);
    if (host.text[0]) {
        log_line(logger, NULL, GPUVET_LOG_INFO, "Running on %s", host.text);
    }
    if (report->label[0]) {
        log_line(logger, NULL, GPUVET_LOG_INFO, "Label: %s", report->label);
    }
    if (report->injected) {
        log_line(logger, NULL, GPUVET_LOG_WARNING, GV_INJECTED_NOTICE);
    }
}

void gv_log_device(const struct gv_logger *logger, const struct gv_device_result *device)
{
    const struct gv_identity *identity = &device->identity;
    log_line(logger, NULL, GPUVET_LOG_INFO, "%s, %s, driver %s %s", gv_device_title(identity).text,
             gpuvet_device_type_name(identity->type), identity->driver_id,
             identity->driver_version);
    log_line(logger, identity, GPUVET_LOG_DETAIL, "UUID %s, Vulkan %s, %s", identity->uuid,
             identity->api_version, gv_count_of(device->allocations, "allocation").text);
    if (gv_is_software(identity)) {
        log_line(logger, identity, GPUVET_LOG_WARNING, GV_SOFTWARE_NOTICE);
    }
    if (device->tested_bytes) {
        log_line(logger, identity, routine_level(logger), "Testing %s",
                 gv_describe_coverage(device).text);
    }
}

static gpuvet_log_level level_of(gpuvet_test_status status, bool quietly)
{
    switch (status) {
    case GPUVET_TEST_FAIL:
    case GPUVET_TEST_ERROR:
        return GPUVET_LOG_ERROR;
    case GPUVET_TEST_WARN:
        return GPUVET_LOG_WARNING;
    default:
        return quietly ? GPUVET_LOG_DETAIL : GPUVET_LOG_INFO;
    }
}

static void log_case(const struct gv_logger *logger, const struct gv_identity *identity,
                     gpuvet_log_level level, const struct gv_case_error *wrong)
{
    struct gv_phrase remarks = gv_describe_case_error(wrong);
    log_line(logger, identity, level, INDENT "inputs   %s", wrong->inputs);
    log_line(logger, identity, level, INDENT "expected %s", wrong->expected);
    log_line(logger, identity, level, INDENT "actual   %s (%s)", wrong->actual, remarks.text);
}

void gv_log_details(const struct gv_logger *logger, const struct gv_device_result *device,
                    const struct gv_test_result *test, uint32_t samples)
{
    const struct gv_identity *identity = &device->identity;
    const struct gv_error_details *details = test->details;
    gpuvet_log_level level = level_of(test->status, false);
    if (!details) {
        return;
    }
    for (uint32_t i = 0, shown = 0; i < details->word_count && shown < samples; i++) {
        if (samples == GV_WORD_SAMPLES || gv_is_first_at_offset(details, i)) {
            log_line(logger, identity, level, INDENT "%s",
                     gv_describe_word_error(test, &details->words[i]).text);
            shown++;
        }
    }
    for (uint32_t i = 0; i < GV_MIN(details->case_count, samples); i++) {
        log_case(logger, identity, level, &details->cases[i]);
    }
    if (details->core_count) {
        log_line(logger, identity, level, INDENT "%s", gv_describe_cores(details).text);
    }
    if (gv_has_tried_reproducer(test)) {
        log_line(logger, identity, level, INDENT "%sreproducer: %s%s",
                 details->reproducer[0] ? "" : "no ", details->reproducer, details->no_reproducer);
    }
    struct gv_text replay = {0};
    gv_add_test_replay(&replay, device, test);
    /* A bad cell fails most memory tests: the summary's one command replays them all. */
    bool wanted = details->case_count > 0 || samples > WORDS_SHOWN;
    if (wanted && replay.count && !replay.failed) {
        log_line(logger, identity, level, INDENT "replay: %s", replay.bytes);
    }
    gv_text_finish(&replay);
}

static void log_row(const struct gv_logger *logger, const struct gv_device_result *device,
                    const char *name, const struct gv_totals *totals, const char *remarks,
                    bool quietly)
{
    gpuvet_test_status status = totals->worst->status;
    bool timed = totals->judged > 0 || totals->seconds > 0;
    bool is_known = totals->known_failures > 0 &&
                    totals->known_failures == totals->with_status[GPUVET_TEST_FAIL] +
                                                  totals->with_status[GPUVET_TEST_ERROR];
    log_line(logger, &device->identity, level_of(is_known ? GPUVET_TEST_PASS : status, quietly),
             "%-7s %-26s %9s%s%s", is_known ? "known" : gv_status_word(status), name,
             timed ? gv_duration(totals->seconds).text : "-", remarks[0] ? "  " : "", remarks);
}

static void log_test(const struct gv_logger *logger, const struct gv_device_result *device,
                     const struct gv_test_result *test, uint32_t samples, bool quietly)
{
    struct gv_totals totals = gv_test_totals(test, 1);
    log_row(logger, device, test->name, &totals, gv_describe_test(test).text, quietly);
    if (gv_test_has_trouble(test) && (!gv_is_known_failure(test) || samples == GV_WORD_SAMPLES)) {
        gv_log_details(logger, device, test, samples);
    }
}

/* The worst tests in detail, then the others by name. */
static void log_trouble(const struct gv_logger *logger, const struct gv_device_result *device,
                        const struct gv_test_result *tests, size_t count, gpuvet_log_level level)
{
    static const gpuvet_test_status order[] = {GPUVET_TEST_FAIL, GPUVET_TEST_ERROR,
                                               GPUVET_TEST_WARN};
    size_t group_length = strlen(gv_group_of(&tests[0]).text);
    size_t seen = 0;
    struct gv_phrase others = {""};
    for (size_t s = 0; s < GV_COUNT_OF(order); s++) {
        for (const struct gv_test_result *test = tests; test < tests + count; test++) {
            if (test->status != order[s] || gv_is_known_failure(test)) {
                continue;
            }
            if (++seen <= TESTS_DETAILED) {
                log_line(logger, &device->identity, level_of(test->status, false), "  %-5s %s: %s",
                         gv_status_word(test->status), test->name, gv_describe_test(test).text);
                gv_log_details(logger, device, test, 1);
            } else if (seen <= TESTS_DETAILED + TESTS_NAMED) {
                GV_APPEND(others.text, " *%s", test->name + group_length);
            }
        }
    }
    if (seen > TESTS_DETAILED + TESTS_NAMED) {
        GV_APPEND(others.text, " and %zu more", seen - TESTS_DETAILED - TESTS_NAMED);
    }
    if (others.text[0]) {
        log_line(logger, &device->identity, level, "  also %s", others.text);
    }
}

static void log_group(const struct gv_logger *logger, const struct gv_device_result *device,
                      const struct gv_test_result *tests, size_t count, bool quietly)
{
    struct gv_totals totals = gv_test_totals(tests, count);
    struct gv_phrase remarks = gv_describe_group(tests, count);
    log_row(logger, device, gv_group_of(&tests[0]).text, &totals, remarks.text, quietly);
    log_trouble(logger, device, tests, count, level_of(totals.worst->status, quietly));
}

void gv_log_tests(const struct gv_logger *logger, const struct gv_device_result *device,
                  const struct gv_test_result *tests, size_t count, bool quietly)
{
    quietly |= logger->name_device;
    while (count > 0) {
        size_t size = gv_group_size(tests, count);
        if (size == 1) {
            uint32_t samples = gv_test_counts_cases(tests) ? CASES_SHOWN : WORDS_SHOWN;
            log_test(logger, device, tests, samples, quietly);
        } else {
            log_group(logger, device, tests, size, quietly);
        }
        tests += size;
        count -= size;
    }
}

void gv_log_each_test(const struct gv_logger *logger, const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        log_test(logger, device, &device->tests[i], GV_WORD_SAMPLES, false);
    }
}

void gv_log_first_error(const struct gv_logger *logger, const struct gv_device_result *device,
                        size_t test)
{
    const struct gv_test_result *result = &device->tests[test];
    const struct gv_error_details *details = result->details;
    struct gv_phrase what = {"wrong data"};
    if (details && details->word_count) {
        what = gv_describe_word_error(result, &details->words[0]);
    } else if (details && details->case_count) {
        GV_FORMAT(what.text, "expected %s, actual %s", details->cases[0].expected,
                  details->cases[0].actual);
    }
    /* One fault fails many tests. Only the first cannot wait for the test's own line. */
    gpuvet_log_level level =
        gv_is_first_to_fail(device, test) ? GPUVET_LOG_ERROR : GPUVET_LOG_DETAIL;
    log_line(logger, &device->identity, level, "First error in %s: %s", result->name, what.text);
}

static void add_reading(struct gv_phrase *line, const char *before, double value, const char *after)
{
    if (isfinite(value)) {
        GV_APPEND(line->text, ", %s%s%s", before, gv_decimal(value, 0).text, after);
    }
}

static struct gv_phrase describe_following(const gpuvet_progress *progress)
{
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "%s wrong words/s, %s, in %s",
              gv_describe_error_rate(progress->wrong_words_per_second).text,
              gpuvet_trend_name(progress->trend),
              gv_describe_range(progress->followed_offset, progress->followed_bytes).text);
    return phrase;
}

void gv_log_interval(const struct gv_logger *logger, const gpuvet_progress *progress,
                     double seconds)
{
    struct gv_phrase line;
    GV_FORMAT(line.text, "%11s  pass %" PRIu64, gv_duration(seconds).text, progress->pass);
    if (progress->followed_bytes && !isnan(progress->wrong_words_per_second)) {
        GV_APPEND(line.text, ", %s", describe_following(progress).text);
    } else if (progress->activity && progress->activity[0]) {
        GV_APPEND(line.text, ", %s", progress->activity);
    }
    if (progress->bytes_per_second > 0) {
        GV_APPEND(line.text, ", %s", gv_speed(progress->bytes_per_second).text);
    }
    add_reading(&line, "", progress->celsius, " C");
    add_reading(&line, "", progress->watts, " W");
    add_reading(&line, "core ", progress->core_mhz, " MHz");
    add_reading(&line, "memory ", progress->memory_mhz, " MHz");
    if (progress->ecc_errors > 0) {
        add_reading(&line, "", progress->ecc_errors, " ECC");
    }
    struct gv_identity identity = {0};
    if (progress->device) {
        identity.index = progress->device->index;
        identity.type = progress->device->type;
    }
    log_line(logger, &identity, GPUVET_LOG_INFO, "%s%s, %s", line.text,
             progress->throttled ? ", throttled" : "", gv_count_of(progress->errors, "error").text);
}
