// unit.registers: each lane keeps as many words alive as the device has registers for, and stirs
// them in a way that can be undone, so that no wrong bit is ever lost.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#define PERIODIC
#include "unit.glsl"

layout(constant_id = 0) const uint VECTORS = 12;

void run_step(uint step, uint first)
{
    uvec4 held[VECTORS];
    uvec4 random = uvec4(next(), next(), next(), next());
    [[unroll]] for (uint i = 0; i < VECTORS; i++)
    {
        held[i] = random;
        random = (random.yzwx ^ random >> 15) * 0x2c1b3c6du;
    }
    // A compiler cannot know this count, so it has to keep all the words through the loop.
    uint turns = 4 + push.key % 2;
    for (uint turn = 0; turn < turns; turn++) {
        [[unroll]] for (uint i = 0; i < VECTORS; i++)
        {
            held[i] = held[(i + 1) % VECTORS].yzwx - held[i];
        }
    }
    [[unroll]] for (uint i = 0; i < VECTORS; i++)
    {
        check(held[i]);
    }
}
