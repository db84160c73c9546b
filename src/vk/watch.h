/* What a worker shares with the threads that watch it, which cannot interrupt a driver call. */
#ifndef GV_VK_WATCH_H
#define GV_VK_WATCH_H

#include "os/active_clock.h"

enum {
    GV_MAX_THREADS = 16, /* that run one device's tests */
    /* One more compiles ahead. No test waits on it unannounced, so it gives no beats. */
    GV_AHEAD_THREAD = GV_MAX_THREADS,
    GV_WATCHED_THREADS,
};

enum gv_stop {
    GV_STOP_NONE,
    /* Start nothing new. A test that has found an error still gathers the evidence for it. */
    GV_STOP_SOON,
    /* Take the load off the device. */
    GV_STOP_NOW,
};

/* Driver calls, in order of how long they may rightly take. */
enum gv_call_kind {
    GV_CALL_QUICK,
    GV_CALL_SET_UP,  /* starting Vulkan, opening a device, allocating */
    GV_CALL_COMPILE, /* the processor's work, so its time says nothing of the GPU */
    GV_CALL_KIND_COUNT,
};

struct gv_watch {
    atomic_uint stop;  /* an enum gv_stop */
    atomic_uint beats; /* changes whenever a driver call returns, but for a wait in vain */
    atomic_uint slow_calls[GV_CALL_KIND_COUNT]; /* how many are under way */
    atomic_uint
        threads[GV_WATCHED_THREADS]; /* the gv_thread_id() of each that is at work, else 0 */
    /* By thread: the name of the shader that it is compiling, which is static, or NULL. */
    _Atomic(const char *) compiling[GV_WATCHED_THREADS];
    atomic_uint submissions;       /* being submitted, or not yet waited for */
    atomic_uint busy_microseconds; /* that submissions have run; it wraps */
    struct gv_active_clock clock;
    /* Set only while the worker is idle. */
    double hang_timeout;
    double slow_call_timeout;
};

/* From any thread. A request never softens an earlier one. */
static inline void gv_request_stop(struct gv_watch *watch, enum gv_stop stop)
{
    unsigned known = atomic_load(&watch->stop);
    while (known < stop && !atomic_compare_exchange_weak(&watch->stop, &known, stop)) {
    }
}

static inline void gv_begin_slow_call(struct gv_watch *watch, enum gv_call_kind kind)
{
    atomic_fetch_add(&watch->slow_calls[kind], 1);
}

/* The beat comes first, or the call's silence could be taken for a quick call's. */
static inline void gv_end_slow_call(struct gv_watch *watch, enum gv_call_kind kind)
{
    atomic_fetch_add(&watch->beats, 1);
    atomic_fetch_sub(&watch->slow_calls[kind], 1);
}

/* To be read before the beats. */
static inline enum gv_call_kind gv_slowest_call(struct gv_watch *watch)
{
    int kind = GV_CALL_KIND_COUNT - 1;
    while (kind > GV_CALL_QUICK && atomic_load(&watch->slow_calls[kind]) == 0) {
        kind--;
    }
    return (enum gv_call_kind)kind;
}

/* The shader whose compiling holds up a silent worker, or NULL. While the device has work, it may
 * be what holds up the compiler. */
static inline const char *gv_awaited_shader(struct gv_watch *watch)
{
    const char *shader = NULL;
    for (int i = 0; !shader && i < GV_MAX_THREADS; i++) {
        shader = atomic_load(&watch->compiling[i]);
    }
    return atomic_load(&watch->submissions) == 0 ? shader : NULL;
}

#endif
