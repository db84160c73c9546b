#include "cli/progress.h"

#include "cli/console.h"
#include "cli/panel.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WIDEST_LINE = 160,
    MAX_LINES = 64,
    WIDEST_BAR = 50,
    NARROWEST_BAR = 5,
    ACTIVITY_WIDTH = 24,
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

static void add_time_left(struct gv_display_line *line, double seconds)
{
    if (seconds >= 0 && seconds < 1e9) {
        gv_line_add(line, GV_SHOW_TIME_LEFT, GV_STYLE_PLAIN, "%s left",
                    gv_clock_time(seconds + 0.999).text);
    }
}

static void add_errors(struct gv_display_line *line, uint64_t errors)
{
    gv_line_add(line, GV_SHOW_ESSENTIAL, errors ? GV_STYLE_RED : GV_STYLE_PLAIN,
                "%" PRIu64 " error%s", errors, errors == 1 ? "" : "s");
}

static void add_error_rate(struct gv_display_line *line, const gpuvet_progress *state)
{
    double rate = state->wrong_words_per_second;
    if (state->followed_bytes && !isnan(rate)) {
        gv_line_add(line, GV_SHOW_ESSENTIAL,
                    state->trend == GPUVET_TREND_STEADY ? GV_STYLE_PLAIN : GV_STYLE_YELLOW,
                    "%.*f/s %-7s", rate < 10, rate, gpuvet_trend_name(state->trend));
    }
}

/* The run ends when its slowest device does. */
static struct gv_display_line bar_line(const struct gv_progress *progress, size_t width)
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

    struct gv_display_line line = {0};
    gv_line_add(&line, GV_SHOW_SPEED, GV_STYLE_PLAIN, "[%s]", bar);
    gv_line_add(&line, GV_SHOW_ESSENTIAL, GV_STYLE_PLAIN, "%3u%%", (unsigned)(fraction * 100));
    add_time_left(&line, seconds_left);
    if (pass > 1) {
        gv_line_add(&line, GV_SHOW_PASS, GV_STYLE_PLAIN, "pass %" PRIu64, pass);
    }
    return line;
}

/* A panel shows the readings in its place. */
static struct gv_display_line device_line(const struct gv_device_progress *device,
                                          bool one_of_several, bool has_panel)
{
    const gpuvet_progress *state = &device->state;
    struct gv_display_line line = {0};
    gv_line_add(&line, GV_SHOW_ESSENTIAL, GV_STYLE_PLAIN, "%s", device->label);
    gv_line_add(&line, GV_SHOW_ACTIVITY, GV_STYLE_PLAIN, "%-*s", ACTIVITY_WIDTH,
                state->finished ? "finished" : device->activity);
    double speed = state->finished ? 0 : state->bytes_per_second / 1e9;
    if (speed > 0) {
        gv_line_add(&line, GV_SHOW_SPEED, GV_STYLE_PLAIN, "%4.*f GB/s", speed < 99.9 ? 1 : 0,
                    speed);
    } else {
        gv_line_add(&line, GV_SHOW_POWER, GV_STYLE_PLAIN, "%9s", "");
    }
    add_errors(&line, state->errors);
    if (state->ecc_errors > 0) {
        gv_line_add(&line, GV_SHOW_ALARM, GV_STYLE_YELLOW, "%.0f ECC", state->ecc_errors);
    }
    if (state->finished) {
        return line;
    }
    add_error_rate(&line, state);
    if (state->throttled) {
        gv_line_add(&line, GV_SHOW_ALARM, GV_STYLE_YELLOW, "throttled");
    }
    if (has_panel) {
        return line;
    }
    if (state->slowed) {
        gv_line_add(&line, GV_SHOW_ALARM, GV_STYLE_YELLOW, "slowed");
    }
    gv_line_add_reading(&line, GV_SHOW_TEMPERATURE, 2, state->celsius, "C");
    gv_line_add_reading(&line, GV_SHOW_POWER, 3, state->watts, "W");
    gv_line_add_reading(&line, GV_SHOW_CORE_CLOCK, 4, state->core_mhz, "MHz");
    gv_line_add_reading(&line, GV_SHOW_MEMORY_CLOCK, 4, state->memory_mhz, "MHz memory");
    if (!isnan(state->link_width)) {
        gv_line_add(&line, GV_SHOW_LINK, GV_STYLE_PLAIN, "x%.0f", state->link_width);
    }
    if (one_of_several) {
        add_time_left(&line, state->seconds_left);
    }
    return line;
}

static struct gv_display_line remainder_line(const struct gv_progress *progress, size_t shown)
{
    uint64_t errors = 0;
    for (size_t i = shown; i < progress->count; i++) {
        errors += progress->devices[i].state.errors;
    }
    struct gv_display_line line = {0};
    gv_line_add(&line, GV_SHOW_ESSENTIAL, GV_STYLE_PLAIN, "%u more",
                (unsigned)(progress->count - shown));
    add_errors(&line, errors);
    return line;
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
    gv_frame_append(frame, "\r");
    gv_line_draw(frame, bar_line(progress, width), width, screen.color);
    bool have_room = progress->count * (1 + GV_PANEL_LINES) <= room;
    size_t drawn = lines;
    for (size_t i = 0; i < lines; i++) {
        const gpuvet_progress *state = &progress->devices[i].state;
        bool has_panel = have_room && state->tracks_clocks && !state->finished;
        gv_frame_append(frame, "\r\n");
        gv_line_draw(frame,
                     i + 1 == lines && lines < progress->count
                         ? remainder_line(progress, i)
                         : device_line(&progress->devices[i], progress->count > 1, has_panel),
                     width, screen.color);
        for (size_t row = 0; has_panel && row < GV_PANEL_LINES; row++, drawn++) {
            gv_frame_append(frame, "\r\n");
            gv_line_draw(frame, gv_panel_line(state, row), width, screen.color);
        }
    }
    char back[32];
    snprintf(back, sizeof back, "\033[%uA", (unsigned)drawn);
    gv_frame_append(frame, "\033[J\r");
    gv_frame_append(frame, lines ? back : "");
}
