/* One SPIR-V instruction as a test sees it: its types, its values, and what its results may be. */
#ifndef GV_HARNESS_CASES_INSTRUCTION_H
#define GV_HARNESS_CASES_INSTRUCTION_H

#include "base/allowed.h"

enum {
    GV_MAX_OPERANDS = 4,
    GV_MAX_RESULTS = 2,
    GV_MAX_COMPONENTS = 16,
    GV_MAX_LITERALS = 4,
};

/* A scalar, a vector, or a matrix whose components are counted column by column. */
struct gv_value_type {
    enum gv_number_type number;
    uint8_t lanes;   /* 0 where there is no value */
    uint8_t columns; /* 0 unless it is a matrix */
};

static inline uint32_t gv_component_count(struct gv_value_type type)
{
    return (uint32_t)type.lanes * (type.columns ? type.columns : 1u);
}

struct gv_instruction {
    /* An opcode without its "Op", as "FAdd", or one of GLSL.std.450, as "GLSL.Tanh". NULL if the
     * results are not those of one instruction. */
    const char *name;
    struct gv_value_type operands[GV_MAX_OPERANDS];
    struct gv_value_type results[GV_MAX_RESULTS]; /* two are the members of a struct */
    uint32_t constant_operands;                   /* a bit for each that the compiler can see */
    uint32_t literals[GV_MAX_LITERALS];           /* words that follow the operands */
    uint32_t literal_count;
    unsigned float_controls; /* of enum gv_float_control, for each size of float that it has */
    bool is_precise;         /* it is decorated NoContraction */
};

/* The bits of each component, widened by gv_widen(). */
struct gv_values {
    uint64_t operands[GV_MAX_OPERANDS][GV_MAX_COMPONENTS];
    uint64_t results[GV_MAX_RESULTS][GV_MAX_COMPONENTS];
};

/* The first wrong word of a case. It starts as zeros. */
struct gv_explanation {
    uint32_t plane; /* of the outputs; the word's low bits are of this type */
    enum gv_number_type type;
    struct gv_allowed allowed;
    uint64_t ignored_bits; /* Vulkan leaves them undefined; they are cleared before comparing */

    /* Where `allowed` rests on other outputs that the driver may choose, such as subgroup ids or
     * the order of atomics: a bit for each of their planes. A reproducer gives a verdict only if
     * those come out the same, in `count` cases from the chunk's `first`, or with a count of 0 in
     * the whole work group. */
    struct {
        uint64_t planes;
        uint32_t first;
        uint32_t count;
    } given;

    /* Where the word is a result of one instruction on these operands: which, and which component.
     */
    struct gv_instruction instruction;
    struct gv_values values;
    uint32_t result;
    uint32_t component;
};

#endif
