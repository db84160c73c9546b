#include "suites/shader/geometry_inputs.h"

#include "base/random.h"

#include <float.h>

/* Squares of the first six overflow, or nearly; those of the next six underflow, or nearly. */
static const double hard_magnitudes[] = {
    0x1p+511, 0x1.8p+511, 0x1p+512,    DBL_MAX / 2, DBL_MAX, HUGE_VAL, 0x1p-511, 0x1.8p-512,
    0x1p-512, DBL_MIN,    0x1.8p-1050, 0x1p-1074,   0,       0x1p-23,  1,
};

enum {
    HARD_VALUES = 2 * GV_COUNT_OF(hard_magnitudes),
    /* The exponents of values "of one size" span this many. */
    NEAR_SPAN = 3,
};

static uint32_t below(uint64_t *state, uint32_t limit)
{
    return (uint32_t)((uint64_t)gv_random32(state) * limit >> 32);
}

/* A random sign and fraction, with an exponent from `lowest` to lowest + span - 1. */
static double random_value(const struct gv_float_format *format, uint64_t *state, int lowest,
                           int span)
{
    uint64_t random = gv_random64(state);
    int field = lowest + 1023 + (int)((random >> 52 & 0x7ff) * (uint32_t)span >> 11);
    uint64_t fraction = random << (64 - format->fraction_bits) >> 12;
    return gv_double_from(random >> 63 << 63 | (uint64_t)field << 52 | fraction);
}

/* `value` with some of the low bits of its fraction changed. */
static double neighbour(const struct gv_float_format *format, uint64_t *state, double value)
{
    uint32_t changed = 1 + below(state, (uint32_t)format->fraction_bits);
    uint64_t change = gv_random64(state) >> (64 - changed) << (52 - format->fraction_bits);
    return gv_double_from(gv_double_bits(value) ^ change);
}

/* Magnitudes from 2^-range to 2^range have normal squares, four of which can be added. */
static int safe_range(const struct gv_float_format *format)
{
    if (format->bits == 16) {
        return 6;
    }
    return format->bits == 32 ? 60 : 500;
}

static void avoid_tiny_differences(uint32_t width, int range, struct gv_geometry_operands *operands)
{
    for (uint32_t i = 0; i < width; i++) {
        if (gv_exponent_of(operands->a[i] - operands->b[i]) < -range) {
            operands->b[i] = i == 0 ? -operands->a[i] : operands->a[i];
        }
    }
}

static void safe_operands(const struct gv_geometry_form *form, uint64_t state, uint32_t style,
                          struct gv_geometry_operands *operands)
{
    const struct gv_float_format *format = form->format;
    bool subtracts = form->function == GV_GEOMETRY_DISTANCE;
    int range = safe_range(format);
    int lowest = -range;
    int span = 2 * range - (subtracts ? 1 : 0);
    /* Mostly components of one size: a large one would hide errors in the others. */
    if (style % 4 != 0) {
        lowest += (int)below(&state, (uint32_t)(span - NEAR_SPAN + 1));
        span = NEAR_SPAN;
    }
    for (uint32_t i = 0; i < form->width; i++) {
        operands->a[i] = random_value(format, &state, lowest, span);
        /* Nearly equal vectors make cross and distance cancel. */
        operands->b[i] = style % 4 == 1 ? neighbour(format, &state, operands->a[i])
                                        : random_value(format, &state, lowest, span);
    }
    if (style % 16 == 2 && form->width > 1) {
        operands->a[1 + below(&state, form->width - 1)] = 0;
    }
    if (subtracts) {
        avoid_tiny_differences(form->width, range, operands);
    }
}

static double hard_value(uint32_t number)
{
    return number % 2 ? -hard_magnitudes[number / 2] : hard_magnitudes[number / 2];
}

/* A NaN is always the same quiet one: an x87 changes the others as it loads them. */
static double random_pattern(uint64_t *state)
{
    uint64_t bits = gv_random64(state);
    return bits << 1 > gv_double_bits(HUGE_VAL) << 1 ? (double)NAN : gv_double_from(bits);
}

static double full_range_value(uint64_t *state, uint32_t style, int lowest)
{
    switch (style % 4) {
    case 0:
        return hard_value(below(state, HARD_VALUES));
    case 1:
        return below(state, 2) ? hard_value(below(state, HARD_VALUES)) : random_pattern(state);
    case 2:
        return random_pattern(state);
    default:
        return random_value(&gv_float64, state, lowest, NEAR_SPAN);
    }
}

static void full_range_operands(uint32_t width, uint64_t state, uint32_t number,
                                struct gv_geometry_operands *operands)
{
    int lowest = (int)below(&state, 2047 - NEAR_SPAN + 1) - 1023;
    for (uint32_t i = 0; i < width; i++) {
        if (number < HARD_VALUES * HARD_VALUES) {
            /* Every pair of hard values, as (x, y, x, y) and (y, x, y, x). */
            double pair[] = {hard_value(number / HARD_VALUES), hard_value(number % HARD_VALUES)};
            operands->a[i] = pair[i % 2];
            operands->b[i] = pair[1 - i % 2];
        } else {
            operands->a[i] = full_range_value(&state, number, lowest);
            operands->b[i] = number % 8 == 7 ? neighbour(&gv_float64, &state, operands->a[i])
                                             : full_range_value(&state, number, lowest);
        }
    }
}

void gv_geometry_operands(const struct gv_geometry_form *form, uint64_t seed, uint32_t number,
                          struct gv_geometry_operands *operands)
{
    if (form->full_range) {
        full_range_operands(form->width, seed + number, number, operands);
    } else {
        safe_operands(form, seed + number, number + (number >> 8), operands);
    }
}
