/* What the parts of a worker share: the files that include this one. */
#ifndef GV_RUN_WORKER_PRIVATE_H
#define GV_RUN_WORKER_PRIVATE_H

#include "harness/result_sink.h"
#include "run/recovery.h"
#include "run/sizing.h"
#include "run/worker.h"
#include "sensors/monitor.h"
#include "vk/region.h"

enum {
    GV_PIN_SIZE = 64
};

/* A line of the run log, on its way to the caller's thread. */
struct gv_line {
    struct gv_line *next;
    gpuvet_log_level level;
    char text[];
};

/* Seconds, measured where a suite has run before and else estimated. */
struct gv_schedule {
    double pass;    /* a whole pass; 0 while unknown */
    double current; /* the running suite */
    double later;   /* the suites that follow it in this pass */
    uint64_t passes_begun;
};

/* What the supervisor remembers from one look at a worker to the next. */
struct gv_observations {
    unsigned beats;
    double silent_since; /* by the watch's clock */
    bool unresponsive;   /* abandoned in a call that should have returned */
    double traffic;      /* bytes so far */
    double traffic_at;
    double bytes_per_second;
    uint64_t errors;
    double last_error_at; /* in seconds since the run began */
};

struct gv_last_reading {
    double at;
    unsigned busy_microseconds; /* the watch's, then */
};

struct gv_worker {
    /* Set by the caller while no job runs. */
    struct gv_adapter adapter;
    char pin[GV_PIN_SIZE];     /* for --device */
    char portable_options[80]; /* that reach it here, and its like elsewhere */
    struct gv_plan plan;
    double job_started;
    struct gv_logger logger; /* to be used with the lock held */

    /* The caller's. */
    struct gv_thread *thread; /* NULL while no job runs */
    struct gv_observations seen;

    /* The worker's, while a job runs. */
    struct gv_instance *instance;
    struct gv_gpu *gpu;
    struct gv_region region;
    struct gv_sweeper *sweeper;
    struct gv_size_remarks size_remarks;
    struct gv_constant_sweep constant_sweep;

    struct gv_watch watch;

    /* Guarded by the sink's lock. */
    struct gv_result_sink sink;
    struct gv_settings settings;
    struct gv_schedule schedule;
    struct gv_last_reading last_reading;
    struct gv_recovery recovery;
    struct gv_journal journal; /* the sink's, if it has one */
    /* Owned: this pass's share of the results of the latest entry of the plan. */
    struct gv_test_result *pass_results;
    uint32_t pass_result_count;
    bool keeps_pass_results; /* an earlier process began that entry */
    bool is_in_shader_tests; /* it is a suite of those, and has not ended */
    double write_speed;      /* bytes per second */
    gv_job *job;
    bool job_done;
    bool abandoned;
    bool finished;         /* it ran as many passes, or for as long, as was asked */
    bool wants_checkpoint; /* something happened that is worth a checkpoint */
    struct gv_line *lines;
    struct gv_line **lines_end;
    size_t line_count;
    unsigned references;
};

static inline struct gv_device_result *gv_worker_lock(struct gv_worker *worker)
{
    gv_lock_acquire(worker->sink.lock);
    return &worker->sink.result;
}

static inline void gv_worker_unlock(struct gv_worker *worker)
{
    gv_lock_release(worker->sink.lock);
}

/* With the lock held: each records the text and says it. */
void gv_worker_warn(struct gv_worker *worker, const char *text);
void gv_worker_note(struct gv_worker *worker, const char *text);

/* With the lock held: replaces `pass_results` with empty ones. False when out of memory. */
bool gv_worker_new_pass_results(struct gv_worker *worker, size_t entry);

/* With the lock held: brings the result's times up to date, if the job is to test. */
void gv_worker_update_times(struct gv_worker *worker);

/* One pass of an entry of the plan, on the worker's device and into its results. */
struct gv_suite_run gv_worker_suite_run(struct gv_worker *worker, size_t entry, uint64_t pass);

/* Before an entry: queues pipelines to be compiled while it runs. */
void gv_compile_for_later_tests(struct gv_worker *worker, size_t entry, uint64_t pass);

/* After an entry: turns `checks_before_writes` off if the errors so far call for that. */
void gv_end_misleading_checks(struct gv_worker *worker);

void gv_set_activity(struct gv_worker *worker, const char *activity);

/* Leaves the device open, with a region if one is needed, or else the cause in the outcome. */
bool gv_open_device(struct gv_worker *worker, bool needs_region);

/* Puts the open device's facts into the result, and logs them. False, with the cause in the
 * outcome, if --inject lies outside the region. */
bool gv_publish_device(struct gv_worker *worker, bool tests_region);

/* Sets the worker's parameters and the `estimates` of its entries, in seconds, and notes what the
 * run will not show. */
void gv_fit_to_device(struct gv_worker *worker, double *estimates);

/* For work that is no test's: records its failure, and returns whether it was done. */
bool gv_end_work(struct gv_worker *worker, struct gv_test_context *context, enum gv_status status);

/* Finds out where the region lies, before the first pass or at the end of one, and after the first
 * whether it is compressed. False, with any cause in the outcome, if that could not be done. */
bool gv_inspect_region(struct gv_worker *worker, bool ends_pass);

/* For the end of a pass, whole or not. `examined_errors` starts at 0, and is its own to keep. */
void gv_examine_memory(struct gv_worker *worker, uint64_t *examined_errors);

/* Does what gv_plan_examination() has put into `found`, and counts the channels. */
void gv_run_examination(const struct gv_test_context *blank, const struct gv_region *region,
                        const struct gv_slow_memory *slow, struct gv_examination *found,
                        struct gv_channel_map *map);

/* If a fault that has been found spoils the memory tests, runs them by a route that avoids it.
 * Each route is taken once: `taken`, a set of them, starts at 0 and is its own to keep. */
void gv_retest_memory(struct gv_worker *worker, unsigned *taken);

/* Starts reading the sensors. NULL for a software device. */
struct gv_monitor *gv_start_monitoring(struct gv_worker *worker);

/* Whether the worker notes each change of clocks. */
bool gv_tracks_clock_steps(const struct gv_worker *worker);

/* Wrong words and results, and what ECC has counted: any of them shows that clocks are unsafe. */
uint64_t gv_errors_with_ecc(const struct gv_device_result *device);

/* A sink's `timed_stress`. */
void gv_note_stress_speed(void *user, double at, double bytes_per_second);

/* For a copy of a worker's result that is about to be judged. */
void gv_settle_clock_steps(struct gv_device_result *device);

/* Puts the failure, if it is more than a stop, into the outcome. */
void gv_record_failure(struct gv_worker *worker, const struct gv_failure *failure);

#endif
