#include "harness/parallel.h"

#include "os/thread.h"

struct task_queue {
    struct gv_gpu *gpu;
    gv_parallel_task task;
    void *context;
    uint32_t task_count;
    struct gv_lock *lock; /* guards the rest */
    uint32_t next_task;
    enum gv_status status;
};

struct task_thread {
    struct task_queue *queue;
    uint32_t number;
    struct gv_thread *thread;
};

uint32_t gv_parallel_threads(void)
{
    uint32_t processors = gv_processor_count();
    return GV_MIN(processors, GV_MAX_THREADS);
}

/* Hands in the status of the last task, and takes the next one if there is one to do. */
static bool take_task(struct task_queue *queue, enum gv_status last, uint32_t *task)
{
    gv_lock_acquire(queue->lock);
    queue->status = GV_MAX(queue->status, last);
    bool taken = queue->status == GV_OK && queue->next_task < queue->task_count;
    if (taken) {
        *task = queue->next_task++;
    }
    gv_lock_release(queue->lock);
    return taken;
}

static void run_queue(const struct task_thread *self)
{
    struct task_queue *queue = self->queue;
    enum gv_status status = GV_OK;
    uint32_t task = 0;
    while (take_task(queue, status, &task)) {
        status = gv_gpu_poll(queue->gpu);
        if (status == GV_OK) {
            status = queue->task(queue->context, self->number, task);
        }
    }
}

static void run_thread(void *argument)
{
    const struct task_thread *self = argument;
    gv_gpu_set_thread(self->queue->gpu, self->number, gv_thread_id());
    run_queue(self);
    gv_gpu_set_thread(self->queue->gpu, self->number, 0);
}

enum gv_status gv_parallel_run(struct gv_gpu *gpu, uint32_t thread_count, uint32_t task_count,
                               gv_parallel_task task, void *context)
{
    struct task_queue queue = {gpu, task, context, task_count, gv_lock_create(), 0, GV_OK};
    if (!queue.lock) {
        return gv_gpu_out_of_host_memory(gpu);
    }
    struct task_thread threads[GV_MAX_THREADS] = {{&queue, 0, NULL}};
    uint32_t count = GV_MIN(GV_MIN(thread_count, task_count), GV_MAX_THREADS);
    /* A thread that cannot be started leaves its share to the others. */
    for (uint32_t i = 1; i < count; i++) {
        threads[i] = (struct task_thread){&queue, i, NULL};
        threads[i].thread = gv_thread_start(run_thread, &threads[i]);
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
