// logic.signature: a generator of period 2^32 in each lane, and a checksum of all its states.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "checksum.glsl"

void main()
{
    uint multiplier = (push.key & ~7u) | 5u;
    uint increment = ~push.key | 1u;
    uint state = keyed(variant() * LANES + gl_LocalInvocationIndex);
    uint sum = 0;
    uint work = 0;
    for (; work < push.steps; work++) {
        state = state * multiplier + increment;
        sum = ((sum << 7) | (sum >> 25)) + state;
    }
    store_checksum(work, sum);
}
