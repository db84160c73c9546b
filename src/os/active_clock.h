/* A clock that also stands still while the process does: after Ctrl-Z, or in a frozen container or
 * virtual machine. No signal tells of all those, so it leaves out each long gap between two
 * readings. Some thread must therefore read it several times a second. */
#ifndef GV_OS_ACTIVE_CLOCK_H
#define GV_OS_ACTIVE_CLOCK_H

#include <stdatomic.h>

struct gv_active_clock {
    atomic_uint_least64_t state;
};

/* Sets it to gv_now(), and returns that. */
double gv_active_clock_start(struct gv_active_clock *clock);

/* In seconds, from any thread. */
double gv_active_clock_read(struct gv_active_clock *clock);

#endif
