/* A thread that ends the process when the main thread cannot: it may be blocked on a full pipe,
 * on a dead file server, or in the driver's exit handlers. */
#ifndef GV_CLI_WATCHDOG_H
#define GV_CLI_WATCHDOG_H

#include <stdbool.h>

/* Ends the process at `limit`, a gv_now() time or INFINITY, or some seconds after a signal to
 * stop. False if no thread can be started. */
bool gv_watchdog_start(double limit);

/* Should it come to that, the exit status is to be at least as bad as this. */
void gv_watchdog_note_status(int status);

/* All is printed and saved: end the process, silently and with `status`, in `seconds`. */
void gv_watchdog_bound_exit(int status, double seconds);

#endif
