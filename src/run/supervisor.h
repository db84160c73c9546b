/* The calling thread's part in a run: it calls back, and ends every wait. */
#ifndef GV_RUN_SUPERVISOR_H
#define GV_RUN_SUPERVISOR_H

#include "run/worker.h"

struct gv_supervisor {
    gpuvet_options options;
    struct gv_settings settings;
    struct gv_logger logger; /* writes to the caller's log */
    double started;

    enum gv_halt halt;
    bool has_unplaced_crash; /* nothing shows on which device */
    double give_up_at;       /* after a halt: when workers that are still busy are abandoned */
    double progress_at;
    double interval_at;

    /* Optional. Called whenever the results are worth saving. */
    void (*checkpoint)(void *user);
    void *user;
    double checkpoint_due;
};

/* `options` have been imported. The supervisor must stay where it is. */
void gv_supervisor_init(struct gv_supervisor *supervisor, const gpuvet_options *options,
                        bool open_ended);

/* Runs `job` on each worker that can take one, and returns when all have ended or been
 * abandoned. With `shows_progress`, the workers are the devices of a run. */
void gv_supervise(struct gv_supervisor *supervisor, struct gv_worker *const *workers, size_t count,
                  gv_job *job, bool shows_progress);

#endif
