// The data patterns. src/harness/sweep/pattern.c is their reference, and says what each is.
#ifndef PATTERN_GLSL
#define PATTERN_GLSL

#include "sweep.glsl"

const uint PATTERN_PAIR = 0;
const uint PATTERN_WALK = 1;
const uint PATTERN_RANDOM = 2;
const uint PATTERN_ADDRESS = 3;
const uint PATTERN_TOGGLE = 4;

const uint PARK_MILLER_MODULUS = 0x7fffffffu;
const uint PARK_MILLER_MULTIPLIER = 16807;

// 2^31 is 1 modulo 2^31 - 1, so the high part of the product is added to the low part.
uint park_miller_multiply(uint a, uint b)
{
    uint high;
    uint low;
    umulExtended(a, b << 1, high, low);
    uint sum = high + (low >> 1);
    return min(sum, sum - PARK_MILLER_MODULUS);
}

uint park_miller_skip(uint state, uint words)
{
    uint power = PARK_MILLER_MULTIPLIER;
    [[unroll]] for (uint bit = 0; bit < 28; bit++)
    {
        state = (words >> bit & 1) != 0 ? park_miller_multiply(state, power) : state;
        power = park_miller_multiply(power, power);
    }
    return state;
}

// PATTERN_RANDOM is a stream: it serves the vectors GROUP_SIZE apart from begin_pattern()'s.
uint stream_state = 0;
uint stream_stride;

void begin_pattern(uint vector)
{
    if (PATTERN == PATTERN_RANDOM) {
        stream_state = park_miller_skip(push.key[0], vector * 4);
        stream_stride = park_miller_skip(1, GROUP_SIZE * 4);
    }
}

uint hash_index(uvec2 index, uint key)
{
    return mix32(index.x + key) + index.y * 0x9e3779b9u;
}

uvec4 random_vector(uvec2 index)
{
    uvec4 words;
    words.x = stream_state;
    words.y = park_miller_multiply(words.x, PARK_MILLER_MULTIPLIER);
    words.z = park_miller_multiply(words.y, PARK_MILLER_MULTIPLIER);
    words.w = park_miller_multiply(words.z, PARK_MILLER_MULTIPLIER);
    stream_state = park_miller_multiply(stream_state, stream_stride);
    return words | (uvec4(hash_index(index, push.key[1])) << uvec4(0, 1, 2, 3) & 0x80000000u);
}

uint feistel_round(uint half_block, uint key)
{
    uint x = (half_block + key) * 0x7feb352du;
    return (x ^ (x >> 15)) * 0x846ca68bu;
}

uvec2 address_pair(uint low, uint high)
{
    high ^= feistel_round(low, push.key[0]);
    low ^= feistel_round(high, push.key[1]);
    high ^= feistel_round(low, push.key[2]);
    return uvec2(low, high);
}

uvec4 plain_pattern(uvec2 index)
{
    if (PATTERN == PATTERN_WALK) {
        return uvec4(1) << ((index.x * 4 + push.key[0] + uvec4(0, 1, 2, 3)) & 31);
    }
    if (PATTERN == PATTERN_RANDOM) {
        return random_vector(index);
    }
    if (PATTERN == PATTERN_ADDRESS) {
        uint high = index.y << 1 | index.x >> 31;
        return uvec4(address_pair(index.x << 1, high), address_pair(index.x << 1 | 1, high));
    }
    if (PATTERN == PATTERN_TOGGLE) {
        uint a = hash_index(index, push.key[0]);
        uint b = hash_index(index, push.key[1]);
        return (push.key[2] & 1) == 0 ? uvec4(a, ~a, b, ~b) : uvec4(a, b, ~a, ~b);
    }
    return uvec2(push.key[0], push.key[1]).xyxy;
}

// The data of vector `vector` of this dispatch.
uvec4 pattern(uint vector)
{
    uint carry;
    uint low = uaddCarry(push.first_vector.x, vector, carry);
    return plain_pattern(uvec2(low, push.first_vector.y + carry)) ^ push.invert;
}

#endif
