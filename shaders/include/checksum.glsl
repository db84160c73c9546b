// What the shaders of the compute tests share: the twin of src/harness/checksum/workload.h.
#ifndef CHECKSUM_GLSL
#define CHECKSUM_GLSL

#include "core_id.glsl"
#include "hash.glsl"

const uint LANES = 128;

layout(local_size_x = LANES) in;

layout(push_constant) uniform Push
{
    uint nonce;
    uint key;
    uint steps;
    uint variants;
    uint tiles;
    uint inversion;
    uint filling;
    uint sampler_group;
}
push;

layout(binding = 0) writeonly buffer Answers
{
    uvec4 answers[];
};

uint keyed(uint index)
{
    return mix32(push.key + index);
}

uint variant()
{
    uint shift = mix32(push.key * (gl_WorkGroupID.x / push.variants)) >> 16;
    return (gl_WorkGroupID.x + shift) % push.variants;
}

uvec4 keyed_four(uint index)
{
    return uvec4(keyed(4 * index), keyed(4 * index + 1), keyed(4 * index + 2),
                 keyed(4 * index + 3));
}

uint fold(uint sum, uint value)
{
    sum = sum * 0x9e3779b1u + value;
    return (sum << 13) | (sum >> 19);
}

uint fold_four(uint sum, uvec4 values)
{
    return fold(fold(fold(fold(sum, values.x), values.y), values.z), values.w);
}

// The nonce and the work are not mixed: a faulty multiplier must spoil the result, not the receipt.
void store_answer(uint invocation, uint work, uint result)
{
    answers[invocation] = uvec4(push.nonce, work, CORE_ID, result);
}

void store_checksum(uint work, uint result)
{
    store_answer(gl_GlobalInvocationID.x, work, result);
}

#endif
