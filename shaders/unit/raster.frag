// unit.raster: three flat colors, and every bit of the fraction of an interpolated float.
#version 450

layout(location = 0) flat in uvec3 colors;
layout(location = 1) in float value;

layout(location = 0) out vec4 blended;
layout(location = 1) out vec4 added;
layout(location = 2) out vec4 replaced;
layout(location = 3) out vec4 interpolated;

void main()
{
    blended = unpackUnorm4x8(colors.x);
    added = unpackUnorm4x8(colors.y);
    replaced = unpackUnorm4x8(colors.z);
    interpolated = unpackUnorm4x8(floatBitsToUint(value) | 0xff000000u);
}
