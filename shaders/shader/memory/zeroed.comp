#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_null_initializer : require

// Shared memory with an initializer: a long array, or with STRUCTS several types. It is read, and
// then left dirty for the next work group. Reading that back keeps the compiler from dropping it.

#include "partners.glsl"

#ifdef STRUCTS
struct Item {
    uint word;
    vec3 vector;
    bool truth;
    mat2 matrix;
    uvec2 pairs[2];
};
shared Item items[GROUP_SIZE] = {};
shared uint single = {};

uint all_bits(uint share)
{
    Item item = items[share];
    uvec2 bits = floatBitsToUint(item.vector.xy) | floatBitsToUint(item.matrix[0]) |
                 floatBitsToUint(item.matrix[1]) | item.pairs[0] | item.pairs[1];
    return bits.x | bits.y | floatBitsToUint(item.vector.z) | item.word | uint(item.truth) | single;
}

void fill(uint word)
{
    vec2 numbers = vec2(uintBitsToFloat(word));
    items[lane] =
        Item(word, numbers.xxx, true, mat2(numbers, numbers), uvec2[](uvec2(word), uvec2(word)));
    if (lane == 0u) {
        single = 1u;
    }
}
#else
// A prime, so that no way of sharing out the zeroing comes out even.
const uint WORDS = 4001u;
shared uint words[WORDS] = {};

uint all_bits(uint share)
{
    uint bits = 0u;
    for (uint i = share; i < WORDS; i += GROUP_SIZE) {
        bits |= words[i];
    }
    return bits;
}

void fill(uint word)
{
    for (uint i = lane; i < WORDS; i += GROUP_SIZE) {
        words[i] = word;
    }
}
#endif

void main()
{
    // Not its own share, which it may have zeroed itself.
    store_result(0u, all_bits(GROUP_SIZE - 1u - lane));
    barrier();
    fill(load_input(1u) | 1u);
    barrier();
    store_result(1u, all_bits(partner));
    leave_receipt();
}
