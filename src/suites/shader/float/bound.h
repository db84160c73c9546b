/* Interval arithmetic for what Vulkan allows a float to be ("Precision and Operation of SPIR-V
 * Instructions"). As in its conformance tests, each step's range is rounded outwards. */
#ifndef GV_SUITES_SHADER_FLOAT_BOUND_H
#define GV_SUITES_SHADER_FLOAT_BOUND_H

#include "base/double_pair.h"
#include "vk/gpu.h"

struct gv_float_rules {
    struct gv_float_format format; /* it may have fewer fraction bits than its type */
    unsigned controls;             /* of enum gv_float_control */
};

struct gv_bound {
    const struct gv_float_rules *rules;
    double least;
    double most;
    /* Without rounding. Infinities, NaN and the sign of zero are as IEEE 754 has them. */
    struct gv_double_pair exact;
    double scale;      /* errors count in ULP of this: of the terms, where a sum cancels */
    bool is_undefined; /* the ends then mean nothing */
    /* A flushed denormal or a step is in the range, so an error says nothing of precision. */
    bool has_jump;
};

static inline double gv_least_normal(const struct gv_float_format *format)
{
    return gv_scaled(1, 1 - format->max_exponent);
}

static inline double gv_largest_float(const struct gv_float_format *format)
{
    return gv_scaled(2 - gv_scaled(1, -format->fraction_bits), format->max_exponent);
}

/* The distance from a number of that magnitude to the next larger one. */
double gv_ulp_at(const struct gv_float_format *format, double value);

/* The neighbours of a value in a format, infinities included. Only the sign of `low` counts. */
double gv_float_below(const struct gv_float_format *format, struct gv_double_pair value);
double gv_float_above(const struct gv_float_format *format, struct gv_double_pair value);

/* An input, which may be flushed if it is a denormal. */
struct gv_bound gv_operand_bound(const struct gv_float_rules *rules, double value);
struct gv_bound gv_constant_bound(const struct gv_float_rules *rules, double value);

/* These give `bound` new ends: a correctly rounded result in the range; one that may be off by the
 * larger of two errors; and what may be computed in place of a formula with the bound. */
struct gv_bound gv_rounded_bound(struct gv_bound bound, struct gv_double_pair least,
                                 struct gv_double_pair most);
struct gv_bound gv_approximate_bound(struct gv_bound bound, double ulps, double absolute);
struct gv_bound gv_inherited_bound(struct gv_bound bound);

/* Allows what either does. The exact value is a's. */
struct gv_bound gv_either_bound(struct gv_bound a, struct gv_bound b);

/* `a`, undefined or with a jump if `b` is. */
struct gv_bound gv_depending_on(struct gv_bound a, struct gv_bound b);

/* A function that only rises or only falls, applied without any error. */
struct gv_bound gv_mapped_bound(struct gv_bound a, double (*function)(double));

struct gv_bound gv_fnegate(struct gv_bound a);
struct gv_bound gv_fadd(struct gv_bound a, struct gv_bound b);
struct gv_bound gv_fsub(struct gv_bound a, struct gv_bound b);
struct gv_bound gv_fmul(struct gv_bound a, struct gv_bound b);
struct gv_bound gv_fdiv(struct gv_bound a, struct gv_bound b);
struct gv_bound gv_inverse_sqrt(struct gv_bound a);
struct gv_bound gv_fsqrt(struct gv_bound a);

/* A sum in any order. The dot product takes every `a_step`th of at most 4 components of a. */
struct gv_bound gv_fsum(const struct gv_bound *terms, uint32_t count);
struct gv_bound gv_fdot(const struct gv_bound *a, uint32_t a_step, const struct gv_bound *b,
                        uint32_t count);

#endif
