#version 450
// For --inject: flips the bits push.key[1] of word push.key[0] of one span.
#extension GL_GOOGLE_include_directive : require

#include "sweep.glsl"

layout(binding = 0) buffer Region
{
    uint words[];
};

void main()
{
    if (LANE == 0) {
        words[push.key[0]] ^= push.key[1];
        write_slot(0, 1, uvec3(0));
    }
}
