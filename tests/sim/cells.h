/* Faults of the memory's cells and data lines. They act just before and after each command. */
#ifndef SIM_CELLS_H
#define SIM_CELLS_H

#include "channels.h"
#include "traffic.h"

struct sim_cell;

struct sim_cells {
    struct sim_cell *faults;
    size_t count;
    bool order_matters; /* work groups have to run one at a time */
    struct sim_vram *vram;
    struct sim_channels channels;
    struct sim_traffic traffic;
    uint64_t commands; /* so far */
};

void sim_cells_init(struct sim_cells *cells, struct sim_vram *vram, struct sim_channels channels);
void sim_cells_finish(struct sim_cells *cells);

/* At the start of a submission. */
void sim_cells_wake(struct sim_cells *cells, const struct sim_occasion *occasion);

void sim_cells_before(struct sim_cells *cells, const struct sim_occasion *occasion,
                      const struct sim_bindings *bound);

/* After each work group, if the order matters. */
void sim_cells_couple(struct sim_cells *cells, const struct sim_occasion *occasion);

void sim_cells_after(struct sim_cells *cells, const struct sim_occasion *occasion,
                     const struct sim_bindings *bound);

#endif
