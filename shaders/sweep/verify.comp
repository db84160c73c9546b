#version 450
// Compares the region with a pattern. With INVERT, it leaves the pattern's complement behind. With
// MODULO, the pattern is that of the modulo test.
#extension GL_GOOGLE_include_directive : require

#include "error_counts.glsl"

#ifdef MODULO
#include "modulo_pattern.glsl"
#else
#include "pattern.glsl"
#endif

#ifdef INVERT
#define ACCESS
#else
#define ACCESS readonly
#endif

layout(binding = 0) restrict ACCESS buffer Region
{
    uvec4 region[];
};

// Only a deep tile keeps its differences: in another they would cost registers.
const bool IS_DEEP = DEPTH > 2;

// Counts one vector at a time, and makes the pattern again from `stream`. So it takes few
// registers, and little of the instruction cache, from the loop that finds nothing.
void count_deep_tile(uint base, uint tile, uint stream, uvec4 differences[DEPTH])
{
    stream_state = stream;
    [[dont_unroll]] for (uint i = 0; i < DEPTH; i++)
    {
        uint vector = ordered(tile + i * GROUP_SIZE + LANE);
        count_errors(vector, pattern(base + vector) ^ differences[0], differences[0]);
        [[unroll]] for (uint next = 1; next < DEPTH; next++)
        {
            differences[next - 1] = differences[next];
        }
    }
}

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
        uvec4 differences[DEPTH];
        uvec4 differs = uvec4(0);
        uint stream = stream_state;
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            actual[i] = region[base + ordered(tile + i * GROUP_SIZE + LANE)];
        }
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            expected[i] = pattern(base + ordered(tile + i * GROUP_SIZE + LANE));
#ifdef MODULO
            actual[i] = excuse_kept(actual[i], expected[i]);
#endif
            differs |= actual[i] ^ expected[i];
            if (IS_DEEP) {
                differences[i] = actual[i] ^ expected[i];
            }
            work++;
        }
        [[dont_flatten]] if (differs != uvec4(0))
        {
            if (IS_DEEP) {
                count_deep_tile(base, tile, stream, differences);
            } else {
                [[unroll]] for (uint i = 0; i < DEPTH; i++)
                {
                    count_errors(ordered(tile + i * GROUP_SIZE + LANE), actual[i],
                                 actual[i] ^ expected[i]);
                }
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
