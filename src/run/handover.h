/* Passing a session on to a fresh process of the same program. */
#ifndef GV_RUN_HANDOVER_H
#define GV_RUN_HANDOVER_H

#include "run/discovery.h"
#include "run/session.h"

/* If a worker can go on in a fresh process, gives the session to the caller's `restart`. */
void gv_hand_over(struct gv_session *session);

/* For a new session whose options have a `resume`: finds its devices again, and makes the
 * discovery's workers the session's, with their results. A device that is gone is lost. */
gpuvet_status gv_take_over(struct gv_session *session, struct gv_discovery *discovery,
                           gpuvet_error *error);

#endif
