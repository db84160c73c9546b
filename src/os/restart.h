/* Going on in a fresh process of this program, with the same arguments, streams and exit status.
 * For the command only, like signals.h. */
#ifndef GV_OS_RESTART_H
#define GV_OS_RESTART_H

#include <stddef.h>

/* Tells a fresh process where its state is. */
#define GV_RESTART_VARIABLE "GPUVET_RESTART"

/* Call it before any file is opened or thread started. Gives a heap copy of what gv_restart() was
 * given, or NULL in the first process. Returns 0 or an errno value. */
int gv_restart_take_state(char **state, size_t *bytes);

/* Returns only if no fresh process could be started, with an errno value. A request to stop reaches
 * that process once it calls gv_signals_catch_stop(). Where this one has to wait for it, `status`
 * is the exit status should it end without one of its own. */
int gv_restart(const char *const *arguments, const char *state, size_t bytes, int status);

#endif
