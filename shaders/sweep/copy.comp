#version 450
// Copies spans, rotating each by push.order_key vectors.
#extension GL_GOOGLE_include_directive : require

#include "sweep.glsl"

layout(binding = 0) restrict writeonly buffer Region
{
    uvec4 region[];
};

layout(binding = 1) restrict readonly buffer Source
{
    uvec4 source[];
};

void main()
{
    uint span = this_span();
    uint base = span * SPAN_VECTORS;
    uint work = 0;
    begin_group();
    [[dont_unroll]] for (uint tile = 0; tile < SPAN_VECTORS; tile += DEPTH * GROUP_SIZE)
    {
        uvec4 data[DEPTH];
        uint loaded = 0;
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            data[i] = source[base + (tile + i * GROUP_SIZE + LANE + push.order_key) % SPAN_VECTORS];
            loaded |= data[i].x;
        }
        // A group that can hold its whole span writes it in one burst, which memory takes faster.
        if (DEPTH * GROUP_SIZE == SPAN_VECTORS) {
            await_loads(loaded);
        }
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            region[base + tile + i * GROUP_SIZE + LANE] = data[i];
            work++;
        }
    }
    end_group(span, work);
}
