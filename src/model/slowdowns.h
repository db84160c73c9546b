/* Falls of the memory's speed under a constant load. Memory that repeats failed transfers, as
 * GDDR6X does, loses speed long before it loses data. */
#ifndef GV_MODEL_SLOWDOWNS_H
#define GV_MODEL_SLOWDOWNS_H

#include "base/macros.h"

enum {
    GV_HELD_SPEEDS = 3 /* a speed counts once so many in a row have reached it */
};

struct gv_slowdowns {
    double best_bytes_per_second; /* 0 until there is one */
    uint32_t count;
    double seconds;      /* of all of them */
    double lowest_share; /* of the speed that was due, in the worst */
    double worst_at;     /* when that one began, in seconds since the run did */

    /* In no report. */
    bool is_slow;
    double recent[GV_HELD_SPEEDS]; /* the latest first */
    double best_memory_mhz;        /* the clock of the best speed; NaN if it was not read */
    uint32_t low_speeds;           /* in a row */
    double low_since;
    double share; /* of the speed that was due, at the last three */
    double last_at;
};

enum gv_speed_change {
    GV_SPEED_UNCHANGED,
    GV_SPEED_FELL,
    GV_SPEED_RECOVERED,
};

/* `memory_mhz` may be NaN. A lower memory clock lowers the speed that is due. */
enum gv_speed_change gv_slowdowns_add(struct gv_slowdowns *slowdowns, double at,
                                      double bytes_per_second, double memory_mhz);

/* Whether the last speed was part of a slowdown, and not of the recovery from one. */
static inline bool gv_is_slow_now(const struct gv_slowdowns *slowdowns)
{
    return slowdowns->is_slow && slowdowns->low_speeds > 0;
}

#endif
