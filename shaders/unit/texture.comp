// unit.texture: fetches and filtered reads of a texture in any format.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "unit.glsl"

layout(binding = 3) uniform sampler2D texels;

const uint TURNS = 12;
const uint FETCH = 0;
const uint FILTER = 1;

// Where the levels of 32, 16, 8 and 4 texels a side begin, and where they end.
const uvec4 STARTS = uvec4(0, 1024, 1280, 1344);
const uint TEXELS = 1360;
const uint STRIDE = 37; // prime to TEXELS

void check_read(uint operation, uvec3 at, vec4 color)
{
    check(floatBitsToUint(color));
    record(operation, at.xy, uvec2(at.z, 0), uvec2(0), floatBitsToUint(color));
}

void fetch(uint number)
{
    uint level = uint(number >= STARTS.y) + uint(number >= STARTS.z) + uint(number >= STARTS.w);
    number -= STARTS[level];
    uvec2 at = uvec2(number & (31 >> level), number >> (5 - level));
    check_read(FETCH, uvec3(at, level), texelFetch(texels, ivec2(at), int(level)));
}

// The coordinates are from -2 to 2. They, and the level of detail, are exact.
void sample_at_random(bool is_between_levels)
{
    uint u = next();
    uint v = next();
    vec2 at = vec2(ivec2(u, v) >> 14) * (1.0 / 65536);
    float lod = is_between_levels ? float(3 * (u & 0x3fff)) * (1.0 / 16384) : float(v & 3);
    check_read(FILTER, floatBitsToUint(vec3(at, lod)), textureLod(texels, at, lod));
}

// A group fetches every texel in each step, so the host sees them all.
void run_step(uint step, uint first)
{
    uint start = keyed(~first) >> 8;
    for (uint turn = 0; turn < TURNS; turn++) {
        fetch((start + (turn * LANES + lane) * STRIDE) % TEXELS);
        sample_at_random(turn % 2 == 1);
    }
}
