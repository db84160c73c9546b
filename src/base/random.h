/* Hashes and seeded streams. shaders/include/hash.glsl holds the same gv_mix32(). */
#ifndef GV_BASE_RANDOM_H
#define GV_BASE_RANDOM_H

#include <stdint.h>

/* A bijection in which every input bit reaches every output bit. */
static inline uint32_t gv_mix32(uint32_t x)
{
    x = (x ^ (x >> 16)) * UINT32_C(0x7feb352d);
    x = (x ^ (x >> 15)) * UINT32_C(0x846ca68b);
    return x ^ (x >> 16);
}

/* The next value of the SplitMix64 stream whose state is `state`. Any state will do. */
static inline uint64_t gv_random64(uint64_t *state)
{
    uint64_t x = *state += UINT64_C(0x9e3779b97f4a7c15);
    x = (x ^ (x >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    x = (x ^ (x >> 27)) * UINT64_C(0x94d049bb133111eb);
    return x ^ (x >> 31);
}

static inline uint32_t gv_random32(uint64_t *state)
{
    return (uint32_t)(gv_random64(state) >> 32);
}

#endif
