#include "report/text/printer.h"

#include "report/common/plain_verdict.h"

#include <string.h>

#define ELLIPSIS "..."
#define BEFORE_NAME "; "

enum {
    BRIEF_WIDTH = 80,
    SHORTEST_NAME = 8,
};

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

void gv_print_topic(const struct gv_printer *printer, enum gv_topic topic, const char *text)
{
    const char *title = gv_topic_title(topic);
    enum gv_tone tone = topic == GV_TOPIC_WARNING ? GV_TONE_DOUBTFUL : GV_TONE_PLAIN;
    gv_print_line(printer, topic == GV_TOPIC_DIAGNOSIS ? GV_TONE_STRONG : tone, "  %s:%*s%s", title,
                  12 - (int)strlen(title), "", text);
}

void gv_print_device_verdict(const struct gv_printer *printer, const struct gpuvet_report *report,
                             const struct gv_device_result *device)
{
    const struct gv_outcome *outcome = &device->outcome;
    gv_print_line(printer, gv_tone_of(outcome->verdict), "  %s: %s",
                  gv_verdict_and_cause(outcome->verdict, outcome->cause).text,
                  gv_plain_verdict(report, device).text);
}

/* Into `cut`, with "..." for what does not fit in `width`. The names of further causes stay. */
static void shorten(const struct gv_text *text, size_t width, char cut[BRIEF_WIDTH + 1])
{
    const char *whole = gv_text_string(text);
    char tail[BRIEF_WIDTH + 1] = "";
    if (text->count > width) {
        const char *causes = strstr(whole, GV_ALSO);
        GV_FORMAT(tail, ELLIPSIS "%s", causes && strlen(causes) < width / 2 ? causes : "");
    }
    gv_format(cut, width + 1 - strlen(tail), "%s", whole);
    gv_append(cut, width + 1, "%s", tail);
}

void gv_print_brief(const struct gv_printer *printer, enum gv_tone tone, const char *line,
                    const char *name)
{
    struct gv_text safe_line = {0};
    struct gv_text safe_name = {0};
    gv_text_escape(&safe_line, GV_ESCAPE_TERMINAL, line);
    gv_text_escape(&safe_name, GV_ESCAPE_TERMINAL, name);
    printer->text->failed |= safe_line.failed || safe_name.failed;

    char cut_line[BRIEF_WIDTH + 1];
    char cut_name[BRIEF_WIDTH + 1] = "";
    shorten(&safe_line, BRIEF_WIDTH, cut_line);
    size_t room = BRIEF_WIDTH - GV_MIN(safe_line.count + strlen(BEFORE_NAME), BRIEF_WIDTH);
    if (room >= GV_MIN(safe_name.count, SHORTEST_NAME)) {
        shorten(&safe_name, room, cut_name);
    }
    gv_print_line(printer, tone, "%s%s%s", cut_line, cut_name[0] ? BEFORE_NAME : "", cut_name);
    gv_text_finish(&safe_line);
    gv_text_finish(&safe_name);
}

void gv_print_brief_warning(const struct gv_printer *printer, const char *place, const char *text)
{
    struct gv_phrase line;
    GV_FORMAT(line.text, "WARNING%s%s: %s", place[0] ? " " : "", place, text);
    gv_print_brief(printer, GV_TONE_DOUBTFUL, line.text, "");
}
