/* One run over some workers, and the reports that can be taken of it. */
#ifndef GV_RUN_SESSION_H
#define GV_RUN_SESSION_H

#include "os/phone.h"
#include "run/supervisor.h"

struct gv_session {
    struct gv_supervisor supervisor;
    struct gv_plan plan;
    char host[256];
    struct gv_phone phone;
    char started[32];
    struct gv_outcome outcome; /* what stands against the run, whatever its devices do */
    struct gv_outcome closing; /* the same, once Vulkan is released */
    struct gv_warnings warnings;
    bool may_restart;
    bool had_unplaced_crash;    /* in an earlier process: nothing showed on which device */
    struct gv_worker **workers; /* not owned */
    size_t worker_count;
};

/* Checks the caller's options. It must stay where it is, and is to be finished whatever this
 * returns. */
gpuvet_status gv_session_init(struct gv_session *session, const gpuvet_options *options,
                              gpuvet_error *error);
void gv_session_finish(struct gv_session *session);

/* Makes a worker ready for the session. False when out of memory. */
bool gv_session_enlist(struct gv_session *session, struct gv_worker *worker, bool name_device);

/* Tests workers that are ready, as those of an earlier process are. */
void gv_session_go_on(struct gv_session *session, struct gv_worker **workers, size_t count);

/* Announces the run, and tests the workers, if there are any, all at once. */
gpuvet_status gv_session_test(struct gv_session *session, struct gv_worker **workers, size_t count,
                              gpuvet_error *error);

/* Hands the results so far to the caller's checkpoint callback. Only a run that
 * cannot pass may be called `complete` there. */
void gv_session_checkpoint(struct gv_session *session, bool complete);

/* The report as it stands, or NULL when out of memory. Only a `complete` one can pass. */
struct gpuvet_report *gv_session_report(struct gv_session *session, bool complete);

#endif
