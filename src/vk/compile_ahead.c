#include "vk/compile_ahead.h"

#include "vk/private.h"

#include <stdlib.h>

enum state {
    QUEUED,
    COMPILING,
    READY,
    TAKEN,
};

struct entry {
    struct entry *next;
    struct gv_pipeline_spec spec;
    enum state state;
    struct gv_pipeline *pipeline; /* if it is ready */
};

struct gv_compile_queue {
    struct gv_thread *thread;
    struct gv_lock *lock; /* guards the rest */
    struct entry *entries;
    bool has_ended;
};

/* The link to the entry, or else the list's last link. */
static struct entry **find(struct gv_compile_queue *queue, const struct gv_pipeline_spec *spec)
{
    struct entry **link = &queue->entries;
    while (*link && !gv_is_same_pipeline(&(*link)->spec, spec)) {
        link = &(*link)->next;
    }
    return link;
}

static void compile_queued(void *argument)
{
    struct gv_gpu *gpu = argument;
    struct gv_compile_queue *queue = gpu->ahead;
    gv_gpu_set_thread(gpu, GV_AHEAD_THREAD, gv_thread_id());
    gv_lock_acquire(queue->lock);
    for (struct entry **link = &queue->entries; !queue->has_ended;) {
        struct entry *entry = *link;
        if (!entry) {
            gv_lock_wait(queue->lock, 60);
            continue;
        }
        link = &entry->next;
        if (entry->state == QUEUED && gv_gpu_poll(gpu) == GV_OK) {
            entry->state = COMPILING;
            gv_lock_release(queue->lock);
            struct gv_pipeline *pipeline = gv_build_pipeline(gpu, &entry->spec);
            gv_lock_acquire(queue->lock);
            entry->pipeline = pipeline;
            entry->state = READY;
            gv_lock_wake_all(queue->lock);
        }
    }
    gv_lock_release(queue->lock);
    gv_gpu_set_thread(gpu, GV_AHEAD_THREAD, 0);
}

static void start(struct gv_gpu *gpu)
{
    struct gv_compile_queue *queue = calloc(1, sizeof *queue);
    gpu->ahead = queue;
    if (queue) {
        queue->lock = gv_lock_create();
        queue->thread = queue->lock ? gv_thread_start(compile_queued, gpu) : NULL;
    }
    if (queue && !queue->thread) {
        gv_lock_destroy(queue->lock);
        free(queue);
        gpu->ahead = NULL;
    }
}

void gv_compile_ahead(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec)
{
    if (!gpu->ahead) {
        start(gpu);
    }
    struct gv_compile_queue *queue = gpu->ahead;
    if (!queue) {
        return;
    }
    gv_lock_acquire(queue->lock);
    struct entry **link = find(queue, spec);
    struct entry *entry = *link ? NULL : malloc(sizeof *entry);
    if (entry) {
        *entry = (struct entry){.spec = *spec};
        *link = entry;
        gv_lock_wake_all(queue->lock);
    }
    gv_lock_release(queue->lock);
}

struct gv_pipeline *gv_take_compiled(struct gv_gpu *gpu, const struct gv_pipeline_spec *spec)
{
    struct gv_compile_queue *queue = gpu->ahead;
    if (!queue) {
        return NULL;
    }
    gv_lock_acquire(queue->lock);
    struct entry *entry = *find(queue, spec);
    struct gv_pipeline *pipeline = NULL;
    if (entry) {
        gv_begin_compiling(gpu, spec->shader->name);
        while (entry->state == COMPILING) {
            gv_lock_wait(queue->lock, 1);
        }
        gv_end_compiling(gpu);
        pipeline = entry->pipeline;
        entry->pipeline = NULL;
        entry->state = TAKEN;
    }
    gv_lock_release(queue->lock);
    return pipeline;
}

static void end_thread(struct gv_gpu *gpu)
{
    struct gv_compile_queue *queue = gpu->ahead;
    gv_lock_acquire(queue->lock);
    queue->has_ended = true;
    gv_lock_wake_all(queue->lock);
    gv_lock_release(queue->lock);
    /* A device that is down may hold the compiler up for good, so it gets no time for that. */
    if (gv_gpu_health(gpu) != GV_OK) {
        gv_thread_join(queue->thread);
        return;
    }
    gv_begin_compiling(gpu, atomic_load(&gpu->watch->compiling[GV_AHEAD_THREAD]));
    gv_thread_join(queue->thread);
    gv_end_compiling(gpu);
}

void gv_end_compiling_ahead(struct gv_gpu *gpu)
{
    struct gv_compile_queue *queue = gpu->ahead;
    if (!queue) {
        return;
    }
    end_thread(gpu);
    while (queue->entries) {
        struct entry *entry = queue->entries;
        queue->entries = entry->next;
        gv_pipeline_destroy(entry->pipeline);
        free(entry);
    }
    gv_lock_destroy(queue->lock);
    free(queue);
    gpu->ahead = NULL;
}
