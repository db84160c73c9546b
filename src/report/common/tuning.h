/* The wording of clock steps and slowdowns. */
#ifndef GV_REPORT_COMMON_TUNING_H
#define GV_REPORT_COMMON_TUNING_H

#include "report/common/phrases.h"

/* "core 1980 MHz, memory 2619 MHz", or as much of it as is known. */
struct gv_phrase gv_describe_clocks(struct gv_clocks clocks);

/* For the log, when the GPU has moved to a step, and when its speed has fallen or recovered. */
struct gv_phrase gv_describe_new_step(const struct gv_clock_steps *steps);
struct gv_phrase gv_describe_speed_change(const struct gv_slowdowns *slowdowns);

enum {
    GV_STEP_COLUMNS = 6
};

struct gv_step_row {
    struct gv_figure cells[GV_STEP_COLUMNS];
};

/* Row 0 has the titles, and row N the Nth step. */
struct gv_step_row gv_step_row(const struct gv_clock_steps *steps, uint32_t row);

/* Which step was the fastest clean one, or that none was. */
struct gv_phrase gv_describe_fastest_step(const struct gv_clock_steps *steps);

#endif
