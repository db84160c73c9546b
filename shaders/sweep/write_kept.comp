#version 450
// Writes a constant to the words that the modulo test keeps.
#extension GL_GOOGLE_include_directive : require

#include "sweep.glsl"

// Memory with ECC completes partial writes sooner if few wait in the cache. A group that is given
// ballast keeps others off its core with that much shared memory, and waits for each of its stores.
layout(constant_id = 4) const uint BALLAST_WORDS = 0;
shared uint ballast[BALLAST_WORDS + 1];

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
        if (BALLAST_WORDS > 0) {
            memoryBarrierBuffer();
        }
        work++;
    }
    if (BALLAST_WORDS > 0) {
        ballast[LANE] = work;
        work = ballast[LANE + push.zero];
    }
    end_group(span, work);
}
