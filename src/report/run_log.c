#include "report/run_log.h"

#include "report/phrases.h"
#include "report/test_lines.h"

#include <inttypes.h>
#include <math.h>

void gv_log(const struct gv_logger *logger, const struct gv_identity *device,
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

void gv_log_text(const struct gv_logger *logger, const struct gv_identity *device,
                 gpuvet_log_level level, const char *text)
{
    const char *label = level == GPUVET_LOG_WARNING ? "Warning: " : "Note: ";
    gv_log(logger, device, level, "%s%s", label, text);
}

void gv_log_run(const struct gv_logger *logger, const struct gpuvet_report *report)
{
    gv_log(logger, NULL, GPUVET_LOG_INFO, "gpuvet %s, profile %s, seed 0x%016" PRIx64,
           report->tool_version, report->profile, report->seed);
    if (report->label[0]) {
        gv_log(logger, NULL, GPUVET_LOG_INFO, "Label: %s", report->label);
    }
    if (report->injected) {
        gv_log(logger, NULL, GPUVET_LOG_WARNING, GV_INJECTED_NOTICE);
    }
}

void gv_log_device(const struct gv_logger *logger, const struct gv_device_result *device)
{
    const struct gv_identity *identity = &device->identity;
    gv_log(logger, NULL, GPUVET_LOG_INFO, "%s, %s, driver %s %s", gv_device_title(identity).text,
           gpuvet_device_type_name(identity->type), identity->driver_id, identity->driver_version);
    gv_log(logger, identity, GPUVET_LOG_DETAIL, "UUID %s, Vulkan %s, %s", identity->uuid,
           identity->api_version, gv_count_of(device->allocations, "allocation").text);
    if (gv_is_software(identity)) {
        gv_log(logger, identity, GPUVET_LOG_WARNING, GV_SOFTWARE_NOTICE);
    }
    if (device->tested_bytes) {
        gv_log(logger, identity, GPUVET_LOG_INFO, "Testing %s", gv_describe_coverage(device).text);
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
    bool is_first = gv_device_error_count(device) == gv_test_error_count(result);
    gpuvet_log_level level = is_first ? GPUVET_LOG_ERROR : GPUVET_LOG_DETAIL;
    gv_log(logger, &device->identity, level, "First error in %s: %s", result->name, what.text);
}

static void add_reading(struct gv_phrase *line, const char *before, double value, const char *after)
{
    if (isfinite(value)) {
        GV_APPEND(line->text, ", %s%s%s", before, gv_decimal(value, 0).text, after);
    }
}

void gv_log_interval(const struct gv_logger *logger, const gpuvet_progress *progress,
                     double seconds)
{
    struct gv_phrase line;
    GV_FORMAT(line.text, "%11s  pass %" PRIu64, gv_duration(seconds).text, progress->pass);
    if (progress->activity && progress->activity[0]) {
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
    gv_log(logger, &identity, GPUVET_LOG_INFO, "%s%s, %s", line.text,
           progress->throttled ? ", throttled" : "", gv_count_of(progress->errors, "error").text);
}
