// In place of pattern.glsl: a constant, with its complement in the words that the modulo test
// keeps.
#ifndef MODULO_PATTERN_GLSL
#define MODULO_PATTERN_GLSL

#include "sweep.glsl"

layout(constant_id = 4) const bool SKIPS_KEPT = false;

// A stream, since a division for each vector would be slower than the memory. It serves the vectors
// GROUP_SIZE apart from begin_pattern()'s, and its state is the distance to the next kept word.
uint stream_state;
uint stream_stride;
uint kept_in_vector;

void begin_pattern(uint vector)
{
    stream_state = distance_to_kept(vector * 4);
    stream_stride = GROUP_SIZE * 4 % push.modulus;
    kept_in_vector = kept_among(4);
}

uvec4 pattern(uint vector)
{
    uvec4 is_kept = uvec4(kept_in_vector << min(stream_state, 4u)) >> uvec4(0, 1, 2, 3) & 1;
    stream_state = step_on(stream_state, stream_stride);
    return push.key[0] ^ push.invert ^ (0 - is_kept);
}

// With SKIPS_KEPT, the kept words count as right.
uvec4 excuse_kept(uvec4 actual, uvec4 expected)
{
    uvec4 kept = expected ^ push.key[0] ^ push.invert;
    return SKIPS_KEPT ? (actual & ~kept) | (expected & kept) : actual;
}

#endif
