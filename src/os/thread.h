#ifndef GV_OS_THREAD_H
#define GV_OS_THREAD_H

#include <stdint.h>

/* A mutex, not recursive, with one condition variable. */
struct gv_lock;

struct gv_lock *gv_lock_create(void);       /* NULL when out of memory */
void gv_lock_destroy(struct gv_lock *lock); /* accepts NULL */
void gv_lock_acquire(struct gv_lock *lock);
void gv_lock_release(struct gv_lock *lock);
/* With the lock held. Returns when woken, after `seconds`, or for no reason. */
void gv_lock_wait(struct gv_lock *lock, double seconds);
void gv_lock_wake_all(struct gv_lock *lock);

/* The one process-wide lock, for volk's one-time load. */
void gv_process_lock_acquire(void);
void gv_process_lock_release(void);

/* Threads have a stack of 8 MiB, for shader compilers, and take no asynchronous signals. */
struct gv_thread;

struct gv_thread *gv_thread_start(void (*run)(void *argument), void *argument); /* or NULL */
/* Each of these frees the handle. */
void gv_thread_join(struct gv_thread *thread);
void gv_thread_abandon(struct gv_thread *thread);

/* The system's number for the calling thread; never 0. A signal handler may call it. */
uint32_t gv_thread_id(void);

/* The processors that this process may use; at least 1. */
uint32_t gv_processor_count(void);

#endif
