/* Runs a program on the host. */
#ifndef GV_SUITES_SHADER_PROGRAM_EVALUATOR_H
#define GV_SUITES_SHADER_PROGRAM_EVALUATOR_H

#include "suites/shader/program/tree.h"

enum {
    /* Of all loops in one invocation. lavapipe 22 ends a loop after 65,535 rounds of its lanes. */
    GV_PROGRAM_ROUNDS = 4096
};

struct gv_program_inputs {
    uint32_t loaded[GV_PROGRAM_INPUTS];
    uint32_t pushed[GV_PROGRAM_PUSHED];
};

struct gv_program_outputs {
    uint32_t words[GV_PROGRAM_OUTPUTS];
    uint32_t written; /* a bit for each */
};

/* False if it takes too many rounds, or does what Vulkan leaves undefined. */
bool gv_evaluate(const struct gv_program *program, const struct gv_program_inputs *inputs,
                 struct gv_program_outputs *outputs);

/* Whether an operator with this second operand is defined for every first one. */
bool gv_is_safe_operand(enum gv_operator op, uint32_t operand);

#endif
