/* What one result may be, for the references of this folder. */
#ifndef GV_SUITES_SHADER_CROSS_LANE_BOUNDS_H
#define GV_SUITES_SHADER_CROSS_LANE_BOUNDS_H

#include "base/double_pair.h"
#include "harness/cases/chunk.h"
#include "harness/cases/instruction.h"

struct gv_bounds {
    bool is_undefined; /* Vulkan allows anything */
    struct gv_allowed right;
    struct gv_allowed coarse; /* allowed too, with a warning */
};

static inline struct gv_bounds gv_undefined_bounds(void)
{
    return (struct gv_bounds){.is_undefined = true};
}

static inline struct gv_bounds gv_exact_bounds(uint64_t bits)
{
    return (struct gv_bounds){.right = {{{bits, bits}}, .count = 1}};
}

static inline double gv_float_value(enum gv_number_type type, uint64_t bits)
{
    return gv_float_decode(&gv_number_formats[type].layout, bits);
}

/* Of zero, or of a value in the type's normal range, which is cut towards zero. */
static inline uint64_t gv_float_bits(enum gv_number_type type, double value)
{
    return gv_float_encode(&gv_number_formats[type].layout, value);
}

/* Allows the floats within `error` of `value`, and the next one beyond each end. A zero may have
 * either sign, and a denormal may be flushed. Both ends must be within the type's range. */
void gv_allow_around(struct gv_allowed *allowed, enum gv_number_type type,
                     struct gv_double_pair value, double error);

/* A random normal float of either sign, with an exponent from `lowest` to `highest`. */
uint64_t gv_draw_normal_float(enum gv_number_type type, uint64_t *random, int lowest, int highest);

enum gv_case_verdict gv_judge_bounded(enum gv_number_type type, const struct gv_bounds *bounds,
                                      uint64_t bits);

/* All that does not fail. */
static inline const struct gv_allowed *gv_widest(const struct gv_bounds *bounds)
{
    return bounds->coarse.count > 0 ? &bounds->coarse : &bounds->right;
}

/* Writes the expected and the actual value. */
void gv_describe_bounded(enum gv_number_type type, const struct gv_bounds *bounds, uint64_t bits,
                         struct gv_case_error *error);

#endif
