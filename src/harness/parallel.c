#include "harness/parallel.h"

#include "os/thread.h"

struct job_queue {
    struct gv_gpu *gpu;
    gv_parallel_job job;
    void *context;
    uint32_t job_count;
    struct gv_lock *lock; /* guards the rest */
    uint32_t next_job;
    enum gv_status status;
};

struct job_thread {
    struct job_queue *queue;
    uint32_t number;
    struct gv_thread *thread;
};

uint32_t gv_parallel_threads(void)
{
    uint32_t processors = gv_processor_count();
    return GV_MIN(processors, GV_MAX_THREADS);
}

/* Hands in the status of the last job, and takes the next one if there is one to do. */
static bool take_job(struct job_queue *queue, enum gv_status last, uint32_t *job)
{
    gv_lock_acquire(queue->lock);
    queue->status = GV_MAX(queue->status, last);
    bool taken = queue->status == GV_OK && queue->next_job < queue->job_count;
    if (taken) {
        *job = queue->next_job++;
    }
    gv_lock_release(queue->lock);
    return taken;
}

static void run_queue(void *argument)
{
    const struct job_thread *self = argument;
    struct job_queue *queue = self->queue;
    enum gv_status status = GV_OK;
    uint32_t job = 0;
    while (take_job(queue, status, &job)) {
        status = gv_gpu_poll(queue->gpu);
        if (status == GV_OK) {
            status = queue->job(queue->context, self->number, job);
        }
    }
}

enum gv_status gv_parallel_run(struct gv_gpu *gpu, uint32_t thread_count, uint32_t job_count,
                               gv_parallel_job job, void *context)
{
    struct job_queue queue = {gpu, job, context, job_count, gv_lock_create(), 0, GV_OK};
    if (!queue.lock) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    struct job_thread threads[GV_MAX_THREADS] = {{&queue, 0, NULL}};
    uint32_t count = GV_MIN(GV_MIN(thread_count, job_count), GV_MAX_THREADS);
    /* A thread that cannot be started leaves its share to the others. */
    for (uint32_t i = 1; i < count; i++) {
        threads[i] = (struct job_thread){&queue, i, NULL};
        threads[i].thread = gv_thread_start(run_queue, &threads[i]);
    }
    run_queue(&threads[0]);
    for (uint32_t i = 1; i < count; i++) {
        if (threads[i].thread) {
            gv_thread_join(threads[i].thread);
        }
    }
    gv_lock_destroy(queue.lock);
    return queue.status;
}
