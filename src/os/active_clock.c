#include "os/active_clock.h"

#include "os/clock.h"

#include <stdint.h>

/* The state holds two counts of ticks, which must change together: the time of the latest reading
 * above, and the time left out below. */
enum {
    TICKS_PER_SECOND = 64,
    LONGEST_GAP_TICKS = TICKS_PER_SECOND / 4,
};

static uint32_t ticks_of(double seconds)
{
    return (uint32_t)(uint64_t)(seconds * (double)TICKS_PER_SECOND);
}

double gv_active_clock_start(struct gv_active_clock *clock)
{
    double now = gv_now();
    atomic_store(&clock->state, (uint64_t)ticks_of(now) << 32);
    return now;
}

double gv_active_clock_read(struct gv_active_clock *clock)
{
    uint_least64_t state = atomic_load(&clock->state);
    for (;;) {
        double now = gv_now();
        uint32_t gap = ticks_of(now) - (uint32_t)(state >> 32);
        uint32_t left_out =
            (uint32_t)state + (gap > LONGEST_GAP_TICKS ? gap - LONGEST_GAP_TICKS : 0);
        uint64_t next = (uint64_t)ticks_of(now) << 32 | left_out;
        if (gap == 0 || atomic_compare_exchange_weak(&clock->state, &state, next)) {
            return now - (double)left_out / (double)TICKS_PER_SECOND;
        }
    }
}
