#include "base/floats.h"

const struct gv_float_format gv_float16 = {16, 10, 15};
const struct gv_float_format gv_float32 = {32, 23, 127};
const struct gv_float_format gv_float64 = {64, 52, 1023};

double gv_float_decode(const struct gv_float_format *format, uint64_t bits)
{
    if (format->bits == 64) {
        return gv_double_from(bits);
    }
    uint32_t one = UINT32_C(1) << format->fraction_bits;
    uint32_t fraction = (uint32_t)bits & (one - 1);
    int top_field = 2 * format->max_exponent + 1;
    int field = (int)(bits >> format->fraction_bits & (uint32_t)top_field);
    int unit = field - format->max_exponent - format->fraction_bits;
    double magnitude = 0;
    if (field == top_field) {
        magnitude = fraction ? (double)NAN : HUGE_VAL;
    } else {
        magnitude = field ? gv_scaled(one + fraction, unit) : gv_scaled(fraction, unit + 1);
    }
    return gv_double_from(gv_double_bits(magnitude) | bits >> (format->bits - 1) << 63);
}

uint64_t gv_float_encode(const struct gv_float_format *format, double value)
{
    uint64_t bits = gv_double_bits(value);
    if (format->bits == 64) {
        return bits;
    }
    uint64_t sign = bits >> 63 << (format->bits - 1);
    if (value == 0) {
        return sign;
    }
    int field = gv_exponent_of(value) + format->max_exponent;
    return sign | (uint64_t)field << format->fraction_bits |
           bits << 12 >> (64 - format->fraction_bits);
}
