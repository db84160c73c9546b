#version 450
#extension GL_GOOGLE_include_directive : require

// Scalars and vectors of type T in buffers, or with PUSH in push constants; with NEIGHBOURS, an
// array of them. NAME is as GLSL spells T in the names of vectors, and FLOAT or SIGNED gives its
// kind. A narrow T is only converted, to and from W: that needs its storage feature, and no
// arithmetic in it.

#if BITS == 8
#extension GL_EXT_shader_8bit_storage : require
#elif BITS == 16
#extension GL_EXT_shader_16bit_storage : require
#else
#extension GL_EXT_shader_explicit_arithmetic_types : require
#endif

#define JOIN(name, vector) name##vector
#define VECTOR(name, vector) JOIN(name, vector)
#define T2 VECTOR(NAME, vec2)
#define T3 VECTOR(NAME, vec3)
#define T4 VECTOR(NAME, vec4)

// clang-format off
#define MEMBERS T a; T b; T2 c; T d[2]; T3 e; T f; T4 g;
// clang-format on

#ifdef PUSH
#define ARGUMENTS MEMBERS
#endif
#ifdef UNIFORM
#define LAYOUT std140
#define RECORD_BYTES (BITS == 64 ? 128 : 64)
#else
#define LAYOUT std430
#define RECORD_BYTES (2 * BITS)
#endif

#include "slots.glsl"

#if BITS == 64
#define W T
#define W2 T2
#define W3 T3
#define W4 T4
#elif defined(FLOAT)
#define W float
#define W2 vec2
#define W3 vec3
#define W4 vec4
#elif defined(SIGNED)
#define W int
#define W2 ivec2
#define W3 ivec3
#define W4 ivec4
#else
#define W uint
#define W2 uvec2
#define W3 uvec3
#define W4 uvec4
#endif

W take()
{
    uint word = take_word();
#if BITS == 64 && defined(FLOAT)
    return packDouble2x32(uvec2(word, take_word()));
#elif BITS == 64
    return packUint2x32(uvec2(word, take_word()));
#elif defined(FLOAT)
    return unpackHalf2x16(word).x;
#else
    return W(word);
#endif
}

void put(W value)
{
#if BITS == 64
#ifdef FLOAT
    uvec2 words = unpackDouble2x32(value);
#else
    uvec2 words = unpackUint2x32(value);
#endif
    put_word(words.x);
    put_word(words.y);
#elif defined(FLOAT)
    put_word(floatBitsToUint(value));
#else
    put_word(uint(value));
#endif
}

void put(W2 value)
{
    put(value.x);
    put(value.y);
}

void put(W3 value)
{
    put(value.xy);
    put(value.z);
}

void put(W4 value)
{
    put(value.xy);
    put(value.zw);
}

// The compiler cannot know that the array's second index is 1.
#define PUT_MEMBERS(record)                                                                        \
    put(W(record.a));                                                                              \
    put(W(record.b));                                                                              \
    put(W2(record.c));                                                                             \
    put(W(record.d[0]));                                                                           \
    put(W(record.d[min(push.count, 1u)]));                                                         \
    put(W3(record.e));                                                                             \
    put(W(record.f));                                                                              \
    put(W4(record.g))

#ifdef PUSH
void main()
{
    PUT_MEMBERS(push);
    finish();
}
#elif defined(NEIGHBOURS)
layout(std430, binding = 3) writeonly buffer Elements
{
    T elements[];
};

// Neighbouring invocations write neighbouring elements, or leave them out.
void main()
{
    const uint per_word = 32u / BITS;
    uint choices = load_input(0u);
    for (uint turn = 0u; turn < per_word; turn++) {
        W value = take();
        if ((choices >> turn & 1u) != 0u) {
            elements[(gl_WorkGroupID.x * per_word + turn) * 64u + gl_LocalInvocationIndex] =
                T(value);
        }
    }
    leave_receipt();
}
#else

struct Slot {
    MEMBERS
    uvec4 padding[(SLOT_BYTES - RECORD_BYTES) / 16];
};
BLOCKS(Slot, slots, column_major)

void load_members(uint slot)
{
    PUT_MEMBERS(slots_in[slot]);
}

#ifndef UNIFORM
void store_members(uint slot)
{
    slots_out[slot].a = T(take());
    slots_out[slot].b = T(take());
    slots_out[slot].c = T2(W2(take(), take()));
    slots_out[slot].d[0] = T(take());
    slots_out[slot].d[min(push.count, 1u)] = T(take());
    slots_out[slot].e = T3(W3(take(), take(), take()));
    slots_out[slot].f = T(take());
    slots_out[slot].g = T4(W4(take(), take(), take(), take()));
}

#endif

void main()
{
    switch (push.operation) {
    case LOAD:
        load_members(uniform_slot());
        break;
    case GATHER:
        load_members(chosen_slot());
        break;
#ifndef UNIFORM
    case STORE:
        store_members(own_slot());
        break;
#endif
    }
    finish();
}
#endif
