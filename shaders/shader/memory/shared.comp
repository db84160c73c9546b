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
    uint choices;
    load(choices);
    load(ones[gl_LocalInvocationIndex]);
    load(twos[gl_LocalInvocationIndex]);
    load(threes[gl_LocalInvocationIndex]);
    load(fours[gl_LocalInvocationIndex]);
    barrier();
    uint partner = choices & (GROUP_SIZE - 1u);
    store(ones[partner]);
    store(twos[partner]);
    store(threes[partner]);
    store(fours[partner]);
    leave_receipt();
}
