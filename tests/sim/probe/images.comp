// A texel as fetched, as sampled, after a trip through a storage image, and in the next level.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "probe.glsl"

layout(binding = 1) uniform sampler2D source;
layout(binding = 2, rgba8) coherent uniform image2D target;

void main()
{
    vec4 texel = texelFetch(source, PIXEL, 0);
    SLOT(0) = packUnorm4x8(texel);
    SLOT(1) = packUnorm4x8(textureLod(source, (vec2(PIXEL) + 0.5) / SIDE, 0));
    imageStore(target, PIXEL, texel);
    SLOT(2) = packUnorm4x8(imageLoad(target, PIXEL));
    SLOT(3) = packUnorm4x8(texelFetch(source, PIXEL / 2, 1));
}
