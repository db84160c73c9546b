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

static void avoid_tiny_differences(uint32_t width, int range, struct gv_geometry_block *block)
{
    double least = gv_scaled(1, -range);
    for (uint32_t lane = 0; lane < width; lane++) {
        double sign = lane == 0 ? -1 : 1;
        for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
            double a = block->a[lane][i];
            double b = block->b[lane][i];
            block->b[lane][i] = fabs(a - b) < least ? sign * a : b;
        }
    }
}

/* Where a case's values come from. */
struct source {
    uint64_t state;
    int lowest;
    int span;
};

static uint32_t style_of(uint32_t number)
{
    return number + (number >> 8);
}

static void safe_operands(const struct gv_geometry_form *form, uint64_t seed, uint32_t first,
                          struct gv_geometry_block *block)
{
    const struct gv_float_format format = *form->format;
    bool subtracts = form->function == GV_GEOMETRY_DISTANCE;
    int range = safe_range(&format);
    struct source sources[GV_GEOMETRY_BLOCK];
    for (uint32_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        struct source source = {seed + first + i, -range, 2 * range - (subtracts ? 1 : 0)};
        /* Mostly components of one size: a large one would hide errors in the others. */
        if (style_of(first + i) % 4 != 0) {
            source.lowest += (int)below(&source.state, (uint32_t)(source.span - NEAR_SPAN + 1));
            source.span = NEAR_SPAN;
        }
        sources[i] = source;
    }
    for (uint32_t lane = 0; lane < form->width; lane++) {
        for (uint32_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
            struct source *from = &sources[i];
            double a = random_value(&format, &from->state, from->lowest, from->span);
            block->a[lane][i] = a;
            /* Nearly equal vectors make cross and distance cancel. */
            block->b[lane][i] = style_of(first + i) % 4 == 1
                                    ? neighbour(&format, &from->state, a)
                                    : random_value(&format, &from->state, from->lowest, from->span);
        }
    }
    for (uint32_t i = 0; form->width > 1 && i < GV_GEOMETRY_BLOCK; i++) {
        if (style_of(first + i) % 16 == 2) {
            block->a[1 + below(&sources[i].state, form->width - 1)][i] = 0;
        }
    }
    if (subtracts) {
        avoid_tiny_differences(form->width, range, block);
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

static inline double full_range_value(uint64_t *state, uint32_t style, int lowest)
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
                                struct gv_geometry_block *block, size_t at)
{
    int lowest = (int)below(&state, 2047 - NEAR_SPAN + 1) - 1023;
    for (uint32_t i = 0; i < width; i++) {
        if (number < HARD_VALUES * HARD_VALUES) {
            /* Every pair of hard values, as (x, y, x, y) and (y, x, y, x). */
            double pair[] = {hard_value(number / HARD_VALUES), hard_value(number % HARD_VALUES)};
            block->a[i][at] = pair[i % 2];
            block->b[i][at] = pair[1 - i % 2];
        } else {
            block->a[i][at] = full_range_value(&state, number, lowest);
            block->b[i][at] = number % 8 == 7 ? neighbour(&gv_float64, &state, block->a[i][at])
                                              : full_range_value(&state, number, lowest);
        }
    }
}

void gv_geometry_operands(const struct gv_geometry_form *form, uint64_t seed, uint32_t first,
                          struct gv_geometry_block *restrict block)
{
    block->count = GV_GEOMETRY_BLOCK;
    if (!form->full_range) {
        safe_operands(form, seed, first, block);
        return;
    }
    for (uint32_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        full_range_operands(form->width, seed + first + i, first + i, block, i);
    }
}

void gv_geometry_store(const struct gv_float_format *format, const double *values, void *planes,
                       size_t at)
{
    if (format->bits == 64) {
        memcpy((uint64_t *)planes + at, values, GV_GEOMETRY_BLOCK * sizeof *values);
        return;
    }
    uint32_t *restrict words = (uint32_t *)planes + at;
    const struct gv_float_format narrow = *format;
    uint32_t rebias = (uint32_t)(1023 - narrow.max_exponent) << narrow.fraction_bits;
    for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        uint64_t bits = gv_double_bits(values[i]);
        uint32_t top = (uint32_t)(bits >> 32);
        uint32_t magnitude = (uint32_t)(bits << 1 >> (53 - narrow.fraction_bits)) - rebias;
        words[i] = top >> 31 << (narrow.bits - 1) | (top << 1 ? magnitude : 0);
    }
}

void gv_geometry_load(const struct gv_float_format *format, const void *planes, size_t at,
                      double *restrict values)
{
    if (format->bits == 64) {
        memcpy(values, (const uint64_t *)planes + at, GV_GEOMETRY_BLOCK * sizeof *values);
        return;
    }
    const uint32_t *words = (const uint32_t *)planes + at;
    const struct gv_float_format narrow = *format;
    uint32_t one = UINT32_C(1) << narrow.fraction_bits;
    uint32_t sign = UINT32_C(1) << (narrow.bits - 1);
    uint32_t rebias = (uint32_t)(127 - narrow.max_exponent) << 23;
    uint32_t special = 0; /* whether there is a denormal, an infinity or a NaN */
    for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        uint32_t magnitude = words[i] & (sign - 1);
        uint32_t widened = (magnitude << (23 - narrow.fraction_bits)) + rebias;
        values[i] = gv_float_from(words[i] >> (narrow.bits - 1) << 31 | (magnitude ? widened : 0));
        special |= (uint32_t)(magnitude != 0) & (magnitude - one >= sign - 2 * one);
    }
    for (size_t i = 0; special && i < GV_GEOMETRY_BLOCK; i++) {
        values[i] = gv_float_decode(format, words[i]);
    }
}
