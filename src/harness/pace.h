/* Sizes submissions from measured time, to stay far below every driver's watchdog. */
#ifndef GV_HARNESS_PACE_H
#define GV_HARNESS_PACE_H

#include <stdint.h>

#define GV_PACE_SECONDS 0.05

/* Start it with an amount of work, in any unit, that the slowest device does in that time. */
struct gv_pace {
    double units;
};

/* The work for the next submission, from 1 to `most`. */
uint64_t gv_pace_next(const struct gv_pace *pace, uint64_t most);

/* Learns from a finished submission. The pace falls at once, and rises by steps. */
void gv_pace_observe(struct gv_pace *pace, double units, double seconds);

#endif
