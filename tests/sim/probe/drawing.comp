// A pixel's color, depth and stencil in four slots each, by sample, and then its resolved color.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "probe.glsl"

layout(binding = 1) uniform sampler2DMS color;
layout(binding = 2) uniform sampler2D resolved;
layout(binding = 3) uniform sampler2DMS depth;
layout(binding = 4) uniform usampler2DMS stencil;

void main()
{
    for (int i = 0; i < 4; i++) {
        SLOT(i) = packUnorm4x8(texelFetch(color, PIXEL, i));
        SLOT(4 + i) = floatBitsToUint(texelFetch(depth, PIXEL, i).x);
        SLOT(8 + i) = texelFetch(stencil, PIXEL, i).x;
    }
    SLOT(12) = packUnorm4x8(texelFetch(resolved, PIXEL, 0));
}
