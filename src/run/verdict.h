/* From what a run found to its verdict. Pure functions. */
#ifndef GV_RUN_VERDICT_H
#define GV_RUN_VERDICT_H

#include "run/settings.h"

/* Why the supervisor ended a run early, if it did. */
enum gv_halt {
    GV_HALT_NONE,
    GV_HALT_CANCEL,
    GV_HALT_DEADLINE,
    GV_HALT_CRASH,
    GV_HALT_RESTART, /* a device can go on only in a fresh process */
};

#define GV_CRASH_REASON "the driver crashed"
#define GV_DEADLINE_REASON "the deadline came before the first pass was complete"

/* How a device's run stands. */
struct gv_ending {
    bool running;
    bool finished;     /* it ran as many passes, or for as long, as was asked */
    bool unresponsive; /* its worker did not stop when told to, and may have hung */
    enum gv_halt halt;
    double write_speed; /* stands in for bandwidth if no test measured any */
};

/* Completes the outcome, the warnings and the findings. */
void gv_judge_device(struct gv_device_result *device, const struct gv_settings *settings,
                     const struct gv_ending *ending);

/* Combines the devices' outcomes with that of the problems that the report already lists. */
void gv_judge_report(struct gpuvet_report *report, enum gv_halt halt);

/* The status and message for a call that ended with `outcome`, or was halted if it has no cause. */
gpuvet_status gv_fail_with(const struct gv_outcome *outcome, gpuvet_error *error);

#endif
