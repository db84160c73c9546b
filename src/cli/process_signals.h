/* What every command that calls the driver needs: signals, the deadline, and a way out of a
 * crash. These are the process's, so there is one set of them, for the main thread. */
#ifndef GV_CLI_PROCESS_SIGNALS_H
#define GV_CLI_PROCESS_SIGNALS_H

#include "cli/console.h"
#include "cli/progress.h"

/* Shortens the options' deadline to what is left of it since `started`, a gv_now() time, less
 * the time to write reports, and sets their `has_crashed`. Says why, and returns false, if it
 * cannot start. */
bool gv_process_signals_start(struct gv_console *console, gpuvet_options *options, double started);

/* For the options' cancel callback. */
gpuvet_cancel gv_process_signals_poll(void);

/* What to print, and how to exit, if the process has to end without the main thread. */
void gv_process_signals_note_progress(const struct gv_console *console,
                                      const struct gv_progress *progress);
void gv_process_signals_note_verdict(gpuvet_verdict verdict);

/* Announces a crash, if there was one, and returns the exit status. After a crash, a stop or a
 * `driver_stuck`, the driver's exit handlers cannot be trusted: it then exits instead. */
int gv_process_signals_finish(struct gv_console *console, int status, bool driver_stuck);

#endif
