/* Binary floating-point formats of 16, 32 and 64 bits. A double holds any of their values. */
#ifndef GV_BASE_FLOATS_H
#define GV_BASE_FLOATS_H

#include <math.h>
#include <stdint.h>
#include <string.h>

struct gv_float_format {
    uint32_t bits;
    int fraction_bits;
    int max_exponent; /* also the bias */
};

extern const struct gv_float_format gv_float16, gv_float32, gv_float64;

static inline uint64_t gv_double_bits(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double gv_double_from(uint64_t bits)
{
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline double gv_float_from(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return (double)value;
}

/* As ldexp(), which is several times slower. */
static inline double gv_scaled(double value, int exponent)
{
    if (exponent < -1022 || exponent > 1023) {
        return ldexp(value, exponent);
    }
    return value * gv_double_from((uint64_t)(exponent + 1023) << 52);
}

/* The e with 2^e <= |value| < 2^(e + 1); but -1023 for zero and for denormals. */
static inline int gv_exponent_of(double value)
{
    return (int)(gv_double_bits(value) >> 52 & 0x7ff) - 1023;
}

double gv_float_decode(const struct gv_float_format *format, uint64_t bits);

/* For a narrow format, `value` must be zero or in its normal range, and is cut towards zero. */
uint64_t gv_float_encode(const struct gv_float_format *format, double value);

#endif
