/* Reads a device's sensors on a thread of its own, since a sick driver may never answer. That
 * thread records every reading and enforces the temperature limit, so neither waits for a caller
 * that is busy saving a report. */
#ifndef GV_SENSORS_MONITOR_H
#define GV_SENSORS_MONITOR_H

#include "model/report.h"
#include "os/thread.h"

/* What it points to must last until gv_monitor_end() returns. */
struct gv_monitor_setup {
    struct gv_identity identity;
    double max_celsius;   /* 0 for the device's own critical temperature */
    double started;       /* gv_now() when the run began */
    struct gv_lock *lock; /* guards the next two */
    struct gv_readings *readings;
    struct gv_card *card; /* NULL if it is known already */
    /* Called on the monitor's thread, with the lock held, after each reading is recorded. */
    void (*has_read)(void *user, double at, const double values[GV_QUANTITY_COUNT]);
    /* Likewise, at the first reading above a limit. */
    void (*overheated)(void *user, const char *reason);
    void *user;
};

struct gv_monitor;

/* NULL if no thread can be started. The other functions accept NULL, and must not be called with
 * the setup's lock held. */
struct gv_monitor *gv_monitor_start(const struct gv_monitor_setup *setup);

/* Lets the thread close the sensors, and waits `seconds` for that. */
void gv_monitor_end(struct gv_monitor *monitor, double seconds);

/* Asks for a reading that begins after this call, and returns a ticket for it. */
uint32_t gv_monitor_request(struct gv_monitor *monitor);

/* Waits `seconds` for that reading. True once it is recorded, or if there are no sensors. */
bool gv_monitor_await(struct gv_monitor *monitor, uint32_t ticket, double seconds);

/* Whether the temperature or an ECC counter was read once, but not in the last `seconds`. */
bool gv_monitor_has_lapsed(struct gv_monitor *monitor, double seconds);

#endif
