// unit.raster: a group reads a tile back after each render, a pixel in each lane.
//
// Tiles with the same triangles must have the same flat colors and stencil, so those go into the
// checksum. Depth, interpolation and the resolve may depend on the tile's place. Of those, the
// checksum gets whether they are in range, and how they differ between renders.
#version 450
#extension GL_GOOGLE_include_directive : require

#define HAS_START
#include "unit.glsl"

#include "tile.glsl"

layout(std430, binding = 3) buffer Scene
{
    Tile tiles[VARIANTS];
    uint variants[MAX_TILES];
    uvec2 history[]; // for each pixel, the sum of its digests in earlier renders, and their number
};

layout(binding = 4) uniform sampler2DMS blended;
layout(binding = 5) uniform sampler2DMS added;
layout(binding = 6) uniform sampler2DMS replaced;
layout(binding = 7) uniform sampler2DMS interpolated;
layout(binding = 8) uniform sampler2DMS depths;
layout(binding = 9) uniform sampler2D resolved;
layout(binding = 10) uniform usampler2DMS stencils;

const uint RESOLVE_ERROR = 2; // in steps; the error is less than this

uvec4 bytes_of(uint word)
{
    return uvec4(word) >> uvec4(0, 8, 16, 24) & 255;
}

void start()
{
    ivec2 at = ivec2(tile_corner(gl_WorkGroupID.x) + uvec2(lane % TILE_SIZE.x, lane / TILE_SIZE.x));
    uint pixel = gl_WorkGroupID.x * LANES + lane;
    uvec2 earlier = history[pixel];
    uint everything = 0;
    uint strays = 0;
    uvec4 total = uvec4(0);
    for (int i = 0; i < SAMPLES; i++) {
        uvec4 colors =
            uvec4(packUnorm4x8(texelFetch(blended, at, i)), packUnorm4x8(texelFetch(added, at, i)),
                  packUnorm4x8(texelFetch(replaced, at, i)),
                  packUnorm4x8(texelFetch(interpolated, at, i)));
        uint depth = floatBitsToUint(texelFetch(depths, at, i).x);
        // Every other render begins with the top bit inverted, and so ends that way.
        uint stencil = texelFetch(stencils, at, i).x ^ (earlier.y % 2 << 7);
        check(uvec4(colors.xyz, stencil << 8 | colors.w >> 24));
        record(i, uvec2(lane, stencil), uvec2(depth, 0), uvec2(0), colors);

        uvec4 limits = tiles[own_variant].limits[lane * SAMPLES + i];
        strays |= uint(depth - limits.x > limits.y);
        strays |= uint((colors.w - limits.z & INTERPOLATED_MASK) > limits.w) << 1;
        everything = fold(fold(everything, depth), colors.w);
        total += bytes_of(colors.x);
    }
    uint average = packUnorm4x8(texelFetch(resolved, at, 0));
    ivec4 error = abs(ivec4(SAMPLES * bytes_of(average) - total));
    strays |= uint(any(greaterThanEqual(error, ivec4(SAMPLES * RESOLVE_ERROR)))) << 2;
    everything = fold(fold(everything, average), digest);
    history[pixel] = earlier + uvec2(everything, 1);

    // The last render has an odd number before it, so the product loses no bit.
    uvec4 summary = uvec4(strays, earlier.x - earlier.y * everything, earlier.y, 0);
    check(summary);
    record(SAMPLES, uvec2(lane, average), uvec2(0), uvec2(0), summary);
}

void run_step(uint step, uint first)
{
}
