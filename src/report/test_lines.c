#include "report/test_lines.h"

#include "report/phrases.h"

#include <inttypes.h>
#include <string.h>

#define INDENT "        "

/* What a group shows of its trouble, so that a wholly broken GPU still fits on a few screens. */
enum {
    WORDS_SHOWN = 3,
    CASES_SHOWN = 2,
    TESTS_DETAILED = 2,
    TESTS_NAMED = 12,
};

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

void gv_add_test_replay(struct gv_text *text, const struct gv_device_result *device,
                        const struct gv_test_result *test)
{
    const struct gv_error_details *details = test->details;
    if (!device->replay_base[0]) {
        return;
    }
    gv_text_printf(text, "%s --test %s", device->replay_base, test->name);
    if (details && (details->word_count || details->case_count)) {
        gv_text_printf(text, " --first-pass %" PRIu64,
                       details->word_count ? details->words[0].pass : details->cases[0].pass);
    }
}

static void log_case(const struct gv_logger *logger, const struct gv_identity *identity,
                     gpuvet_log_level level, const struct gv_case_error *wrong)
{
    struct gv_phrase remarks = gv_describe_case_error(wrong);
    gv_log(logger, identity, level, INDENT "inputs   %s", wrong->inputs);
    gv_log(logger, identity, level, INDENT "expected %s", wrong->expected);
    gv_log(logger, identity, level, INDENT "actual   %s (%s)", wrong->actual, remarks.text);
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
            gv_log(logger, identity, level, INDENT "%s",
                   gv_describe_word_error(test, &details->words[i]).text);
            shown++;
        }
    }
    for (uint32_t i = 0; i < GV_MIN(details->case_count, samples); i++) {
        log_case(logger, identity, level, &details->cases[i]);
    }
    if (details->core_count) {
        gv_log(logger, identity, level, INDENT "%s", gv_describe_cores(details).text);
    }
    struct gv_text replay = {0};
    gv_add_test_replay(&replay, device, test);
    /* A bad cell fails most memory tests: the summary's one command replays them all. */
    bool wanted = details->case_count > 0 || samples > WORDS_SHOWN;
    if (wanted && replay.count && !replay.failed) {
        gv_log(logger, identity, level, INDENT "replay: %s", replay.bytes);
    }
    gv_text_finish(&replay);
}

static void log_row(const struct gv_logger *logger, const struct gv_device_result *device,
                    const char *name, const struct gv_totals *totals, const char *remarks,
                    bool quietly)
{
    gpuvet_test_status status = totals->worst->status;
    bool timed = gv_judged_count(totals) > 0 || totals->seconds > 0;
    gv_log(logger, &device->identity, level_of(status, quietly), "%-7s %-26s %9s%s%s",
           gv_status_word(status), name, timed ? gv_duration(totals->seconds).text : "-",
           remarks[0] ? "  " : "", remarks);
}

static void log_test(const struct gv_logger *logger, const struct gv_device_result *device,
                     const struct gv_test_result *test, uint32_t samples, bool quietly)
{
    struct gv_totals totals = gv_test_totals(test, 1);
    log_row(logger, device, test->name, &totals, gv_describe_test(test).text, quietly);
    if (gv_test_has_trouble(test)) {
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
            if (test->status != order[s]) {
                continue;
            }
            if (++seen <= TESTS_DETAILED) {
                gv_log(logger, &device->identity, level_of(test->status, false), "  %-5s %s: %s",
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
        gv_log(logger, &device->identity, level, "  also %s", others.text);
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
                  size_t first, size_t count, bool quietly)
{
    for (size_t end = first + count; first < end;) {
        const struct gv_test_result *tests = &device->tests[first];
        size_t size = gv_group_size(tests, end - first);
        if (size == 1) {
            uint32_t samples = gv_test_counts_cases(tests) ? CASES_SHOWN : WORDS_SHOWN;
            log_test(logger, device, tests, samples, quietly);
        } else {
            log_group(logger, device, tests, size, quietly);
        }
        first += size;
    }
}

void gv_log_each_test(const struct gv_logger *logger, const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        log_test(logger, device, &device->tests[i], GV_WORD_SAMPLES, false);
    }
}
