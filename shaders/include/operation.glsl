// The device's side of src/harness/cases/operation.h: load() and store() of any scalar or vector,
// each from the next planes. Define WIDE_WORDS first if a value has 64 bits. A shader needs the
// features only of the types that it calls them with.
//
// Choose the operation with `switch (push.operation)`: a reproducer then keeps one case of it.

#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require

#ifdef WIDE_WORDS
#define WORD uvec2
#define LOW_WORD(word) word.x
#define WHOLE_WORD(low) uvec2(low, 0u)
#else
#define WORD uint
#define LOW_WORD(word) word
#define WHOLE_WORD(low) low
#endif

layout(local_size_x_id = 0) in;

#include "cases.glsl"

uint loaded_planes = 0u;

// A shader may define both first, to keep the words in variables.
#ifndef NEXT_INPUT
#define NEXT_INPUT load_input(loaded_planes++)
#define ADD_OUTPUT(word) store_result(work, word)
#endif

// FROM and TO are expressions of `word` and of `value`.
#define SCALAR_ACCESS(type, FROM, TO)                                                              \
    void load(out type value)                                                                      \
    {                                                                                              \
        WORD word = NEXT_INPUT;                                                                    \
        value = FROM;                                                                              \
    }                                                                                              \
    void store(type value)                                                                         \
    {                                                                                              \
        ADD_OUTPUT(TO);                                                                            \
    }

#define ACCESS(type, two, three, four, FROM, TO)                                                   \
    SCALAR_ACCESS(type, FROM, TO)                                                                  \
    void load(out two value)                                                                       \
    {                                                                                              \
        type x, y;                                                                                 \
        load(x);                                                                                   \
        load(y);                                                                                   \
        value = two(x, y);                                                                         \
    }                                                                                              \
    void load(out three value)                                                                     \
    {                                                                                              \
        type x, y, z;                                                                              \
        load(x);                                                                                   \
        load(y);                                                                                   \
        load(z);                                                                                   \
        value = three(x, y, z);                                                                    \
    }                                                                                              \
    void load(out four value)                                                                      \
    {                                                                                              \
        type x, y, z, w;                                                                           \
        load(x);                                                                                   \
        load(y);                                                                                   \
        load(z);                                                                                   \
        load(w);                                                                                   \
        value = four(x, y, z, w);                                                                  \
    }                                                                                              \
    void store(two value)                                                                          \
    {                                                                                              \
        store(value.x);                                                                            \
        store(value.y);                                                                            \
    }                                                                                              \
    void store(three value)                                                                        \
    {                                                                                              \
        store(value.x);                                                                            \
        store(value.y);                                                                            \
        store(value.z);                                                                            \
    }                                                                                              \
    void store(four value)                                                                         \
    {                                                                                              \
        store(value.x);                                                                            \
        store(value.y);                                                                            \
        store(value.z);                                                                            \
        store(value.w);                                                                            \
    }

// clang-format off
ACCESS(bool, bvec2, bvec3, bvec4, (LOW_WORD(word) & 1u) != 0u, WHOLE_WORD(uint(value)))
ACCESS(int8_t, i8vec2, i8vec3, i8vec4, int8_t(LOW_WORD(word)), WHOLE_WORD(uint(int(value))))
ACCESS(uint8_t, u8vec2, u8vec3, u8vec4, uint8_t(LOW_WORD(word)), WHOLE_WORD(uint(value)))
ACCESS(int16_t, i16vec2, i16vec3, i16vec4, int16_t(LOW_WORD(word)), WHOLE_WORD(uint(int(value))))
ACCESS(uint16_t, u16vec2, u16vec3, u16vec4, uint16_t(LOW_WORD(word)), WHOLE_WORD(uint(value)))
ACCESS(int, ivec2, ivec3, ivec4, int(LOW_WORD(word)), WHOLE_WORD(uint(value)))
ACCESS(uint, uvec2, uvec3, uvec4, LOW_WORD(word), WHOLE_WORD(value))
ACCESS(float16_t, f16vec2, f16vec3, f16vec4, unpackFloat2x16(LOW_WORD(word)).x,
       WHOLE_WORD(packFloat2x16(f16vec2(value, float16_t(0)))))
ACCESS(float, vec2, vec3, vec4, uintBitsToFloat(LOW_WORD(word)), WHOLE_WORD(floatBitsToUint(value)))
#ifdef WIDE_WORDS
// PackDouble2x32 need not keep an infinity, a NaN or a denormal. OpBitcast must.
spirv_instruction(id = 124) double double_from_bits(uvec2 bits);
spirv_instruction(id = 124) uvec2 bits_of_double(double value);

ACCESS(int64_t, i64vec2, i64vec3, i64vec4, int64_t(packUint2x32(word)),
       unpackUint2x32(uint64_t(value)))
ACCESS(uint64_t, u64vec2, u64vec3, u64vec4, packUint2x32(word), unpackUint2x32(value))
ACCESS(double, dvec2, dvec3, dvec4, double_from_bits(word), bits_of_double(value))
#endif
// clang-format on
