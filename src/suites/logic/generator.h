/* The short-period linear congruential generators of the classic logic tests. */
#ifndef GV_SUITES_LOGIC_GENERATOR_H
#define GV_SUITES_LOGIC_GENERATOR_H

#include "harness/sweep/script.h"

/* Sets the multiplier, increment and period. False if there is no generator of that period. */
bool gv_generator_choose(struct gv_generator_run *run, uint32_t period);

/* What shaders/sweep/lcg.comp arrives at, after whole periods from any state of the orbit of 0. */
uint32_t gv_generator_outcome(const struct gv_generator_run *run);

#endif
