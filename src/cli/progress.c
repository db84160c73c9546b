#include "cli/progress.h"

#include "cli/console.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_LINE = 160,
    MAX_LINES = 64,
    WIDEST_BAR = 50,
    NARROWEST_BAR = 5,
    ACTIVITY_WIDTH = 24,
    GAP = 2,
};

/* What a narrow line gives up, first to last. */
enum importance {
    LINK,
    MEMORY_CLOCK,
    CORE_CLOCK,
    POWER,
    PASS,
    TEMPERATURE,
    TIME_LEFT,
    ALARM,
    SPEED,
    ACTIVITY,
    ESSENTIAL,
};

struct field {
    char text[112];
    const char *style;
    enum importance importance;
};

struct line {
    struct field fields[14];
    size_t count;
};

bool gv_progress_update(struct gv_progress *progress, const gpuvet_progress *update)
{
    if (progress->count != update->device_count) {
        free(progress->devices);
        progress->devices = calloc(update->device_count, sizeof *progress->devices);
        progress->count = progress->devices ? update->device_count : 0;
    }
    if (update->position >= progress->count) {
        return false;
    }
    struct gv_device_progress *device = &progress->devices[update->position];
    device->state = *update;
    device->state.device = NULL;
    device->state.activity = NULL;
    snprintf(device->label, sizeof device->label, "%s %" PRIu32,
             update->device->type == GPUVET_DEVICE_SOFTWARE ? "device" : "GPU",
             update->device->index);
    gv_escape_text(device->name, sizeof device->name, update->device->name);
    gv_escape_text(device->activity, sizeof device->activity,
                   update->activity ? update->activity : "");
    return update->position + 1 == progress->count;
}

void gv_progress_finish(struct gv_progress *progress)
{
    free(progress->devices);
}

static GV_PRINTF(4) void add(struct line *line, enum importance importance, const char *style,
                             const char *format, ...)
{
    struct field *field = &line->fields[line->count++];
    field->style = style;
    field->importance = importance;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(field->text, sizeof field->text, format, arguments);
    va_end(arguments);
}

static void add_time_left(struct line *line, double seconds)
{
    if (!(seconds >= 0 && seconds < 1e9)) {
        return;
    }
    unsigned left = (unsigned)(seconds + 0.999);
    if (left >= 3600) {
        add(line, TIME_LEFT, GV_STYLE_PLAIN, "%u:%02u:%02u left", left / 3600, left / 60 % 60,
            left % 60);
    } else {
        add(line, TIME_LEFT, GV_STYLE_PLAIN, "%u:%02u left", left / 60, left % 60);
    }
}

static void add_errors(struct line *line, uint64_t errors)
{
    add(line, ESSENTIAL, errors ? GV_STYLE_RED : GV_STYLE_PLAIN, "%" PRIu64 " error%s", errors,
        errors == 1 ? "" : "s");
}

static void add_error_rate(struct line *line, const gpuvet_progress *state)
{
    double rate = state->wrong_words_per_second;
    if (state->followed_bytes && !isnan(rate)) {
        add(line, ESSENTIAL, state->trend == GPUVET_TREND_STEADY ? GV_STYLE_PLAIN : GV_STYLE_YELLOW,
            "%.*f/s %-7s", rate < 10, rate, gpuvet_trend_name(state->trend));
    }
}

static void add_reading(struct line *line, enum importance importance, int width, double value,
                        const char *unit)
{
    if (!isnan(value)) {
        add(line, importance, GV_STYLE_PLAIN, "%*.0f %s", width, value, unit);
    }
}

static size_t line_width(const struct line *line)
{
    size_t width = 0;
    for (size_t i = 0; i < line->count; i++) {
        width += strlen(line->fields[i].text) + (i ? GAP : 0);
    }
    return width;
}

/* Takes a space from the end of a field. False if there is none left. */
static bool trim_padding(struct line *line)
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

static void fit(struct line *line, size_t width)
{
    while (line_width(line) > width) {
        size_t least_important = 0;
        for (size_t i = 1; i < line->count; i++) {
            least_important = line->fields[i].importance < line->fields[least_important].importance
                                  ? i
                                  : least_important;
        }
        struct field *field = &line->fields[least_important];
        if (field->importance >= TEMPERATURE && trim_padding(line)) {
            continue;
        }
        size_t excess = line_width(line) - width;
        if (field->importance == ACTIVITY && strlen(field->text) >= excess + 8) {
            field->text[strlen(field->text) - excess] = '\0';
        } else {
            line->count--;
            memmove(field, field + 1, (line->count - least_important) * sizeof *field);
        }
    }
}

