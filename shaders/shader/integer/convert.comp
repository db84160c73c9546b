// shader.convert.*: both ways between each type of the group ONE and each of the group OTHER, and
// the cases WITHIN one group. The types of a group need the same feature.
#version 450
#extension GL_GOOGLE_include_directive : require
#ifdef WITH_BF16
#extension GL_EXT_bfloat16 : require
#endif
#ifdef WITH_FLOAT8
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#endif

#define INPUT_PLANES 4
#define OUTPUT_PLANES 4
#include "table.glsl"

// clang-format off
#ifdef WITH_BF16
ACCESS(bfloat16_t, bf16vec2, bf16vec3, bf16vec4, uintBitsToBFloat16EXT(uint16_t(word)),
       uint(bfloat16BitsToUintEXT(value)))
#endif
#ifdef WITH_FLOAT8
ACCESS(floate4m3_t, fe4m3vec2, fe4m3vec3, fe4m3vec4, uintBitsToFloate4m3EXT(uint8_t(word)),
       uint(floate4m3BitsToUintEXT(value)))
ACCESS(floate5m2_t, fe5m2vec2, fe5m2vec3, fe5m2vec4, uintBitsToFloate5m2EXT(uint8_t(word)),
       uint(floate5m2BitsToUintEXT(value)))
#endif

#define CONVERT(from, to, n) CASE_1(CODE(PAIR(from, to), n), VECTOR(from, n), VECTOR(to, n)(a))
#define ONE_WAY(from, to) CONVERT(from, to, 1) CONVERT(from, to, 3) CONVERT(from, to, 4)
#define BOTH_WAYS(one, other) ONE_WAY(one, other) ONE_WAY(other, one)

#define CORE(X, t) X(i32, t) X(u32, t) X(f32, t) X(b, t)
#define INT8(X, t) X(i8, t) X(u8, t)
#define INT16(X, t) X(i16, t) X(u16, t)
#define INT64(X, t) X(i64, t) X(u64, t)
#define FLOAT16(X, t) X(f16, t)
#define FLOAT32(X, t) X(f32, t)
#define FLOAT64(X, t) X(f64, t)
#define BFLOAT16(X, t) X(bf16, t)
#define FLOAT8(X, t) X(fe4m3, t) X(fe5m2, t)
#define WITH_OTHERS(one, unused) OTHER(BOTH_WAYS, one)

#define WITHIN_CORE                                                                                \
    BOTH_WAYS(i32, u32) BOTH_WAYS(i32, f32) BOTH_WAYS(u32, f32)                                    \
    BOTH_WAYS(b, i32) BOTH_WAYS(b, u32) BOTH_WAYS(b, f32)
#define WITHIN_INT8 BOTH_WAYS(i8, u8)
#define WITHIN_INT16 BOTH_WAYS(i16, u16)
#define WITHIN_INT64 BOTH_WAYS(i64, u64)

void operate()
{
    switch (OPERATION) {
#ifdef ONE
    ONE(WITH_OTHERS, 0)
#endif
#ifdef WITHIN
    WITHIN
#endif
    }
}
