/* Sums and products of doubles with nothing lost. Each step is assigned to a variable, since that
 * is what rounds it to a double on an x87. */
#ifndef GV_BASE_DOUBLE_PAIR_H
#define GV_BASE_DOUBLE_PAIR_H

#include "base/floats.h"

/* An unevaluated sum. */
struct gv_double_pair {
    double high;
    double low;
};

static inline struct gv_double_pair gv_exact_sum(double a, double b)
{
    double sum = a + b;
    double b_part = sum - a;
    double a_part = sum - b_part;
    return (struct gv_double_pair){sum, (a - a_part) + (b - b_part)};
}

/* Halves are cut from the bits: fma() is slow or wrong in some C libraries. */
static inline struct gv_double_pair gv_halves(double value)
{
    double high = gv_double_from(gv_double_bits(value) >> 27 << 27);
    return (struct gv_double_pair){high, value - high};
}

static inline struct gv_double_pair gv_exact_product(double a, double b)
{
    struct gv_double_pair x = gv_halves(a);
    struct gv_double_pair y = gv_halves(b);
    double rounded = a * b;
    return (struct gv_double_pair){rounded, x.high * y.high - rounded + x.high * y.low +
                                                x.low * y.high + x.low * y.low};
}

#endif
