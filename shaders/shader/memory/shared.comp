#version 450
#extension GL_GOOGLE_include_directive : require

// Each invocation leaves a T and a vector of each width in shared memory, and reads its partner's.
// NAME is as GLSL spells T in the names of vectors.

#include "operation.glsl"

#define JOIN(name, vector) name##vector
#define VECTOR(name, vector) JOIN(name, vector)

const uint GROUP_SIZE = 128u;

shared T ones[GROUP_SIZE];
shared VECTOR(NAME, vec2) twos[GROUP_SIZE];
shared VECTOR(NAME, vec3) threes[GROUP_SIZE];
shared VECTOR(NAME, vec4) fours[GROUP_SIZE];

void main()
{
    // Places move with the group. Else a copy of a group that lost its barrier would find the right
    // values, left by the copy before it, and the fault would look like a passing one of the chip.
    uint own = (gl_LocalInvocationIndex + gl_WorkGroupID.x) & (GROUP_SIZE - 1u);
    uint choices;
    load(choices);
    load(ones[own]);
    load(twos[own]);
    load(threes[own]);
    load(fours[own]);
    barrier();
    uint partner = (choices + gl_WorkGroupID.x) & (GROUP_SIZE - 1u);
    store(ones[partner]);
    store(twos[partner]);
    store(threes[partner]);
    store(fours[partner]);
    leave_receipt();
}
