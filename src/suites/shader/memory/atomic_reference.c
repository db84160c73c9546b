#include "suites/shader/memory/atomic_reference.h"

#include "suites/unit/numbers.h"

#include <stdlib.h>

static const struct gv_float_format *format_of(enum gv_number_type type)
{
    return &gv_number_formats[type].layout;
}

static uint64_t sign_of(enum gv_number_type type)
{
    return UINT64_C(1) << (gv_bits_of(type) - 1);
}

static bool is_less(enum gv_number_type type, uint64_t a, uint64_t b)
{
    if (gv_is_float(type)) {
        return gv_float_decode(format_of(type), a) < gv_float_decode(format_of(type), b);
    }
    uint64_t sign = (uint64_t)gv_is_signed(type) << 63;
    return (a ^ sign) < (b ^ sign);
}

static uint64_t add(enum gv_number_type type, uint64_t a, uint64_t b)
{
    if (!gv_is_float(type)) {
        return gv_widen(type, a + b);
    }
    const struct gv_float_format *format = format_of(type);
    return gv_float_encode(format, gv_float_decode(format, a) + gv_float_decode(format, b));
}

uint64_t gv_atomic_apply(const struct gv_atomic *atomic, uint64_t before)
{
    enum gv_number_type type = atomic->type;
    uint64_t operand = atomic->operand;
    switch (atomic->op) {
    case GV_ATOMIC_STORE:
    case GV_ATOMIC_EXCHANGE:
        return operand;
    case GV_ATOMIC_ADD:
        return add(type, before, operand);
    case GV_ATOMIC_MIN:
        return is_less(type, operand, before) ? operand : before;
    case GV_ATOMIC_MAX:
        return is_less(type, before, operand) ? operand : before;
    case GV_ATOMIC_COMPARE_EXCHANGE:
        return before == atomic->comparator ? operand : before;
    case GV_ATOMIC_INCREMENT:
        return gv_widen(type, before + 1);
    case GV_ATOMIC_DECREMENT:
        return gv_widen(type, before - 1);
    case GV_ATOMIC_SUB:
        return gv_widen(type, before - operand);
    case GV_ATOMIC_AND:
        return before & operand;
    case GV_ATOMIC_OR:
        return before | operand;
    case GV_ATOMIC_XOR:
        return before ^ operand;
    default:
        return before;
    }
}

static bool is_zero(enum gv_number_type type, uint64_t bits)
{
    return gv_is_float(type) && (bits & ~sign_of(type)) == 0;
}

/* A zero or a denormal. */
static bool is_tiny(enum gv_number_type type, uint64_t bits)
{
    return (bits & ~sign_of(type)) >> format_of(type)->fraction_bits == 0;
}

/* Without float controls, the sign of a zero may be ignored. */
static void allow_value(struct gv_allowed *allowed, enum gv_number_type type, uint64_t bits)
{
    if (gv_is_allowed(type, allowed, bits)) {
        return;
    }
    if (is_zero(type, bits)) {
        gv_allow_range(allowed, sign_of(type), 0);
    } else {
        gv_allow(allowed, bits);
    }
}

static void allow_flushed(struct gv_allowed *allowed, enum gv_number_type type, uint64_t bits)
{
    allow_value(allowed, type, bits);
    if (is_tiny(type, bits)) {
        allow_value(allowed, type, 0);
    }
}

/* Loads, stores and exchanges keep denormals. */
static bool may_flush(const struct gv_atomic *atomic)
{
    return gv_is_float(atomic->type) && atomic->op >= GV_ATOMIC_ADD;
}

static void allow_sum(struct gv_allowed *allowed, enum gv_number_type type, uint64_t a, uint64_t b)
{
    const struct gv_float_format *format = format_of(type);
    struct gv_double_pair sum =
        gv_exact_sum(gv_float_decode(format, a), gv_float_decode(format, b));
    if (fabs(sum.high) < gv_scaled(1, 1 - format->max_exponent)) {
        /* Such a sum is exact: a whole number of the least denormal. */
        double units = gv_scaled(fabs(sum.high), format->max_exponent - 1 + format->fraction_bits);
        allow_flushed(allowed, type, (uint64_t)units | (sum.high < 0 ? sign_of(type) : 0));
        return;
    }
    struct gv_interval rounded = gv_rounded(type, sum);
    uint64_t least = gv_float_encode(format, rounded.least);
    uint64_t most = gv_float_encode(format, rounded.most);
    if (!gv_is_allowed(type, allowed, least) || !gv_is_allowed(type, allowed, most)) {
        gv_allow_range(allowed, least, most);
    }
}

struct gv_allowed gv_atomic_may_return(const struct gv_atomic *atomic, uint64_t before)
{
    struct gv_allowed allowed = {0};
    (may_flush(atomic) ? allow_flushed : allow_value)(&allowed, atomic->type, before);
    return allowed;
}

struct gv_allowed gv_atomic_may_leave(const struct gv_atomic *atomic, uint64_t before)
{
    enum gv_number_type type = atomic->type;
    struct gv_allowed allowed = {0};
    if (!may_flush(atomic)) {
        allow_value(&allowed, type, gv_atomic_apply(atomic, before));
        return allowed;
    }
    /* Each operand may be flushed or not. */
    for (unsigned flushed = 0; flushed < 4; flushed++) {
        struct gv_atomic seen = *atomic;
        uint64_t old = flushed & 1 && is_tiny(type, before) ? 0 : before;
        seen.operand = flushed & 2 && is_tiny(type, seen.operand) ? 0 : seen.operand;
        if (atomic->op == GV_ATOMIC_ADD) {
            allow_sum(&allowed, type, old, seen.operand);
        } else {
            allow_flushed(&allowed, type, gv_atomic_apply(&seen, old));
        }
    }
    return allowed;
}

static int compare_steps(const void *first, const void *second)
{
    uint64_t a = ((const struct gv_atomic_step *)first)->before;
    uint64_t b = ((const struct gv_atomic_step *)second)->before;
    return GV_ORDER(a, b);
}

/* The first of the sorted steps that found `value` or more. */
static uint32_t first_step_from(const struct gv_atomic_step *steps, uint32_t count, uint64_t value)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (steps[middle].before < value) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

/* The order is a trail through every edge of a graph of values, which Hierholzer's algorithm finds
 * from its end backwards. Where there is none, the steps that it gives do not join or are too few.
 */
bool gv_order_atomic_steps(struct gv_atomic_step *steps, uint32_t count, uint64_t *value)
{
    qsort(steps, count, sizeof *steps, compare_steps);
    uint16_t taken[GV_MAX_ATOMIC_STEPS + 1] = {0}; /* of the steps from a value, at the first */
    const struct gv_atomic_step *path[GV_MAX_ATOMIC_STEPS];
    uint32_t depth = 0;
    uint64_t last = *value;
    uint64_t needed = 0;
    for (uint32_t placed = 0; placed < count;) {
        uint64_t held = depth > 0 ? path[depth - 1]->after : *value;
        uint32_t first = first_step_from(steps, count, held);
        uint32_t next = first + taken[first];
        if (next < count && steps[next].before == held) {
            taken[first]++;
            path[depth++] = &steps[next];
        } else if (depth == 0 || (placed > 0 && held != needed)) {
            return false;
        } else {
            last = placed++ == 0 ? held : last;
            needed = path[--depth]->before;
        }
    }
    *value = last;
    return true;
}
