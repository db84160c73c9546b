/* Runs a reproducer. */
#ifndef GV_REPRODUCER_RUN_H
#define GV_REPRODUCER_RUN_H

#include "reproducer/reproducer.h"

enum {
    GV_REPRODUCER_RUNS = 4 /* since a race need not show each time */
};

/* Counts of runs. One that is neither right nor wrong had other given words, or lacked receipts. */
struct gv_reproduction {
    uint32_t right;
    uint32_t wrong;
    uint32_t missing_receipts; /* of the run that lacked them, which was the last */
    uint64_t actual;           /* in the first wrong run */
    bool is_steady;            /* every run was wrong in that way */
};

/* For one that is dispatched, on a device that it fits. */
enum gv_status gv_run_reproducer(struct gv_gpu *gpu, const struct gv_pipeline *pipeline,
                                 const struct gv_reproducer *reproducer,
                                 struct gv_reproduction *reproduction);

#endif
