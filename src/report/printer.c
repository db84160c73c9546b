#include "report/printer.h"

#include "model/names.h"

enum {
    BRIEF_WIDTH = 80
};

enum gv_tone gv_tone_of(gpuvet_verdict verdict)
{
    if (verdict == GPUVET_VERDICT_FAIL || verdict == GPUVET_VERDICT_DEVICE_ERROR) {
        return GV_TONE_BAD;
    }
    return verdict == GPUVET_VERDICT_PASS ? GV_TONE_GOOD : GV_TONE_DOUBTFUL;
}

void gv_print_line(const struct gv_printer *printer, enum gv_tone tone, const char *format, ...)
{
    static const char *const colors[] = {
        [GV_TONE_STRONG] = "\x1b[1m",
        [GV_TONE_GOOD] = "\x1b[1;32m",
        [GV_TONE_DOUBTFUL] = "\x1b[33m",
        [GV_TONE_BAD] = "\x1b[1;31m",
    };
    bool colored = printer->color && tone != GV_TONE_PLAIN;
    gv_text_add(printer->text, colored ? colors[tone] : "");
    va_list arguments;
    va_start(arguments, format);
    gv_text_vescapef(printer->text, GV_ESCAPE_TERMINAL, format, arguments);
    va_end(arguments);
    gv_text_add(printer->text, colored ? "\x1b[0m\n" : "\n");
}

void gv_print_brief(const struct gv_printer *printer, enum gv_tone tone, const char *line)
{
    struct gv_text safe = {0};
    gv_text_escape(&safe, GV_ESCAPE_TERMINAL, line);
    printer->text->failed |= safe.failed;
    bool too_long = safe.count > BRIEF_WIDTH;
    char cut[BRIEF_WIDTH + 1];
    gv_format(cut, too_long ? sizeof cut - 3 : sizeof cut, "%s", gv_text_string(&safe));
    gv_print_line(printer, tone, "%s%s", cut, too_long ? "..." : "");
    gv_text_finish(&safe);
}

struct gv_phrase gv_brief_detail(const struct gv_device_result *device)
{
    struct gv_totals totals = gv_device_totals(device);
    struct gv_phrase detail;
    if (device->outcome.verdict == GPUVET_VERDICT_PASS) {
        GV_FORMAT(detail.text, "%s", gv_count_of(gv_judged_count(&totals), "test").text);
        if (device->tested_bytes) {
            GV_APPEND(detail.text, ", %s", gv_size_text(device->tested_bytes).text);
        }
        size_t warnings = GV_MAX(device->warnings.count, totals.with_status[GPUVET_TEST_WARN]);
        if (warnings) {
            GV_APPEND(detail.text, ", %s", gv_count_of(warnings, "warning").text);
        }
    } else if (device->outcome.cause == GPUVET_CAUSE_WRONG_DATA && totals.errors) {
        detail.text[0] = '\0';
        if (device->finding_count && device->findings[0].kind != GV_FINDING_UNKNOWN) {
            GV_FORMAT(detail.text, "%s, ", gv_name_of(&gv_finding_names, device->findings[0].kind));
        }
        GV_APPEND(detail.text, "%s", gv_count_of(totals.errors, "error").text);
    } else if (device->running_test[0] && device->outcome.verdict != GPUVET_VERDICT_FAIL &&
               device->outcome.verdict != GPUVET_VERDICT_NOT_TESTED) {
        GV_FORMAT(detail.text, "during %s", device->running_test);
    } else {
        GV_FORMAT(detail.text, "%s", device->outcome.reason);
    }
    return detail;
}
