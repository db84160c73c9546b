#version 450
// Writes a constant to the words that the modulo test keeps.
#extension GL_GOOGLE_include_directive : require

#include "sweep.glsl"

layout(binding = 0) writeonly buffer Region
{
    uint words[];
};

void main()
{
    uint span = this_span();
    uint base = span * SPAN_WORDS;
    uint work = 0;
    begin_group();
    uint first = distance_to_kept(base) + LANE * push.modulus;
    for (uint word = first; word < SPAN_WORDS; word += GROUP_SIZE * push.modulus) {
        words[base + word] = push.key[0] ^ push.invert;
        work++;
    }
    end_group(span, work);
}
