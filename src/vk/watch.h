/* What a worker shares with the threads that watch it, which cannot interrupt a driver call. */
#ifndef GV_VK_WATCH_H
#define GV_VK_WATCH_H

#include "os/active_clock.h"

enum {
    GV_MAX_THREADS = 16 /* that call the driver for one device */
};

enum gv_stop {
    GV_STOP_NONE,
    /* Start nothing new. A test that has found an error still gathers the evidence for it. */
    GV_STOP_SOON,
    /* Take the load off the device. */
    GV_STOP_NOW,
};

struct gv_watch {
    atomic_uint stop;       /* an enum gv_stop */
    atomic_uint beats;      /* changes whenever a driver call returns, but for a wait in vain */
    atomic_uint slow_calls; /* calls under way that may rightly take long, such as compiling */
    atomic_uint threads[GV_MAX_THREADS]; /* the gv_thread_id() of each that is at work, else 0 */
    struct gv_active_clock clock;
    /* Set only while the worker is idle. */
    double hang_timeout;
    double slow_call_timeout;
};

/* From any thread. A request never softens an earlier one. */
static inline void gv_request_stop(struct gv_watch *watch, enum gv_stop stop)
{
    unsigned known = atomic_load(&watch->stop);
    while (known < stop && !atomic_compare_exchange_weak(&watch->stop, &known, stop)) {
    }
}

#endif
