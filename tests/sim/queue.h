/* The queue: submissions, fences, timestamps and the loss of the device. */
#ifndef SIM_QUEUE_H
#define SIM_QUEUE_H

#include "spec.h"

#include <pthread.h>

struct sim_device;
struct sim_submission;

struct sim_queue {
    pthread_t thread;
    pthread_mutex_t lock; /* guards the rest, and the fences */
    pthread_cond_t changed;
    struct sim_submission *first; /* stays listed while it runs */
    bool closing;
    const struct sim_item *loss;
    uint64_t submissions;
    double idle; /* seconds since the last work that counts */
};

void sim_queue_init(struct sim_device *device);

/* Waits for the work, so it blocks for ever on a device that has hung. */
void sim_queue_finish(struct sim_device *device);

/* Once this returns, no command touches memory again. */
void sim_queue_lose(struct sim_device *device, const struct sim_item *fault);

#endif
