#include "model/slowdowns.h"

#include <math.h>
#include <string.h>

#define SLOW_SHARE 0.9
#define RECOVERED_SHARE 0.95
/* A desktop takes the GPU for shorter moments. */
#define MIN_SECONDS 1.0

enum gv_speed_change gv_slowdowns_add(struct gv_slowdowns *slowdowns, double at,
                                      double bytes_per_second, double memory_mhz)
{
    double *recent = slowdowns->recent;
    memmove(recent + 1, recent, (GV_HELD_SPEEDS - 1) * sizeof *recent);
    recent[0] = bytes_per_second;
    double least = recent[0];
    double most = recent[0];
    for (size_t i = 1; i < GV_HELD_SPEEDS; i++) {
        least = fmin(least, recent[i]);
        most = fmax(most, recent[i]);
    }
    if (least > slowdowns->best_bytes_per_second) {
        slowdowns->best_bytes_per_second = least;
        slowdowns->best_memory_mhz = memory_mhz;
    }
    double due =
        slowdowns->best_bytes_per_second * fmin(1, memory_mhz / slowdowns->best_memory_mhz);
    double elapsed = at - slowdowns->last_at;
    slowdowns->last_at = at;
    if (!(due > 0)) {
        return GV_SPEED_UNCHANGED;
    }

    bool is_low = bytes_per_second < SLOW_SHARE * due;
    slowdowns->low_speeds = is_low ? slowdowns->low_speeds + 1 : 0;
    if (slowdowns->low_speeds == 1 && !slowdowns->is_slow) {
        slowdowns->low_since = at;
    }
    slowdowns->share = most / due;
    bool was_slow = slowdowns->is_slow;
    slowdowns->is_slow = was_slow ? least < RECOVERED_SHARE * due
                                  : slowdowns->low_speeds >= GV_HELD_SPEEDS &&
                                        at - slowdowns->low_since >= MIN_SECONDS;
    if (!slowdowns->is_slow) {
        return was_slow ? GV_SPEED_RECOVERED : GV_SPEED_UNCHANGED;
    }
    slowdowns->seconds += was_slow ? elapsed : at - slowdowns->low_since;
    if (slowdowns->count == 0 || slowdowns->share < slowdowns->lowest_share) {
        slowdowns->lowest_share = slowdowns->share;
        slowdowns->worst_at = slowdowns->low_since;
    }
    slowdowns->count += !was_slow;
    return was_slow ? GV_SPEED_UNCHANGED : GV_SPEED_FELL;
}
