#include "model/clock_steps.h"

#include <math.h>

/* Differences within these shares of a clock are no change. A core's clock wanders with heat, and
 * far more at the power limit. */
#define MEMORY_TOLERANCE 0.002
#define CORE_TOLERANCE 0.01
#define CAPPED_CORE_TOLERANCE 0.05

#define SAME_SPEED 0.99
#define MIN_CLEAN_SECONDS 2.0

enum {
    HELD_READINGS = 4 /* in a row make a change: about a second */
};

static bool is_near(double a, double b, double tolerance)
{
    return fabs(a - b) <= tolerance * fmax(a, b);
}

static bool are_alike(struct gv_clocks a, struct gv_clocks b, double core_tolerance)
{
    return is_near(a.memory_mhz, b.memory_mhz, MEMORY_TOLERANCE) &&
           is_near(a.core_mhz, b.core_mhz, core_tolerance);
}

static double distance(struct gv_clocks a, struct gv_clocks b)
{
    return fabs(a.core_mhz - b.core_mhz) * MEMORY_TOLERANCE / fmax(a.core_mhz, 1) +
           fabs(a.memory_mhz - b.memory_mhz) * CORE_TOLERANCE / fmax(a.memory_mhz, 1);
}

static void add_speeds(struct gv_clock_step *step, double bytes_per_second, uint32_t count)
{
    step->speeds += count;
    step->bytes_per_second +=
        (bytes_per_second - step->bytes_per_second) * count / GV_MAX(step->speeds, 1);
}

static void count_pending(struct gv_clock_steps *steps)
{
    struct gv_clock_step *step = &steps->steps[steps->current];
    step->seconds += steps->pending.seconds;
    step->errors += steps->pending.errors;
    step->has_slowed |= steps->pending.has_slowed;
    add_speeds(step, steps->pending.bytes_per_second, steps->pending.speeds);
    steps->pending = (struct gv_clock_step){0};
    steps->pending_readings = 0;
}

/* Returns whether their step is another than the current one. */
static bool move_to_pending_clocks(struct gv_clock_steps *steps, double core_tolerance)
{
    struct gv_clocks clocks = steps->pending.clocks;
    uint32_t nearest = 0;
    for (uint32_t i = 1; i < steps->count; i++) {
        if (distance(clocks, steps->steps[i].clocks) <
            distance(clocks, steps->steps[nearest].clocks)) {
            nearest = i;
        }
    }
    bool is_new =
        steps->count == 0 || !are_alike(clocks, steps->steps[nearest].clocks, core_tolerance);
    steps->is_full |= is_new && steps->count == GV_CLOCK_STEPS;
    bool has_moved = steps->count == 0;
    if (is_new && !steps->is_full) {
        nearest = steps->count++;
        steps->steps[nearest].clocks = clocks;
    }
    has_moved |= nearest != steps->current;
    steps->current = nearest;
    steps->current_since =
        has_moved ? steps->last_at - steps->pending.seconds : steps->current_since;
    return has_moved;
}

bool gv_clock_steps_add(struct gv_clock_steps *steps, const struct gv_step_reading *reading)
{
    struct gv_clock_step *pending = &steps->pending;
    struct gv_clocks current = steps->steps[steps->current].clocks;
    struct gv_clocks clocks = reading->clocks;
    if (reading->load == GV_STEP_LOAD_HEAVY) {
        clocks.core_mhz = fmax(clocks.core_mhz, current.core_mhz);
    }
    bool is_first = steps->count == 0;
    double tolerance = reading->is_power_capped ? CAPPED_CORE_TOLERANCE : CORE_TOLERANCE;
    /* A sensor that fails to answer is no change. */
    bool is_read = (clocks.core_mhz > 0 || clocks.memory_mhz > 0) &&
                   (clocks.core_mhz > 0) >= (current.core_mhz > 0) &&
                   (clocks.memory_mhz > 0) >= (current.memory_mhz > 0);
    bool differs = is_read && reading->load != GV_STEP_LOAD_OTHER &&
                   (is_first || !are_alike(clocks, current, tolerance));
    if (differs &&
        (steps->pending_readings == 0 || !are_alike(clocks, pending->clocks, tolerance))) {
        pending->clocks = clocks;
        steps->pending_readings = 0;
    }
    steps->pending_readings = differs ? steps->pending_readings + 1 : 0;
    pending->seconds += differs || !is_first ? reading->at - steps->last_at : 0;
    pending->errors += reading->errors - steps->errors;
    steps->errors = reading->errors;
    steps->last_at = reading->at;

    bool has_held = steps->pending_readings >= HELD_READINGS;
    bool has_moved = has_held && move_to_pending_clocks(steps, tolerance);
    if (has_held || (!differs && !is_first)) {
        count_pending(steps);
    }
    return has_moved;
}

void gv_clock_steps_add_speed(struct gv_clock_steps *steps, double bytes_per_second, bool is_slow)
{
    add_speeds(&steps->pending, bytes_per_second, 1);
    steps->pending.has_slowed |= is_slow;
}

void gv_clock_steps_settle(struct gv_clock_steps *steps, uint64_t errors, bool has_stopped)
{
    steps->pending.errors += errors - steps->errors;
    steps->errors = errors;
    /* Clocks that bring the GPU down do not last. */
    bool has_failed = has_stopped || steps->pending.errors > 0;
    if (steps->pending_readings > 0 && (has_failed || steps->count == 0)) {
        move_to_pending_clocks(steps, CORE_TOLERANCE);
    }
    if (steps->count > 0) {
        count_pending(steps);
        steps->steps[steps->current].has_stopped |= has_stopped;
    }
}

bool gv_step_is_clean(const struct gv_clock_step *step)
{
    return step->errors == 0 && !step->has_slowed && !step->has_stopped;
}

static bool is_at_least(double a, double b, double tolerance)
{
    return a >= b || is_near(a, b, tolerance);
}

static bool can_be_named(const struct gv_clock_steps *steps, const struct gv_clock_step *step)
{
    for (const struct gv_clock_step *other = steps->steps; other < steps->steps + steps->count;
         other++) {
        if ((other->errors > 0 || other->has_stopped) &&
            is_at_least(step->clocks.core_mhz, other->clocks.core_mhz, CORE_TOLERANCE) &&
            is_at_least(step->clocks.memory_mhz, other->clocks.memory_mhz, MEMORY_TOLERANCE)) {
            return false;
        }
    }
    return gv_step_is_clean(step) && step->seconds >= MIN_CLEAN_SECONDS &&
           step->bytes_per_second > 0;
}

/* Among equal speeds of the memory, the core's clock decides. */
const struct gv_clock_step *gv_fastest_clean_step(const struct gv_clock_steps *steps)
{
    const struct gv_clock_step *end = steps->steps + steps->count;
    const struct gv_clock_step *fastest = NULL;
    for (const struct gv_clock_step *step = steps->steps; step < end; step++) {
        if (can_be_named(steps, step) &&
            (!fastest || step->bytes_per_second > fastest->bytes_per_second)) {
            fastest = step;
        }
    }
    double least_speed = fastest ? SAME_SPEED * fastest->bytes_per_second : 0;
    for (const struct gv_clock_step *step = steps->steps; fastest && step < end; step++) {
        if (can_be_named(steps, step) && step->bytes_per_second >= least_speed &&
            !is_at_least(fastest->clocks.core_mhz, step->clocks.core_mhz, CORE_TOLERANCE)) {
            fastest = step;
        }
    }
    return fastest;
}
