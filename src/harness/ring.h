/* A test's ring of submissions in flight.
 *
 * Submissions are numbered from 0, and number n uses place n % depth. They are checked in order.
 * The first that fails its check ends the work, and nothing after it counts. After a stop, all that
 * were submitted are still checked, since a stopped run can pass. */
#ifndef GV_HARNESS_RING_H
#define GV_HARNESS_RING_H

#include "harness/test_context.h"
#include "vk/batch.h"

enum {
    GV_RING_MAX_DEPTH = 8
};

/* Checks the receipts of a submission that has ended, and records what it found. */
typedef enum gv_status gv_check_submission(void *user, uint64_t number, double seconds);

/* Starts zeroed. */
struct gv_ring {
    struct gv_batch *batches[GV_RING_MAX_DEPTH];
    uint32_t depth;
    struct gv_test_context *test;
    gv_check_submission *check;
    void *user;
    uint64_t submitted; /* also the number of the one that is being recorded */
    uint64_t checked;
    double last_seconds; /* that the latest one to end took */
};

/* The ring is to be destroyed whatever this returns. */
enum gv_status gv_ring_create(struct gv_ring *ring, struct gv_gpu *gpu, uint32_t depth);
void gv_ring_destroy(struct gv_ring *ring);

/* Gives an empty ring to a test. Without `check`, the test looks at each submission itself. */
void gv_ring_start(struct gv_ring *ring, struct gv_test_context *test, gv_check_submission *check,
                   void *user);

/* Begins the next submission, after checking the one that had its place. Obeys gv_check_stop(). */
enum gv_status gv_ring_begin(struct gv_ring *ring, struct gv_batch **batch);
enum gv_status gv_ring_submit(struct gv_ring *ring);

/* Checks submissions until at most `in_flight` are left. */
enum gv_status gv_ring_wait(struct gv_ring *ring, uint32_t in_flight);

/* Submits, and waits for all. */
enum gv_status gv_ring_run(struct gv_ring *ring);

/* Begins the batch of the submission that is being checked, or just was, for gv_batch_run() to do
 * its work once more. No stop prevents that: it is short, and the verdict may depend on it. */
enum gv_status gv_ring_begin_rerun(struct gv_ring *ring, struct gv_batch **batch);

/* Empties the ring after work that ended with `status`, and returns the status now. */
enum gv_status gv_ring_finish(struct gv_ring *ring, enum gv_status status);

#endif
