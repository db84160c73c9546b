/* One device's state, and the worker thread that does all its driver calls. */
#ifndef GV_RUN_WORKER_H
#define GV_RUN_WORKER_H

#include "report/run_log.h"
#include "run/monitor.h"
#include "run/settings.h"
#include "suites/collector.h"
#include "vk/instance.h"

struct gv_worker;
typedef void gv_job(struct gv_worker *worker);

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
    double silence;
    bool in_doubt;  /* abandoned in a call that should have been quick */
    double traffic; /* bytes so far */
    double traffic_at;
    double bytes_per_second;
};

struct gv_worker {
    /* Set by the caller while no job runs. */
    struct gv_adapter adapter;
    char pin[64]; /* for --device */
    struct gv_plan plan;
    struct gv_logger logger; /* to be used with the lock held */
    uint32_t constant;       /* for the jobs on constants */

    /* The caller's. */
    struct gv_thread *thread; /* NULL while no job runs */
    struct gv_observations seen;

    /* The worker's, while a job runs. */
    struct gv_instance *instance;
    struct gv_gpu *gpu;
    struct gv_region region;
    struct gv_sweeper *sweeper;
    struct gv_slow_memory slow_memory;
    uint64_t constant_errors;

    struct gv_watch watch;

    /* Guarded by the collector's lock. */
    struct gv_collector collector;
    struct gv_settings settings;
    struct gv_schedule schedule;
    struct gv_monitor *monitor;
    double write_speed; /* bytes per second */
    gv_job *job;
    bool job_done;
    bool abandoned;
    bool finished; /* it ran as many passes, or for as long, as was asked */
    bool has_news; /* something happened that is worth a checkpoint */
    struct gv_line *lines;
    struct gv_line **lines_end;
    size_t line_count;
    unsigned references;
};

/* NULL when out of memory. */
struct gv_worker *gv_worker_create(void);

/* Accepts NULL. Calls no driver: what gv_job_close() has not released is left to the system. */
void gv_worker_release(struct gv_worker *worker);

/* Clears the results, for a job that begins now with these settings. */
bool gv_worker_reset(struct gv_worker *worker, const struct gv_settings *settings, double started);

/* False, with the cause in the outcome, if no thread can be started. */
bool gv_worker_start(struct gv_worker *worker, gv_job *job);

/* Whether the job has ended, or did within `seconds`. */
bool gv_worker_await(struct gv_worker *worker, double seconds);

/* Gives up on the job, unless it has just ended. The worker can run no other. */
bool gv_worker_abandon(struct gv_worker *worker);

static inline struct gv_device_result *gv_worker_lock(struct gv_worker *worker)
{
    gv_lock_acquire(worker->collector.lock);
    return &worker->collector.result;
}

static inline void gv_worker_unlock(struct gv_worker *worker)
{
    gv_lock_release(worker->collector.lock);
}

/* The caller frees each line. */
struct gv_line *gv_worker_take_lines(struct gv_worker *worker);

/* With the lock held: each records the text and says it. */
void gv_worker_warn(struct gv_worker *worker, const char *text);
void gv_worker_note(struct gv_worker *worker, const char *text);

/* Releases the device and the instance. */
gv_job gv_job_close;

#endif