/* The run ends when its slowest device does. */
static struct line bar_line(const struct gv_progress *progress, size_t width)
{
    double fraction = 1;
    double seconds_left = -1;
    uint64_t pass = 0;
    for (size_t i = 0; i < progress->count; i++) {
        const gpuvet_progress *state = &progress->devices[i].state;
        if (state->finished) {
            continue;
        }
        if (!(state->fraction >= fraction)) {
            fraction = state->fraction > 0 ? state->fraction : 0;
            pass = state->pass;
        }
        seconds_left = state->seconds_left > seconds_left ? state->seconds_left : seconds_left;
    }
    /* The bar keeps its length, whatever comes after it. */
    size_t beside = sizeof "[]  100%  10:00 left";
    size_t cells = width > beside + NARROWEST_BAR ? width - beside : NARROWEST_BAR;
    cells = cells < WIDEST_BAR ? cells : WIDEST_BAR;
    char bar[WIDEST_BAR + 1] = {0};
    memset(bar, '-', cells);
    memset(bar, '#', (size_t)(fraction * (double)cells));

    struct line line = {0};
    add(&line, SPEED, GV_STYLE_PLAIN, "[%s]", bar);
    add(&line, ESSENTIAL, GV_STYLE_PLAIN, "%3u%%", (unsigned)(fraction * 100));
    add_time_left(&line, seconds_left);
    if (pass > 1) {
        add(&line, PASS, GV_STYLE_PLAIN, "pass %" PRIu64, pass);
    }
    return line;
}

static struct line device_line(const struct gv_device_progress *device, bool one_of_several)
{
    const gpuvet_progress *state = &device->state;
    struct line line = {0};
    add(&line, ESSENTIAL, GV_STYLE_PLAIN, "%s", device->label);
    add(&line, ACTIVITY, GV_STYLE_PLAIN, "%-*s", ACTIVITY_WIDTH,
        state->finished ? "finished" : device->activity);
    double speed = state->finished ? 0 : state->bytes_per_second / 1e9;
    if (speed > 0) {
        add(&line, SPEED, GV_STYLE_PLAIN, "%4.*f GB/s", speed < 99.9 ? 1 : 0, speed);
    } else {
        add(&line, POWER, GV_STYLE_PLAIN, "%9s", "");
    }
    add_errors(&line, state->errors);
    if (state->ecc_errors > 0) {
        add(&line, ALARM, GV_STYLE_YELLOW, "%.0f ECC", state->ecc_errors);
    }
    if (state->finished) {
        return line;
    }
    add_error_rate(&line, state);
    add_reading(&line, TEMPERATURE, 2, state->celsius, "C");
    add_reading(&line, POWER, 3, state->watts, "W");
    add_reading(&line, CORE_CLOCK, 4, state->core_mhz, "MHz");
    add_reading(&line, MEMORY_CLOCK, 4, state->memory_mhz, "MHz memory");
    if (!isnan(state->link_width)) {
        add(&line, LINK, GV_STYLE_PLAIN, "x%.0f", state->link_width);
    }
    if (state->throttled) {
        add(&line, ALARM, GV_STYLE_YELLOW, "throttled");
    }
    if (one_of_several) {
        add_time_left(&line, state->seconds_left);
    }
    return line;
}

static struct line remainder_line(const struct gv_progress *progress, size_t shown)
{
    uint64_t errors = 0;
    for (size_t i = shown; i < progress->count; i++) {
        errors += progress->devices[i].state.errors;
    }
    struct line line = {0};
    add(&line, ESSENTIAL, GV_STYLE_PLAIN, "%u more", (unsigned)(progress->count - shown));
    add_errors(&line, errors);
    return line;
}

static void append(char *frame, const char *text)
{
    size_t used = strlen(frame);
    snprintf(frame + used, GV_FRAME_SIZE - used, "%s", text);
}

static void draw_line(char *frame, struct line line, size_t width, bool color)
{
    fit(&line, width);
    for (size_t i = 0; i < line.count; i++) {
        bool styled = color && *line.fields[i].style;
        append(frame, i ? "  " : "");
        append(frame, styled ? line.fields[i].style : "");
        append(frame, line.fields[i].text);
        append(frame, styled ? GV_STYLE_RESET : "");
    }
    append(frame, "\033[K");
}

void gv_progress_draw(const struct gv_progress *progress, struct gv_screen screen,
                      char frame[GV_FRAME_SIZE])
{
    /* A line that wraps, or a frame that scrolls out of sight, could not be erased. */
    size_t width = screen.columns > 0 ? screen.columns - 1 : 0;
    width = width < WIDEST_LINE ? width : WIDEST_LINE;
    size_t room = screen.rows > 2 ? screen.rows - 2 : 0;
    room = room < MAX_LINES ? room : MAX_LINES;
    size_t lines = progress->count < room ? progress->count : room;

    frame[0] = '\0';
    append(frame, "\r");
    draw_line(frame, bar_line(progress, width), width, screen.color);
    for (size_t i = 0; i < lines; i++) {
        append(frame, "\r\n");
        draw_line(frame,
                  i + 1 == lines && lines < progress->count
                      ? remainder_line(progress, i)
                      : device_line(&progress->devices[i], progress->count > 1),
                  width, screen.color);
    }
    char back[32];
    snprintf(back, sizeof back, "\033[%uA", (unsigned)lines);
    append(frame, "\033[J\r");
    append(frame, lines ? back : "");
}
