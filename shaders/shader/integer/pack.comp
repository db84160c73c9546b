// shader.pack.*: floats into a word, and out of it.
#version 450
#extension GL_GOOGLE_include_directive : require

#define INPUT_PLANES 4
#define OUTPUT_PLANES 4
#include "table.glsl"

const uint unorm8_id = 14u, snorm8_id = 15u, unorm16_id = 16u, snorm16_id = 17u;

// clang-format off
#define BOTH_WAYS(field, n, pack, unpack)                                                          \
    CASE_1(CODE(PAIR(f32, field), n), VECTOR(f32, n), pack(a))                                     \
    CASE_1(CODE(PAIR(field, f32), n), uint, unpack(a))

void operate()
{
    switch (OPERATION) {
    BOTH_WAYS(unorm8, 4, packUnorm4x8, unpackUnorm4x8)
    BOTH_WAYS(snorm8, 4, packSnorm4x8, unpackSnorm4x8)
    BOTH_WAYS(unorm16, 2, packUnorm2x16, unpackUnorm2x16)
    BOTH_WAYS(snorm16, 2, packSnorm2x16, unpackSnorm2x16)
    BOTH_WAYS(f16, 2, packHalf2x16, unpackHalf2x16)
    }
}
