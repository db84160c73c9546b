#include "cli/panel.h"

#include "cli/console.h"

#include <inttypes.h>
#include <math.h>

static void add_named(struct gv_display_line *line, enum gv_importance importance, const char *name,
                      double value, const char *unit)
{
    if (!isnan(value)) {
        gv_line_add(line, importance, GV_STYLE_PLAIN, "%s %.0f%s", name, value, unit);
    }
}

static void add_clocks(struct gv_display_line *line, const gpuvet_progress *state)
{
    add_named(line, GV_SHOW_SPEED, "core", state->core_mhz, " MHz");
    add_named(line, GV_SHOW_SPEED, "memory", state->memory_mhz, " MHz");
    if (!isnan(state->volts)) {
        gv_line_add(line, GV_SHOW_POWER, GV_STYLE_PLAIN, "%.3f V", state->volts);
    }
    if (state->clock_step > 0) {
        gv_line_add(line, GV_SHOW_PASS, GV_STYLE_PLAIN, "step %" PRIu32 " for %s",
                    state->clock_step, gv_clock_time(state->clock_step_seconds).text);
    }
}

static void add_heat(struct gv_display_line *line, const gpuvet_progress *state)
{
    add_named(line, GV_SHOW_SPEED, "GPU", state->celsius, " C");
    add_named(line, GV_SHOW_TEMPERATURE, "hotspot", state->hotspot_celsius, " C");
    add_named(line, GV_SHOW_TEMPERATURE, "memory", state->memory_celsius, " C");
    bool has_rpm = !isnan(state->fan_rpm);
    add_named(line, GV_SHOW_LINK, "fan", has_rpm ? state->fan_rpm : state->fan_percent,
              has_rpm ? " rpm" : "%");
    gv_line_add_reading(line, GV_SHOW_POWER, 0, state->watts, "W");
}

static void add_speed(struct gv_display_line *line, const gpuvet_progress *state)
{
    double speed = state->stress_bytes_per_second;
    double best = state->best_bytes_per_second;
    if (best > 0) {
        gv_line_add(line, GV_SHOW_SPEED, state->slowed ? GV_STYLE_YELLOW : GV_STYLE_PLAIN,
                    "%.1f%% of the best so far", 100 * speed / best);
        gv_line_add(line, GV_SHOW_POWER, GV_STYLE_PLAIN, "%.*f of %.*f GB/s", best < 100e9,
                    speed / 1e9, best < 100e9, best / 1e9);
    }
    if (state->slowed) {
        gv_line_add(line, GV_SHOW_ALARM, GV_STYLE_YELLOW, "slowed");
    }
}

static void add_last_error(struct gv_display_line *line, const gpuvet_progress *state)
{
    if (!isnan(state->seconds_since_error)) {
        gv_line_add(line, GV_SHOW_SPEED, GV_STYLE_RED, "the last was %s ago",
                    gv_clock_time(state->seconds_since_error).text);
    }
}

struct gv_display_line gv_panel_line(const gpuvet_progress *state, size_t row)
{
    static const struct {
        const char *title;
        void (*add)(struct gv_display_line *line, const gpuvet_progress *state);
        const char *if_empty;
    } rows[GV_PANEL_LINES] = {
        {"Clocks", add_clocks, "no sensor"},
        {"Heat", add_heat, "no sensor"},
        {"Speed", add_speed, "not measured yet"},
        {"Errors", add_last_error, "none so far"},
    };
    struct gv_display_line line = {0};
    gv_line_add(&line, GV_SHOW_ESSENTIAL, GV_STYLE_PLAIN, "  %-6s", rows[row].title);
    rows[row].add(&line, state);
    if (line.count == 1) {
        gv_line_add(&line, GV_SHOW_SPEED, GV_STYLE_PLAIN, "%s", rows[row].if_empty);
    }
    return line;
}
