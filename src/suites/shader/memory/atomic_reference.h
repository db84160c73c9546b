/* What atomic operations do, alone and in any order. Values are bits, as gv_widen() leaves them. */
#ifndef GV_SUITES_SHADER_MEMORY_ATOMIC_REFERENCE_H
#define GV_SUITES_SHADER_MEMORY_ATOMIC_REFERENCE_H

#include "base/allowed.h"

/* As in shaders/shader/memory/atomic.comp. Floats have the first GV_ATOMIC_FLOAT_OP_COUNT. */
enum gv_atomic_op {
    GV_ATOMIC_LOAD,
    GV_ATOMIC_STORE,
    GV_ATOMIC_EXCHANGE,
    GV_ATOMIC_ADD,
    GV_ATOMIC_MIN,
    GV_ATOMIC_MAX,
    GV_ATOMIC_COMPARE_EXCHANGE,
    GV_ATOMIC_INCREMENT,
    GV_ATOMIC_DECREMENT,
    GV_ATOMIC_SUB,
    GV_ATOMIC_AND,
    GV_ATOMIC_OR,
    GV_ATOMIC_XOR,
    GV_ATOMIC_OP_COUNT,
    GV_ATOMIC_FLOAT_OP_COUNT = GV_ATOMIC_COMPARE_EXCHANGE,
};

enum {
    GV_MAX_ATOMIC_STEPS = 1024
};

struct gv_atomic {
    enum gv_number_type type;
    enum gv_atomic_op op;
    uint64_t operand;
    uint64_t comparator;
};

/* What the operation leaves in a cell that held `before`. A sum of floats must be exact. */
uint64_t gv_atomic_apply(const struct gv_atomic *atomic, uint64_t before);

/* What it may return, and what it may leave. Floats must be finite, and so must their sum. */
struct gv_allowed gv_atomic_may_return(const struct gv_atomic *atomic, uint64_t before);
struct gv_allowed gv_atomic_may_leave(const struct gv_atomic *atomic, uint64_t before);

struct gv_atomic_step {
    uint64_t before;
    uint64_t after;
};

/* Whether the steps have an order in which the first finds `*value`, and each other one what the
 * last has left. If so, sets `*value` to what remains, which all such orders share. Sorts the
 * steps, of which there are at most GV_MAX_ATOMIC_STEPS. */
bool gv_order_atomic_steps(struct gv_atomic_step *steps, uint32_t count, uint64_t *value);

#endif
