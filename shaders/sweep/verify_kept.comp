#version 450
// Compares the words that the modulo test keeps with a constant.
#extension GL_GOOGLE_include_directive : require

#include "error_counts.glsl"

layout(binding = 0) restrict readonly buffer Region
{
    uint words[];
};

void main()
{
    uint span = this_span();
    uint base = span * SPAN_WORDS;
    uint work = 0;
    uint expected = push.key[0] ^ push.invert;
    uint stride = GROUP_SIZE * push.modulus;
    begin_counts();
    uint first = distance_to_kept(base) + LANE * push.modulus;
    [[dont_unroll]] for (; first < SPAN_WORDS; first += DEPTH * stride)
    {
        uint actual[DEPTH];
        uint differs = 0;
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            actual[i] = expected;
            if (first + i * stride < SPAN_WORDS) {
                actual[i] = words[base + first + i * stride];
                work++;
            }
        }
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            differs |= actual[i] ^ expected;
        }
        [[dont_flatten]] if (differs != 0)
        {
            [[unroll]] for (uint i = 0; i < DEPTH; i++)
            {
                uint word = first + i * stride;
                uvec4 in_place = uvec4(equal(uvec4(word % 4), uvec4(0, 1, 2, 3)));
                count_errors(word / 4, uvec4(actual[i]), in_place * (actual[i] ^ expected));
            }
        }
    }
    end_counts(span, work);
}
