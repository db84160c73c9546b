#version 450
// Keeps two lines of memory busy with atomics. It takes twice as long if one channel serves both.

layout(local_size_x = 128) in;

layout(push_constant) uniform Push
{
    uint addend;
    uint first_word_a;
    uint first_word_b;
    uint repeats;
}
push;

layout(binding = 0) buffer A
{
    uint a[];
};

layout(binding = 1) buffer B
{
    uint b[];
};

const uint LINE_WORDS = 32;

void main()
{
    // A word to a lane, since drivers merge atomics on one address.
    uint word = gl_LocalInvocationID.x % LINE_WORDS;
    if (gl_LocalInvocationID.x < gl_WorkGroupSize.x / 2) {
        for (uint i = 0; i < push.repeats; i++) {
            atomicAdd(a[push.first_word_a + word], push.addend + i);
        }
    } else {
        for (uint i = 0; i < push.repeats; i++) {
            atomicAdd(b[push.first_word_b + word], push.addend + i);
        }
    }
}
