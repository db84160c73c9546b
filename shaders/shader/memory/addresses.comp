#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#ifdef INT64
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif

// Buffer addresses, as 64-bit integers with INT64 and else as pairs of words. The arguments are
// those of the inputs, the outputs and the scratch plane. Results are stored through an address
// too. STORED and CAST are shaders of their own, since a real compiler crashes on each.

#include "partners.glsl"

const uint LOAD = 0u, SELECT = 1u, ATOMIC = 2u, VECTORS = 3u, ARITHMETIC = 4u, COMPARE = 5u;
const uint INPUTS = 0u, OUTPUTS = 1u, SCRATCH = 2u;

// clang-format off
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
layout(buffer_reference, buffer_reference_align = 4) buffer LooseVector { uvec4 value; };
layout(buffer_reference, buffer_reference_align = 16) buffer AlignedVector { uvec4 value; };
layout(buffer_reference, buffer_reference_align = 4) buffer SignedWord { int value; };
    // clang-format on

#ifdef INT64
#define ADDRESS uint64_t
#else
#define ADDRESS uvec2
#endif

ADDRESS address_of(uint binding, uint word)
{
    uvec2 start = uvec2(push.arguments[2u * binding], push.arguments[2u * binding + 1u]);
#ifdef INT64
    return packUint2x32(start) + 4u * word;
#else
    uint low = start.x + 4u * word;
    return uvec2(low, start.y + uint(low < start.x));
#endif
}

// Of the value of an invocation of this group.
ADDRESS value_address(uint invocation)
{
    return address_of(INPUTS, push.count + gl_WorkGroupID.x * GROUP_SIZE + invocation);
}

Word value_of(uint invocation)
{
    return Word(value_address(invocation));
}

void put(uint result)
{
    Word(address_of(OUTPUTS, work * push.count + CASE_INDEX)).value = result;
    work++;
}

#ifdef INT64
void compare()
{
    uint64_t first = uint64_t(value_of(choices & 3u));
    uint64_t second = uint64_t(value_of(choices >> 2 & 3u));
    put(uint(first == second));
    put(uint(first != second));
    put(uint(int(uint64_t(value_of(partner)) - uint64_t(value_of(lane))) >> 2));
}
#elif defined(STORED)
layout(std430, binding = 3) coherent buffer Pointers
{
    Word pointers[];
};

// The group's part of the scratch plane has room for a pointer to every second value. They are
// cleared again, so that the plane does not depend on where the buffers lie.
uint follow_stored_pointer()
{
    uint first = gl_WorkGroupID.x * (GROUP_SIZE / 2u);
    bool stores = lane < GROUP_SIZE / 2u;
    if (stores) {
        pointers[first + lane] = value_of(2u * lane + 1u);
    }
    memoryBarrierBuffer();
    barrier();
    Word pointer = pointers[first + (partner >> 1)];
    uint value = ((partner & 1u) != 0u ? pointer : value_of(partner)).value;
    memoryBarrierBuffer();
    barrier();
    if (stores) {
        pointers[first + lane] = Word(uvec2(0u));
    }
    return value;
}
#else
uint read_atomically()
{
    uint first = gl_WorkGroupID.x * GROUP_SIZE;
    atomicAdd(Word(address_of(SCRATCH, first + lane)).value, load_input(1u));
    memoryBarrierBuffer();
    barrier();
    return atomicOr(Word(address_of(SCRATCH, first + partner)).value, 0u);
}

void put_vector(uvec4 vector)
{
    for (uint i = 0u; i < 4u; i++) {
        put(vector[i]);
    }
}
#endif

void main()
{
#if defined(STORED)
    put(follow_stored_pointer());
#elif defined(CAST)
    put(uint(SignedWord(value_of(partner)).value));
#else
    switch (push.operation) {
    case LOAD:
        put(value_of(partner).value);
        break;
#ifdef INT64
    case ARITHMETIC:
        put((value_of(lane) + (int(partner) - int(lane))).value);
        break;
    case COMPARE:
        compare();
        break;
#else
    case SELECT: {
        Word even = value_of(partner & ~1u);
        Word odd = value_of(partner | 1u);
        put(((partner & 1u) != 0u ? odd : even).value);
        break;
    }
    case ATOMIC:
        put(read_atomically());
        break;
    case VECTORS:
        put_vector(LooseVector(value_address(partner >> 1)).value);
        put_vector(AlignedVector(value_address(partner & ~3u)).value);
        break;
#endif
    }
#endif
    leave_receipt();
}
