#version 450
// Compares the region with a pattern. With INVERT, it leaves the pattern's complement behind.
#extension GL_GOOGLE_include_directive : require

#include "error_counts.glsl"

#include "pattern.glsl"

#ifdef INVERT
#define ACCESS
#else
#define ACCESS readonly
#endif

layout(binding = 0) restrict ACCESS buffer Region
{
    uvec4 region[];
};

void main()
{
    uint span = this_span();
    uint base = span * SPAN_VECTORS;
    uint work = 0;
    begin_counts();
    begin_pattern(base + LANE);
    [[dont_unroll]] for (uint tile = 0; tile < SPAN_VECTORS; tile += DEPTH * GROUP_SIZE)
    {
        uvec4 actual[DEPTH];
        uvec4 expected[DEPTH];
        uvec4 differs = uvec4(0);
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            actual[i] = region[base + ordered(tile + i * GROUP_SIZE + LANE)];
        }
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            expected[i] = pattern(base + ordered(tile + i * GROUP_SIZE + LANE));
            differs |= actual[i] ^ expected[i];
            work++;
        }
        [[dont_flatten]] if (differs != uvec4(0))
        {
            [[unroll]] for (uint i = 0; i < DEPTH; i++)
            {
                count_errors(ordered(tile + i * GROUP_SIZE + LANE), actual[i],
                             actual[i] ^ expected[i]);
            }
        }
#ifdef INVERT
        // Only now that the loads are in: a store that overtakes the load of its line stalls.
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            region[base + ordered(tile + i * GROUP_SIZE + LANE)] = ~expected[i];
        }
#endif
    }
    end_counts(span, work);
}
