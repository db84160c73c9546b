/* Numbered tasks, shared out among threads. */
#ifndef GV_HARNESS_PARALLEL_H
#define GV_HARNESS_PARALLEL_H

#include "vk/gpu.h"

/* How many this host can keep busy. */
uint32_t gv_parallel_threads(void);

typedef enum gv_status (*gv_parallel_task)(void *context, uint32_t thread, uint32_t task);

/* Starts tasks 0 to task_count - 1, in order, on up to `thread_count` threads, of which the caller
 * is number 0. None starts once one has failed or the run has been asked to end. Returns the most
 * severe status. */
enum gv_status gv_parallel_run(struct gv_gpu *gpu, uint32_t thread_count, uint32_t task_count,
                               gv_parallel_task task, void *context);

#endif
