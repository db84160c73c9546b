#include "os/thread.h"

#include "os/posix/cgroup.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum {
    STACK_BYTES = 8 << 20,
    SIGNAL_STACK_BYTES = 64 << 10,
    MAX_WAIT_SECONDS = 3600,
    NANOSECONDS = 1000000000,
};

struct gv_lock {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
};

struct gv_lock *gv_lock_create(void)
{
    struct gv_lock *lock = malloc(sizeof *lock);
    pthread_condattr_t attributes;
    if (!lock || pthread_condattr_init(&attributes) != 0) {
        free(lock);
        return NULL;
    }
    int error = pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    error = error ? error : pthread_cond_init(&lock->condition, &attributes);
    pthread_condattr_destroy(&attributes);
    if (!error && pthread_mutex_init(&lock->mutex, NULL) == 0) {
        return lock;
    }
    if (!error) {
        pthread_cond_destroy(&lock->condition);
    }
    free(lock);
    return NULL;
}

void gv_lock_destroy(struct gv_lock *lock)
{
    if (lock) {
        pthread_cond_destroy(&lock->condition);
        pthread_mutex_destroy(&lock->mutex);
        free(lock);
    }
}

void gv_lock_acquire(struct gv_lock *lock)
{
    pthread_mutex_lock(&lock->mutex);
}

void gv_lock_release(struct gv_lock *lock)
{
    pthread_mutex_unlock(&lock->mutex);
}

void gv_lock_wait(struct gv_lock *lock, double seconds)
{
    if (!(seconds > 0)) {
        return;
    }
    if (seconds > (double)MAX_WAIT_SECONDS) {
        seconds = MAX_WAIT_SECONDS;
    }
    struct timespec until = {0};
    clock_gettime(CLOCK_MONOTONIC, &until);
    int64_t nanoseconds = until.tv_nsec + (int64_t)(seconds * (double)NANOSECONDS);
    until.tv_sec += (time_t)(nanoseconds / NANOSECONDS);
    until.tv_nsec = (long)(nanoseconds % NANOSECONDS);
    pthread_cond_timedwait(&lock->condition, &lock->mutex, &until);
}

void gv_lock_wake_all(struct gv_lock *lock)
{
    pthread_cond_broadcast(&lock->condition);
}

static pthread_mutex_t process_lock = PTHREAD_MUTEX_INITIALIZER;

void gv_process_lock_acquire(void)
{
    pthread_mutex_lock(&process_lock);
}

void gv_process_lock_release(void)
{
    pthread_mutex_unlock(&process_lock);
}

struct gv_thread {
    pthread_t id;
};

/* Apart from the handle, which may be abandoned before the thread has begun. */
struct start {
    void (*run)(void *argument);
    void *argument;
};

static void *begin_thread(void *owned)
{
    struct start start = *(struct start *)owned;
    free(owned);
    /* Lets a crash handler, if the program has one, run after a driver's stack overflow. */
    char spare[SIGNAL_STACK_BYTES];
    stack_t before;
    bool lent = sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, &before) == 0;
    start.run(start.argument);
    if (lent) {
        sigaltstack(&before, NULL);
    }
    return NULL;
}

/* A fault must still reach the crash handler on the thread that caused it. */
static void fill_asynchronous_signals(sigset_t *signals)
{
    static const int faults[] = {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGSYS, SIGTRAP};
    sigfillset(signals);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        sigdelset(signals, faults[i]);
    }
}

static int create_thread(pthread_t *id, struct start *start)
{
    pthread_attr_t attributes;
    int error = pthread_attr_init(&attributes);
    if (error) {
        return error;
    }
    sigset_t blocked;
    sigset_t before;
    fill_asynchronous_signals(&blocked);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    error = pthread_attr_setstacksize(&attributes, STACK_BYTES);
    error = error ? error : pthread_create(id, &attributes, begin_thread, start);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return error;
}

struct gv_thread *gv_thread_start(void (*run)(void *argument), void *argument)
{
    struct gv_thread *thread = malloc(sizeof *thread);
    struct start *start = malloc(sizeof *start);
    if (thread && start) {
        *start = (struct start){run, argument};
        if (create_thread(&thread->id, start) == 0) {
            return thread;
        }
    }
    free(start);
    free(thread);
    return NULL;
}

void gv_thread_join(struct gv_thread *thread)
{
    pthread_join(thread->id, NULL);
    free(thread);
}

void gv_thread_abandon(struct gv_thread *thread)
{
    pthread_detach(thread->id);
    free(thread);
}

uint32_t gv_thread_id(void)
{
    return (uint32_t)syscall(SYS_gettid);
}

uint32_t gv_processor_count(void)
{
    cpu_set_t allowed;
    long count = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                     ? CPU_COUNT(&allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    uint64_t quota = gv_cgroup_own_limits().processors;
    if (count < 1) {
        return 1;
    }
    return (uint32_t)((uint64_t)count < quota ? (uint64_t)count : quota);
}
