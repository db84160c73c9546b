// stress.compute: small matrix products, with factors from shared memory, in floating point and in
// integers. Every sum goes into a checksum. src/suites/stress/products.h says why all are exact.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#include "checksum.glsl"

layout(constant_id = 0) const uint FLOAT_DEPTH = 16;
layout(constant_id = 1) const uint TILE_ROWS = 16;

#include "traffic.glsl"

// The factors are windows on pools of random numbers, which move from one step to the next.
const uint PHASES = 8;
const uint PHASE_SHIFT = 8;
const uint POOL_VECTORS = 384;
const uint RIGHT_FACTORS = 256;

shared vec4 floats[POOL_VECTORS];
shared uvec4 integers[POOL_VECTORS];

void fill_pools()
{
    for (uint i = gl_LocalInvocationIndex; i < POOL_VECTORS; i += LANES, work++) {
        uvec4 random = keyed_four(i);
        integers[i] = random;
        floats[i] = vec4(ivec4(random >> 22) * 2 - 1023);
    }
    barrier();
}

// An 8 x 8 product in floating point, whose bits are added to one in integers.
uint lane_products(uint phase)
{
    uint left = phase * PHASE_SHIFT + gl_LocalInvocationIndex;
    uint right = phase * PHASE_SHIFT + gl_LocalInvocationIndex / 8 + RIGHT_FACTORS;

    vec4 sums[16];
    [[unroll]] for (uint i = 0; i < 16; i++)
    {
        sums[i] = vec4(1);
    }
    for (uint k = 0; k < FLOAT_DEPTH; k++, work++) {
        vec4 a[2] = {floats[left + 2 * k], floats[left + 2 * k + 1]};
        vec4 b[2] = {floats[right + 2 * k], floats[right + 2 * k + 1]};
        [[unroll]] for (uint i = 0; i < 16; i++)
        {
            sums[i] = fma(a[i % 2], vec4(b[i / 8][i / 2 % 4]), sums[i]);
        }
    }

    uvec4 a[2] = {integers[left], integers[left + 1]};
    uvec4 b[2] = {integers[right], integers[right + 1]};
    uint digest = 0;
    [[unroll]] for (uint i = 0; i < 16; i++)
    {
        digest = fold_four(digest, floatBitsToUint(sums[i]) + a[i % 2] * b[i / 8][i / 2 % 4]);
    }
    return digest;
}

void main()
{
    if (push.filling != 0) {
        fill_set(TILE_PERIOD);
        return;
    }
    fill_pools();
    uint sum = 0;
    uint traffic = 0;
    for (uint step = 0; step < push.steps; step++) {
        traffic = fold(traffic, load_tile(step, gl_LocalInvocationIndex));
        sum = fold(sum, lane_products(step % PHASES));
    }
    store_checksum(work, sum + traffic);
}
