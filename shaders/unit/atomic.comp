// unit.atomic: atomic operations on a word for each lane, in shared and in device memory.
#version 450
#extension GL_GOOGLE_include_directive : require

#define PERIODIC
#include "unit.glsl"

// Lanes contend for the words of a row, all with the same operation.
const uint ROW = 16;

shared uint shared_words[LANES];

layout(binding = 3) coherent buffer Words
{
    uint device_words[];
};

// Each lane has its word to itself, so what every operation returns is known.
#define ALONE(word)                                                                                \
    {                                                                                              \
        word = next();                                                                             \
        check(atomicAdd(word, next()));                                                            \
        check(atomicMin(word, next()));                                                            \
        check(atomicOr(word, next()));                                                             \
        check(atomicAnd(word, next()));                                                            \
        check(atomicMax(word, next()));                                                            \
        check(atomicXor(word, next()));                                                            \
        uint held = next();                                                                        \
        check(atomicExchange(word, held));                                                         \
        check(atomicCompSwap(word, held ^ (held & 1) << (held >> 27), next()));                    \
    }

// The outcome does not depend on the order. Single bits keep AND and OR from saturating.
#define TOGETHER(words, first)                                                                     \
    {                                                                                              \
        uint places = next();                                                                      \
        atomicAdd(words[first + places % ROW], next());                                            \
        atomicAdd(words[first + ROW + (places >> 4) % ROW], next());                               \
        atomicXor(words[first + 2 * ROW + (places >> 8) % ROW], next());                           \
        atomicMin(words[first + 3 * ROW + (places >> 12) % ROW], next());                          \
        atomicMax(words[first + 4 * ROW + (places >> 16) % ROW], next());                          \
        atomicAnd(words[first + 5 * ROW + (places >> 20) % ROW], ~(1u << next() % 32));            \
        atomicOr(words[first + 6 * ROW + (places >> 24) % ROW], 1u << next() % 32);                \
    }

void run_step(uint step, uint first)
{
    uint group = gl_GlobalInvocationID.x - gl_LocalInvocationIndex;
    ALONE(shared_words[lane])
    ALONE(device_words[group + lane])
    groupMemoryBarrier();
    barrier();
    TOGETHER(shared_words, 0)
    TOGETHER(device_words, group)
    groupMemoryBarrier();
    barrier();
    check(atomicExchange(shared_words[lane], 0));
    check(atomicExchange(device_words[group + lane], 0));
}
