/* What the faults of cells.h are made of. Each kind has a row of actions in cells.c. */
#ifndef SIM_CELL_ACTIONS_H
#define SIM_CELL_ACTIONS_H

#include "cells.h"

struct sim_step {
    const struct sim_occasion *occasion;
    const struct sim_bindings *bound;
};

struct sim_place {
    uint64_t address;
    uint32_t mask;
};

/* One fault. */
struct sim_cell {
    const struct sim_behaviour *behaviour;
    struct sim_item *item;
    struct sim_cells *cells;
    struct sim_place place;
    uint32_t before; /* the word when the command began */
    bool misread;
    double touched_at;   /* when a command last had the word bound */
    bool is_passed_over; /* a shader that is no sweep has run since */
    uint64_t upsets;     /* so far */
    double upset_at;     /* when the last one was due */
};

typedef void sim_action(struct sim_cell *cell, const struct sim_step *step);

/* In ranges.c. */
sim_action sim_kill_range, sim_plan_lane, sim_break_lane, sim_plan_noise;

/* In transfers.c. */
sim_action sim_plan_host_access, sim_corrupt_copy;

/* `bit` counts from the word at `offset`. */
static inline struct sim_place sim_place_of(uint64_t offset, uint64_t bit)
{
    return (struct sim_place){(offset & ~UINT64_C(3)) + bit / 32 * 4, UINT32_C(1) << bit % 32};
}

void sim_log_change(const struct sim_item *item, const struct sim_occasion *occasion,
                    uint64_t address, uint64_t bits);

#endif
