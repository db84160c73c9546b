/* When a fault strikes. */
#ifndef SIM_TRIGGER_H
#define SIM_TRIGGER_H

#include "rewrite.h"

enum {
    SIM_MAX_CONSTANTS = 32
};

/* What the filters can see of a pipeline. */
struct sim_program {
    char shader[64]; /* "" if it is not one of the build's */
    struct sim_words code;
    struct {
        uint32_t id;
        uint32_t value;
    } constants[SIM_MAX_CONSTANTS];
    size_t constant_count;
};

/* A command or a call. */
struct sim_occasion {
    int gpu;
    const char *call;                  /* NULL for a command */
    const char *on;                    /* NULL for a call; `copy` may be a dispatch */
    const struct sim_program *program; /* NULL unless it dispatches, draws or compiles */
    double idle;                       /* seconds without work before this submission */
};

/* Applies the filters `shader`, `named` and `constant`. */
bool sim_chooses(const struct sim_item *item, const struct sim_program *program);

/* Whether the item has a trigger, or a filter that sim_chooses() does not apply. */
bool sim_is_intermittent(const struct sim_item *item);

/* Counts an opportunity if the filters pass it. */
bool sim_strikes(struct sim_item *item, const struct sim_occasion *occasion);

/* The same, and logs a strike. */
bool sim_strikes_logged(struct sim_item *item, const struct sim_occasion *occasion);

/* SplitMix64's finaliser. */
uint64_t sim_mix(uint64_t x);

/* A number in [0, 1) that depends on nothing else. */
double sim_chance(uint64_t seed, uint64_t index);

#endif
