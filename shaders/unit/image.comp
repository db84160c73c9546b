// unit.texture: each invocation stores texels to an image, and another of its group reads them.
#version 450
#extension GL_GOOGLE_include_directive : require

#define PERIODIC
#include "unit.glsl"

layout(binding = 3, rgba8ui) uniform coherent uimage2D image;

const uint TURNS = 4;
const uint WIDTH = 1024;

ivec2 texel_of(uint owner)
{
    uint number = gl_WorkGroupID.x * LANES + owner;
    return ivec2(number % WIDTH, number / WIDTH);
}

void wait_for_group()
{
    memoryBarrierImage();
    barrier();
}

void run_step(uint step, uint first)
{
    for (uint turn = 0; turn < TURNS; turn++) {
        imageStore(image, texel_of(lane), uvec4(next()) >> uvec4(0, 8, 16, 24) & 255);
        wait_for_group();
        check(imageLoad(image, texel_of(LANES - 1 - lane)));
        wait_for_group();
    }
}
