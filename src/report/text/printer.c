#include "report/text/printer.h"

enum {
    BRIEF_WIDTH = 80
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
