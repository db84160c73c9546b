#version 450
// Writes a pattern.
#extension GL_GOOGLE_include_directive : require

#include "pattern.glsl"

layout(binding = 0) writeonly buffer Region
{
    uvec4 region[];
};

void main()
{
    uint span = this_span();
    uint base = span * SPAN_VECTORS;
    uint work = 0;
    begin_group();
    begin_pattern(base + LANE);
    [[dont_unroll]] for (uint tile = 0; tile < SPAN_VECTORS; tile += DEPTH * GROUP_SIZE)
    {
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            uint vector = base + ordered(tile + i * GROUP_SIZE + LANE);
            region[vector] = pattern(vector);
            work++;
        }
    }
    end_group(span, work);
}
