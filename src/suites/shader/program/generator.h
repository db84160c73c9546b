/* Makes a random program, which is defined and ends for all inputs, and inputs for it. */
#ifndef GV_SUITES_SHADER_PROGRAM_GENERATOR_H
#define GV_SUITES_SHADER_PROGRAM_GENERATOR_H

#include "suites/shader/program/evaluator.h"

enum {
    GV_PROGRAM_DISPATCHES = 16,
    GV_PROGRAM_DISPATCH_CASES = 2 * GV_PROGRAM_GROUP_SIZE, /* which share their pushed words */
};

void gv_generate_program(uint64_t seed, struct gv_program *program);

struct gv_program_inputs gv_generate_inputs(uint64_t seed, uint32_t index);

#endif
