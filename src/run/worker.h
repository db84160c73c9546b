/* A worker holds one device's state, and makes all its driver calls on a thread of its own, one
 * job at a time. These functions are for the calling thread. */
#ifndef GV_RUN_WORKER_H
#define GV_RUN_WORKER_H

#include "report/common/run_log.h"
#include "run/verdict.h"
#include "vk/instance.h"

struct gv_worker;

/* Failures go into the worker's outcome. */
typedef void gv_job(struct gv_worker *worker);

gv_job gv_job_discover;       /* starts Vulkan */
gv_job gv_job_open;           /* opens the device and allocates its region */
gv_job gv_job_test;           /* opens the device if need be, and runs the plan */
gv_job gv_job_write_constant; /* these two use the worker's constant sweep */
gv_job gv_job_verify_constant;
gv_job gv_job_close; /* releases the device and Vulkan */

/* For gv_job_discover(). NULL when out of memory, like the next. */
struct gv_worker *gv_worker_create(void);

/* For device `index` of those that `discoverer` found. */
struct gv_worker *gv_worker_for(struct gv_worker *discoverer, size_t index);

/* Accepts NULL. Calls no driver: what gv_job_close() has not released is left to the system. */
void gv_worker_release(struct gv_worker *worker);

/* Clears the results, for a job that began at `started`. False when out of memory. The worker
 * keeps copies, since it may outlive the run. `plan` may be NULL. With `name_device`, each line of
 * its log says whose it is. */
bool gv_worker_reset(struct gv_worker *worker, const struct gv_settings *settings,
                     const struct gv_plan *plan, double started, bool name_device);

/* If no thread can be started, the outcome says so. */
void gv_worker_start(struct gv_worker *worker, gv_job *job);

/* Whether the job has ended, or did within `seconds`. */
bool gv_worker_await(struct gv_worker *worker, double seconds);
bool gv_worker_is_busy(const struct gv_worker *worker);
void gv_worker_stop(struct gv_worker *worker);

enum {
    GV_NO_THREAD = 0
};

/* Gives up on the job, unless it has just ended. The worker can run no other. A `cause` goes into
 * the outcome, and `what` into that and the tests that were running. `threads` has a bit for each
 * that was struck, or is GV_NO_THREAD. */
void gv_worker_abandon(struct gv_worker *worker, gpuvet_cause cause, const char *what,
                       unsigned threads);
bool gv_worker_is_abandoned(const struct gv_worker *worker);

/* Which of the worker's own threads the caller's crash handler has halted, as such bits. */
unsigned gv_worker_crashed_threads(const struct gv_worker *worker, const gpuvet_options *options);

/* Records a busy worker's times and bandwidth, and stops it if its time is up. */
void gv_worker_observe(struct gv_worker *worker);

struct gv_silence {
    double seconds; /* since a driver call returned, or a submission ended */
    enum gv_call_kind call;
    bool is_closing;
};

/* Of a busy worker. To be asked several times a second. */
struct gv_silence gv_worker_silence(struct gv_worker *worker);

/* Holds what `progress` points to, so it must not be copied. */
struct gv_progress_view {
    gpuvet_progress progress;
    gpuvet_device_info device;
    char activity[GV_NAME_SIZE];
};

void gv_worker_view_progress(struct gv_worker *worker, struct gv_progress_view *view);

/* Passes on the lines that the worker has logged. Returns whether its results are worth saving now.
 */
bool gv_worker_flush_log(struct gv_worker *worker, const struct gv_logger *logger);

struct gv_outcome gv_worker_outcome(struct gv_worker *worker);
void gv_worker_add_warnings(struct gv_worker *worker, struct gv_warnings *to);

/* A copy of the results as they stand, with their verdict. False when out of memory. */
bool gv_worker_report(struct gv_worker *worker, const gpuvet_options *options, enum gv_halt halt,
                      bool complete, struct gv_device_result *device);

/* The rest is for a worker that is neither busy nor abandoned. */

/* What gv_job_discover() found, until gv_job_close(). NULL if Vulkan did not start. */
const struct gv_adapter *gv_worker_adapters(const struct gv_worker *worker, size_t *count);

const struct gv_identity *gv_worker_identity(const struct gv_worker *worker);
uint64_t gv_worker_region_bytes(const struct gv_worker *worker);

struct gv_constant_sweep {
    uint32_t word;
    uint64_t bit_errors;
};

struct gv_constant_sweep *gv_worker_constant_sweep(struct gv_worker *worker);

#endif
