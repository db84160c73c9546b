/* Counting and finding bits, and other arithmetic on whole numbers. */
#ifndef GV_BASE_BITS_H
#define GV_BASE_BITS_H

#include <stdint.h>

static inline uint32_t gv_count_bits(uint64_t mask)
{
    return (uint32_t)__builtin_popcountll(mask);
}

/* Of a mask that is not 0. */
static inline uint32_t gv_lowest_bit(uint64_t mask)
{
    return (uint32_t)__builtin_ctzll(mask);
}

/* The largest power of two that is at most `value`; 1 for 0. */
static inline uint32_t gv_floor_power_of_two(uint32_t value)
{
    return UINT32_C(1) << (31 - __builtin_clz(value | 1));
}

/* The greatest. */
static inline uint64_t gv_common_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

#endif
