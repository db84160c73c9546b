/* Lets a test of the region spend its waits under the load of another test, on the same thread.
 * The loading test calls `resume` before its load, and again after each wait but the last. */
#ifndef GV_HARNESS_WAITS_H
#define GV_HARNESS_WAITS_H

#include "vk/gpu.h"

struct gv_waits {
    /* Runs the waiting test up to its next wait. Fails only if the device is lost or hung. */
    enum gv_status (*resume)(void *user);
    void *user;

    /* Whether the waiting test returns at a wait, with GV_STOPPED. Otherwise it sleeps. */
    bool yields;

    /* Set by the waiting test. It begins with these zeroed. */
    bool is_waiting;
    uint32_t begun;
    double ends_at;       /* of the current wait, by gv_now() */
    double later_seconds; /* of the waits that follow it */
};

#endif
