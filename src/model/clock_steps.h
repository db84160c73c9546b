/* The clocks that a user tries during a stress run, and how the GPU fared at each. */
#ifndef GV_MODEL_CLOCK_STEPS_H
#define GV_MODEL_CLOCK_STEPS_H

#include "base/macros.h"

enum {
    GV_CLOCK_STEPS = 48
};

/* Each is 0 if it is not read. */
struct gv_clocks {
    double core_mhz;
    double memory_mhz;
};

/* A return to earlier clocks adds to their step. */
struct gv_clock_step {
    struct gv_clocks clocks;
    double seconds;
    double bytes_per_second; /* the mean; 0 if it was not measured */
    uint64_t errors;         /* wrong words and results, and errors that ECC counted */
    bool has_slowed;
    bool has_stopped; /* the run ended here with a device error */
    uint32_t speeds;  /* in that mean; in no report */
};

struct gv_clock_steps {
    struct gv_clock_step steps[GV_CLOCK_STEPS]; /* in the order in which they were first seen */
    uint32_t count;
    bool is_full; /* more were seen, and counted in the nearest */

    /* In no report. */
    uint32_t current;
    double current_since;
    /* What belongs to other clocks, if they last, and else to the current step. */
    struct gv_clock_step pending;
    uint32_t pending_readings;
    uint64_t errors; /* that have been counted in those */
    double last_at;
};

/* What the GPU was doing. Its clocks depend on that too. */
enum gv_step_load {
    GV_STEP_LOAD_OTHER,  /* light or changing: its clocks say nothing of the settings */
    GV_STEP_LOAD_MEMORY, /* the load at which a step's clocks are read */
    GV_STEP_LOAD_HEAVY,  /* which may lower the core's clock, but never raises it */
};

struct gv_step_reading {
    double at;
    struct gv_clocks clocks;
    enum gv_step_load load;
    bool is_power_capped;
    uint64_t errors; /* all so far */
};

/* Returns whether the GPU has moved to another step, or to its first. */
bool gv_clock_steps_add(struct gv_clock_steps *steps, const struct gv_step_reading *reading);

/* The memory's speed since the last call, and whether that is a slowdown. */
void gv_clock_steps_add_speed(struct gv_clock_steps *steps, double bytes_per_second, bool is_slow);

/* Counts all that is pending, for a report. */
void gv_clock_steps_settle(struct gv_clock_steps *steps, uint64_t errors, bool has_stopped);

/* It had no error, no slowdown and no stop. */
bool gv_step_is_clean(const struct gv_clock_step *step);

/* The fastest that is clean, ran long enough to say so, and has lower clocks than each step that
 * failed. NULL if there is none. */
const struct gv_clock_step *gv_fastest_clean_step(const struct gv_clock_steps *steps);

#endif
