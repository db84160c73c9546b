#include "report/common/tuning.h"

#include <inttypes.h>

struct gv_phrase gv_describe_clocks(struct gv_clocks clocks)
{
    struct gv_phrase phrase = {""};
    if (clocks.core_mhz > 0) {
        GV_FORMAT(phrase.text, "core %s MHz", gv_decimal(clocks.core_mhz, 0).text);
    }
    if (clocks.memory_mhz > 0) {
        GV_APPEND(phrase.text, "%smemory %s MHz", phrase.text[0] ? ", " : "",
                  gv_decimal(clocks.memory_mhz, 0).text);
    }
    return phrase;
}

struct gv_phrase gv_describe_new_step(const struct gv_clock_steps *steps)
{
    struct gv_phrase phrase;
    GV_FORMAT(phrase.text, "clock step %" PRIu32 ": %s", steps->current + 1,
              gv_describe_clocks(steps->steps[steps->current].clocks).text);
    return phrase;
}

struct gv_phrase gv_describe_speed_change(const struct gv_slowdowns *slowdowns)
{
    struct gv_phrase phrase;
    if (slowdowns->is_slow) {
        GV_FORMAT(phrase.text, "the memory has slowed to %s, from a best of %s",
                  gv_speed(slowdowns->recent[0]).text,
                  gv_speed(slowdowns->best_bytes_per_second).text);
    } else {
        GV_FORMAT(phrase.text, "the slowdown has ended after %s, at %s",
                  gv_duration(slowdowns->last_at - slowdowns->low_since).text,
                  gv_speed(slowdowns->recent[0]).text);
    }
    return phrase;
}

static struct gv_figure known(double value, struct gv_figure text)
{
    return value > 0 ? text : (struct gv_figure){"-"};
}

static struct gv_figure describe_result(const struct gv_clock_step *step)
{
    struct gv_figure result = {""};
    if (step->errors > 0 || gv_step_is_clean(step)) {
        result = step->errors ? gv_count_of(step->errors, "error") : (struct gv_figure){"clean"};
    } else if (step->has_slowed) {
        GV_FORMAT(result.text, "slowed");
    }
    if (step->has_stopped) {
        GV_APPEND(result.text, "%sstopped", result.text[0] ? ", " : "");
    }
    return result;
}

struct gv_step_row gv_step_row(const struct gv_clock_steps *steps, uint32_t row)
{
    if (row == 0) {
        return (struct gv_step_row){
            {{"step"}, {"core MHz"}, {"memory MHz"}, {"time"}, {"speed"}, {"result"}}};
    }
    const struct gv_clock_step *step = &steps->steps[row - 1];
    return (struct gv_step_row){{
        gv_count(row),
        known(step->clocks.core_mhz, gv_decimal(step->clocks.core_mhz, 0)),
        known(step->clocks.memory_mhz, gv_decimal(step->clocks.memory_mhz, 0)),
        gv_duration(step->seconds),
        known(step->bytes_per_second, gv_speed(step->bytes_per_second)),
        describe_result(step),
    }};
}

struct gv_phrase gv_describe_fastest_step(const struct gv_clock_steps *steps)
{
    const struct gv_clock_step *step = gv_fastest_clean_step(steps);
    struct gv_phrase phrase = {"No step can be called clean: each failed, was too short, or had "
                               "the clocks of one that failed, or higher ones."};
    if (step) {
        GV_FORMAT(phrase.text, "The fastest clean step was %d: %s, at %s for %s.",
                  (int)(step - steps->steps) + 1, gv_describe_clocks(step->clocks).text,
                  gv_speed(step->bytes_per_second).text, gv_duration(step->seconds).text);
    }
    return phrase;
}
