#include "cli/display_line.h"

#include "cli/console.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    GAP = 2
};

void gv_line_add(struct gv_display_line *line, enum gv_importance importance, const char *style,
                 const char *format, ...)
{
    struct gv_display_field *field = &line->fields[line->count++];
    field->style = style;
    field->importance = importance;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->text, sizeof field->text, format, arguments);
    va_end(arguments);
}

void gv_line_add_reading(struct gv_display_line *line, enum gv_importance importance, int width,
                         double value, const char *unit)
{
    if (!isnan(value)) {
        gv_line_add(line, importance, GV_STYLE_PLAIN, "%*.0f %s", width, value, unit);
    }
}

struct gv_clock_time gv_clock_time(double seconds)
{
    unsigned whole = (unsigned)GV_MIN(GV_MAX(seconds, 0), 1e9);
    struct gv_clock_time time;
    if (whole >= 3600) {
        snprintf(time.text, sizeof time.text, "%u:%02u:%02u", whole / 3600, whole / 60 % 60,
                 whole % 60);
    } else {
        snprintf(time.text, sizeof time.text, "%u:%02u", whole / 60, whole % 60);
    }
    return time;
}

static size_t line_width(const struct gv_display_line *line)
{
    size_t width = 0;
    for (size_t i = 0; i < line->count; i++) {
        width += strlen(line->fields[i].text) + (i ? GAP : 0);
    }
    return width;
}

/* Takes a space from the end of a field. False if there is none left. */
static bool trim_padding(struct gv_display_line *line)
{
    for (size_t i = 0; i < line->count; i++) {
        char *text = line->fields[i].text;
        size_t length = strlen(text);
        if (length > 0 && text[length - 1] == ' ') {
            text[length - 1] = '\0';
            return true;
        }
    }
    return false;
}

static void fit(struct gv_display_line *line, size_t width)
{
    while (line_width(line) > width) {
        size_t least_important = 0;
        for (size_t i = 1; i < line->count; i++) {
            least_important = line->fields[i].importance < line->fields[least_important].importance
                                  ? i
                                  : least_important;
        }
        struct gv_display_field *field = &line->fields[least_important];
        if (field->importance >= GV_SHOW_TEMPERATURE && trim_padding(line)) {
            continue;
        }
        size_t excess = line_width(line) - width;
        if (field->importance == GV_SHOW_ACTIVITY && strlen(field->text) >= excess + 8) {
            field->text[strlen(field->text) - excess] = '\0';
        } else {
            line->count--;
            memmove(field, field + 1, (line->count - least_important) * sizeof *field);
        }
    }
}

void gv_frame_append(char frame[GV_FRAME_SIZE], const char *text)
{
    size_t used = strlen(frame);
    snprintf(frame + used, GV_FRAME_SIZE - used, "%s", text);
}

void gv_line_draw(char frame[GV_FRAME_SIZE], struct gv_display_line line, size_t width, bool color)
{
    fit(&line, width);
    for (size_t i = 0; i < line.count; i++) {
        bool styled = color && *line.fields[i].style;
        gv_frame_append(frame, i ? "  " : "");
        gv_frame_append(frame, styled ? line.fields[i].style : "");
        gv_frame_append(frame, line.fields[i].text);
        gv_frame_append(frame, styled ? GV_STYLE_RESET : "");
    }
    gv_frame_append(frame, "\033[K");
}
