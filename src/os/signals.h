/* Requests to stop, and crashes. For the command only: the library never
 * installs a handler. Signals have their POSIX numbers on every system. */
#ifndef GV_OS_SIGNALS_H
#define GV_OS_SIGNALS_H

#include <stdbool.h>

/* From now on SIGINT, SIGTERM and SIGHUP (Ctrl-C, Ctrl-Break, closing the window) are noted
 * instead of ending the process. A second one ends it at once, with 128 plus its number. */
void gv_signals_catch_stop(void);

/* The first such signal, or 0. */
int gv_signals_stop_signal(void);

/* From now on a crash (a bad access or instruction, or abort()) halts its thread for
 * `grace_seconds`, in which the thread that calls this can write reports and exit. After that,
 * or at once if it is that thread that crashed, the crash message goes to standard error and the
 * process ends with `status`. Call it again to change the status. */
void gv_signals_catch_crashes(double grace_seconds, int status);

/* What has crashed a thread, such as "SIGSEGV", or NULL if nothing has. */
const char *gv_signals_crash(void);

/* Copies the text, of at most 1023 bytes. Call it on the thread that catches crashes. */
void gv_signals_set_crash_message(const char *text);

/* Ends the process without running any of the driver's code, which may hang. */
_Noreturn void gv_exit_at_once(int status);

/* Keeps the machine from sleeping until the process ends, where a process can ask for that. */
void gv_stay_awake(void);

#endif
