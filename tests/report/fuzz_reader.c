/* libFuzzer's target: whatever the reader accepts, every format must render safely. */
#include "report/common/totals.h"
#include "report/fleet/rows.h"
#include "report/read.h"
#include "report/sample.h"

#include <gpuvet/compare.h>

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static void require(bool condition)
{
    if (!condition) {
        abort();
    }
}

/* `scripts` is how many the page has of its own. */
static void check_output(struct gv_text *text, int format, int scripts)
{
    size_t column = 0;
    for (size_t i = 0; i < text->count; i++) {
        column = text->bytes[i] == '\n' ? 0 : column + 1;
        require(column == 0 || (unsigned char)text->bytes[i] >= ' ');
        require(format != GPUVET_FORMAT_BRIEF || column <= 80);
    }
    require(column == 0);
    if (format == GPUVET_FORMAT_HTML || format == GPUVET_FORMAT_JUNIT) {
        for (const char *at = gv_text_string(text); (at = strstr(at, "<script")) != NULL; at++) {
            scripts--;
        }
        require(scripts == 0);
    }
    gv_text_finish(text);
}

static void check_pass(const gpuvet_report *report)
{
    require(report->complete && report->device_count > 0);
    for (size_t i = 0; i < report->device_count; i++) {
        struct gv_totals totals = gv_device_totals(&report->devices[i]);
        require(report->devices[i].outcome.verdict == GPUVET_VERDICT_PASS);
        require(totals.judged > 0 && totals.with_status[GPUVET_TEST_FAIL] == 0);
    }
}

static void check_rewritten(const gpuvet_report *report)
{
    struct gv_text json = render(report, GPUVET_FORMAT_JSON);
    gpuvet_report *copy = NULL;
    require(gv_read_bytes(json.bytes, json.count, &copy, NULL) == GPUVET_OK);
    require(copy->outcome.verdict == report->outcome.verdict);
    for (size_t i = 0; i < report->device_count; i++) {
        for (size_t j = 0; j < report->devices[i].test_count; j++) {
            const struct gv_core_set *cores = &report->devices[i].tests[j].cores;
            require(memcmp(cores, &copy->devices[i].tests[j].cores, sizeof *cores) == 0);
        }
    }
    gpuvet_report_destroy(copy);
    gv_text_finish(&json);
}

/* Against itself, and before or after the sample. */
static void check_comparison(const gpuvet_report *report, bool is_first)
{
    static const gpuvet_format formats[] = {GPUVET_FORMAT_TEXT, GPUVET_FORMAT_BRIEF,
                                            GPUVET_FORMAT_JSON, GPUVET_FORMAT_HTML};
    gpuvet_report *sample = sample_report();
    const gpuvet_report *reports[] = {is_first ? report : sample, is_first ? sample : report,
                                      report};
    gpuvet_comparison_options options = {sizeof options, reports, GV_COUNT_OF(reports),
                                         .strict = is_first};
    gpuvet_comparison *comparison = NULL;
    require(gpuvet_comparison_create(&options, &comparison, NULL) == GPUVET_OK);
    for (size_t i = 0; i < GV_COUNT_OF(formats); i++) {
        struct gv_text text = {0};
        gpuvet_output output = {sizeof output, formats[i], .write = collect, .user = &text};
        require(gpuvet_comparison_write(comparison, &output, NULL) == GPUVET_OK);
        check_output(&text, (int)formats[i], 0);
    }
    gpuvet_comparison_destroy(comparison);
    gpuvet_report_destroy(sample);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    gpuvet_report *report = NULL;
    gpuvet_error error;
    gpuvet_fleet *fleet = NULL;
    require(gpuvet_fleet_create(&fleet, NULL) == GPUVET_OK);
    if (gv_read_bytes((const char *)data, size, &report, &error) == GPUVET_OK) {
        gv_fleet_add_report(fleet, "a.json", report);
        gv_fleet_add_report(fleet, "b.json", report);
        check_rewritten(report);
        check_comparison(report, size % 3 > 0);
        if (report->outcome.verdict == GPUVET_VERDICT_PASS) {
            check_pass(report);
        }
    } else {
        gv_fleet_add_unreadable(fleet, "a.json", error.message);
    }
    for (int format = 0; format <= GPUVET_FORMAT_WARNINGS; format++) {
        struct gv_text text = {0};
        gpuvet_output output = {sizeof output, (gpuvet_format)format, .verbose = size % 2,
                                .write = collect, .user = &text};
        require(gpuvet_fleet_write(fleet, &output, NULL) == GPUVET_OK);
        check_output(&text, format, format == GPUVET_FORMAT_HTML);
        if (report) {
            require(gpuvet_report_write(report, &output, NULL) == GPUVET_OK);
            check_output(&text, format, 0);
        }
    }
    gpuvet_report_destroy(report);
    gpuvet_fleet_destroy(fleet);
    return 0;
}

/* Most changes of bytes end at the JSON parser, so three in four replace a whole value instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static const char *const values[] = {
        "0",
        "1",
        "-1",
        "0.5",
        "4294967295",
        "9223372036854775807",
        "1e308",
        "-1e308",
        "1e-320",
        "null",
        "true",
        "false",
        "[]",
        "{}",
        "[{}]",
        "\"\"",
        "\"infinity\"",
        "\"0xffffffff\"",
        "\"18446744073709551615\"",
        "\"pass\"",
        "\"fail\"",
        "\"skip\"",
        "\"running\"",
        "\"software\"",
        "\"shader.int.\"",
        "\"shader.int.a.b\"",
        "\"unit.f32\"",
        "\"unit.matrix.\"",
        "[\"unit.ray\",\"\",\",\"]",
        "[1023,1024,0]",
        "\"<script>\\u001b\\n\\\"\"",
    };
    const uint8_t *colon = NULL;
    if (seed % 4 != 0 && size > 0) {
        size_t from = (seed >> 10) % size;
        colon = memchr(data + from, ':', size - from);
    }
    if (!colon) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    size_t start = (size_t)(colon - data) + 1;
    size_t end = start;
    while (end < size && !strchr(",}]", data[end])) {
        end++;
    }
    const char *value = values[(seed >> 2) % GV_COUNT_OF(values)];
    size_t length = strlen(value);
    if (size - (end - start) + length > max_size) {
        return LLVMFuzzerMutate(data, size, max_size);
    }
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) {
        data[start + i] = (uint8_t)value[i];
    }
    return size - (end - start) + length;
}
