/* A worker's part in going on after the driver has crashed, hung or lost the device in a shader
 * test. The process that meets the failure only records it. The next one finds out whose it was. */
#ifndef GV_RUN_RECOVERY_H
#define GV_RUN_RECOVERY_H

#include "harness/journal.h"
#include "run/worker.h"

struct gv_incident {
    gpuvet_cause cause; /* lost or hung; GPUVET_CAUSE_NONE if there is no incident */
    char what[GV_REASON_SIZE];
    bool in_compiler;
    bool is_uncertain; /* a crash that may have been another device's */
};

/* The worker's lock guards it. It holds no pointer, and passes from process to process. */
struct gv_recovery {
    bool is_resumed;
    bool is_over; /* the device is to run nothing more */
    double earlier_seconds;

    bool is_in_pass;
    size_t entry;         /* of the plan: the one that is running, or else the next */
    bool has_failed_test; /* in this pass */

    /* What ended this process's work, and how things stood just before. */
    struct gv_incident last;
    char compiling[GV_WATCHED_THREADS]
                  [GV_NAME_SIZE]; /* by thread: the shader, if it was caught at one */
    struct gv_outcome earlier_outcome;
    struct gv_driver_trouble earlier_trouble;

    /* What is being looked into, by running its suspects alone. */
    struct gv_incident open;
    size_t suspect_count;
    size_t suspects[GV_MAX_THREADS];
    bool is_explained;
    bool needs_control; /* the device has yet to show that it still works */

    uint32_t unexplained;
    uint32_t resets;
};

/* Gives a worker that has just been reset a journal. False when out of memory. */
bool gv_enable_recovery(struct gv_worker *worker);

/* Whether the worker, which is not busy, has met a failure after which it can go on. */
bool gv_wants_restart(struct gv_worker *worker);

/* For a crash that no device is known to have caused: if this one is stuck, it is a suspect. */
void gv_suspect_of_crash(struct gv_worker *worker);

/* On the worker's thread. The first runs other work on a device that has gone down, and returns
 * whether it did that right. The second is for when all suspects have run alone. */
bool gv_run_control(struct gv_worker *worker);
void gv_close_incident(struct gv_worker *worker);

/* The rest is called with the lock held. */

/* Before a failure goes into the outcome. Only the first counts. */
void gv_note_incident(struct gv_worker *worker, gpuvet_cause cause, const char *what,
                      bool in_compiler);

bool gv_can_recover(const struct gv_worker *worker);

/* In the fresh process: takes back what the last incident did to the results, and blames a pipeline
 * or names the suspects. False when out of memory. */
bool gv_look_into_incident(struct gv_worker *worker);

/* Makes `device`, a copy of the worker's results, tell of an incident that is still open. */
void gv_add_open_incident(const struct gv_worker *worker, struct gv_device_result *device);

#endif
