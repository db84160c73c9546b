#include "harness/pace.h"

#include <math.h>

/* No submission is more than this many times the largest that was timed. */
#define GROWTH 8.0

uint64_t gv_pace_next(const struct gv_pace *pace, uint64_t most)
{
    return (uint64_t)fmax(1, fmin(pace->units, (double)most));
}

void gv_pace_observe(struct gv_pace *pace, double units, double seconds)
{
    double fitting = units * GV_PACE_SECONDS / fmax(seconds, 1e-9);
    if (seconds > GV_PACE_SECONDS) {
        pace->units = fitting;
    } else if (seconds > GV_PACE_SECONDS / GROWTH) {
        pace->units = fmin(fitting, fmax(pace->units, units * GROWTH));
    } else {
        /* A short submission is mostly overhead, so it cannot show that the device is slow. */
        pace->units = fmax(pace->units, units * GROWTH);
    }
}
