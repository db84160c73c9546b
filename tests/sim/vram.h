/* The GPU's address space, and the faults of its wiring: two addresses that alias are one page. */
#ifndef SIM_VRAM_H
#define SIM_VRAM_H

#include "spec.h"

#include <pthread.h>

#define SIM_NO_ADDRESS UINT64_MAX

enum {
    SIM_VRAM_UNIT = 256 * 1024
};

struct sim_vram {
    int gpu;
    int file;
    uint64_t heap;
    uint64_t size; /* more than the heap, so that gaps do not exhaust it */
    uint8_t *base; /* base[a] is the byte at address a */
    pthread_mutex_t lock;
    bool *taken;                 /* for each unit */
    atomic_uint_fast64_t mapped; /* addresses below this one may be accessed */
};

/* Memory that a command reads or writes. */
struct sim_range {
    uint8_t *data; /* NULL if there is none */
    uint64_t bytes;
    uint64_t address; /* or SIM_NO_ADDRESS */
    bool on_device;
    bool compressed;
    /* Set as the command runs. A shader need not reach every word that it has bound. */
    bool is_read;
    bool is_written;
    bool is_overwritten; /* every word, by a copy or a fill */
};

void sim_vram_init(struct sim_vram *vram, int gpu, uint64_t heap);
void sim_vram_finish(struct sim_vram *vram);

/* The lowest free address for a whole number of units, or SIM_NO_ADDRESS. */
uint64_t sim_vram_take(struct sim_vram *vram, uint64_t bytes);
void sim_vram_give_back(struct sim_vram *vram, uint64_t address, uint64_t bytes);

/* The addresses in `range` that the item's `offset` and `size` cover. False if there are none. */
bool sim_overlap(const struct sim_item *item, const struct sim_range *range, uint64_t *first,
                 uint64_t *end);

#endif
