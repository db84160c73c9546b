/* The cases of shader.atomic.*. Each invocation sets a cell of its own, applies the operation to a
 * cell of its group, and reports what that returned and what its own cell holds in the end. */
#ifndef GV_SUITES_SHADER_MEMORY_ATOMIC_CASES_H
#define GV_SUITES_SHADER_MEMORY_ATOMIC_CASES_H

#include "harness/cases/cases.h"
#include "suites/shader/memory/atomic_reference.h"

/* These four are as in shaders/shader/memory/atomic.comp. */
enum gv_atomic_pattern {
    GV_ATOMIC_ALONE,           /* on its own cell, with hard values */
    GV_ATOMIC_DIVERGENT,       /* on one of a few cells */
    GV_ATOMIC_UNIFORM,         /* on the first cell, as the compiler can see */
    GV_ATOMIC_UNIFORM_OPERAND, /* the same, with the first invocation's operand */
    GV_ATOMIC_DIVERGENT_UNUSED,
    GV_ATOMIC_UNIFORM_UNUSED, /* these two drop what is returned */
    /* A cluster of groups has one cell, which starts as 0: its first word of the scratch plane. */
    GV_ATOMIC_ACROSS_GROUPS,
    GV_ATOMIC_PATTERN_COUNT,
};

enum {
    GV_ATOMIC_GROUP_SIZE = 128,
    GV_ATOMIC_CLUSTER_SIZE = 8 * GV_ATOMIC_GROUP_SIZE,

    /* The parts of a control word. */
    GV_ATOMIC_CELL_MASK = 0xff,
    GV_ATOMIC_IS_ACTIVE = 0x100,
    GV_ATOMIC_WRITES = 0x200, /* it exchanges in place of loading, to give loads something to see */
};

enum gv_atomic_input {
    GV_ATOMIC_INITIAL,
    GV_ATOMIC_OPERAND,
    GV_ATOMIC_COMPARATOR,
    GV_ATOMIC_CONTROL,
    GV_ATOMIC_INPUT_COUNT,
};

enum gv_atomic_output {
    GV_ATOMIC_RETURNED,
    GV_ATOMIC_FINAL,
    GV_ATOMIC_SCRATCH, /* only for cells in a buffer */
};

struct gv_atomic_subject {
    enum gv_number_type type;
    enum gv_atomic_op op;
    bool is_shared;
    enum gv_atomic_pattern pattern;
    uint32_t word_bytes;
    uint64_t seed;
};

static inline bool gv_drops_returned(enum gv_atomic_pattern pattern)
{
    return pattern == GV_ATOMIC_DIVERGENT_UNUSED || pattern == GV_ATOMIC_UNIFORM_UNUSED;
}

/* The functions of struct gv_cases. A wrong cell makes the case that reports it wrong. */
void gv_generate_atomics(const void *context, const struct gv_chunk *chunk);
void gv_judge_atomics(const void *context, const struct gv_chunk *chunk,
                      struct gv_case_counts *counts);
void gv_describe_atomic(const void *context, const struct gv_chunk *chunk, uint32_t index,
                        struct gv_case_error *error);
void gv_explain_atomic(const void *context, const struct gv_chunk *chunk, uint32_t index,
                       struct gv_explanation *explanation);

#endif
