/* A line of the live display: fields, of which a narrow terminal loses the least important. */
#ifndef GV_CLI_DISPLAY_LINE_H
#define GV_CLI_DISPLAY_LINE_H

#include "base/macros.h"

enum {
    GV_FRAME_SIZE = 16384
};

/* What a narrow line gives up, first to last. */
enum gv_importance {
    GV_SHOW_LINK,
    GV_SHOW_MEMORY_CLOCK,
    GV_SHOW_CORE_CLOCK,
    GV_SHOW_POWER,
    GV_SHOW_PASS,
    GV_SHOW_TEMPERATURE,
    GV_SHOW_TIME_LEFT,
    GV_SHOW_ALARM,
    GV_SHOW_SPEED,
    GV_SHOW_ACTIVITY,
    GV_SHOW_ESSENTIAL,
};

struct gv_display_field {
    char text[112];
    const char *style;
    enum gv_importance importance;
};

struct gv_display_line {
    struct gv_display_field fields[16];
    size_t count;
};

GV_PRINTF(4)
void gv_line_add(struct gv_display_line *line, enum gv_importance importance, const char *style,
                 const char *format, ...);

/* Adds nothing for NaN. */
void gv_line_add_reading(struct gv_display_line *line, enum gv_importance importance, int width,
                         double value, const char *unit);

/* "4:05", "1:04:05". */
struct gv_clock_time {
    char text[24];
};

struct gv_clock_time gv_clock_time(double seconds);

void gv_frame_append(char frame[GV_FRAME_SIZE], const char *text);
void gv_line_draw(char frame[GV_FRAME_SIZE], struct gv_display_line line, size_t width, bool color);

#endif
