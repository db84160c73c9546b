/* Fits a run's times and shifts to the device that it is on. */
#ifndef GV_RUN_BUDGET_H
#define GV_RUN_BUDGET_H

#include "run/settings.h"

struct gv_budget_input {
    const struct gv_plan *plan;
    const struct gv_settings *settings;
    struct gv_gpu *gpu;
    struct gv_sweeper *sweeper;
    uint64_t region_bytes;
    double write_speed; /* 0 if no region was timed */
};

struct gv_budget {
    struct gv_parameters parameters;
    char shortening[GV_REASON_SIZE]; /* tells the user what had to be shortened, or is "" */
    double pass_seconds;
};

/* Also sets one estimate for each entry of the plan. */
struct gv_budget gv_fit_budget(const struct gv_budget_input *input, double *estimates);

#endif
