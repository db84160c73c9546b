/* The smallest reproducer: a shader with one instruction, and one case for it. */
#ifndef GV_HARNESS_CASES_INSTRUCTION_SHADER_H
#define GV_HARNESS_CASES_INSTRUCTION_SHADER_H

#include "harness/cases/instruction.h"
#include "spirv/builder.h"

enum {
    /* Each does the same case. With only one, a compiler would know the operands to be uniform, and
     * might use other hardware for them. */
    GV_INSTRUCTION_INVOCATIONS = 2,
    GV_INSTRUCTION_RECEIPT = 1,
};

/* Bindings 0 and 1 have a row for each invocation, with a word for each component: of the operands
 * that are not constant, and of the results. The rows of both are equally long. Binding 2 has its
 * receipt. */
struct gv_instruction_shader {
    struct gv_words module; /* on the heap */
    uint32_t word_bytes;
    uint32_t row_words;
};

/* The module has no words if there is no such instruction, it has a type that is not a plain one,
 * or memory ran out. */
struct gv_instruction_shader gv_build_instruction(const struct gv_instruction *instruction,
                                                  const struct gv_values *values);

#endif
