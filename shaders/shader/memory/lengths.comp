#version 450
#extension GL_GOOGLE_include_directive : require

// The lengths of arrays that run to the end of the inputs, from several offsets and by several
// strides.

#include "partners.glsl"

// clang-format off
layout(std430, binding = 0) readonly buffer Triples { uint head[2]; uint tail[][3]; } triples;
layout(std430, binding = 0) readonly buffer Vectors { uint head; uvec3 tail[]; } vectors;
layout(std430, binding = 0) readonly buffer Rows { uint head[65]; uint tail[][25]; } rows;
// clang-format on

void main()
{
    store_result(0u, uint(inputs.length()));
    store_result(1u, uint(triples.tail.length()));
    store_result(2u, uint(vectors.tail.length()));
    store_result(3u, uint(rows.tail.length()));
    leave_receipt();
}
