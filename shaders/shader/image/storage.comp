// Loads, stores and atomics on a storage image of the type IMAGE, with the qualifier FORMAT or with
// none. A case that writes has a texel of its own, and reads it back when its whole group has
// written: the tests of loads have held those to texels that the host made.
#version 450
#extension GL_GOOGLE_include_directive : require
#ifndef FORMAT
#extension GL_EXT_shader_image_load_formatted : require
#endif

#include "texels.glsl"

layout(constant_id = 0) const uint WIDTH = 1u;
layout(constant_id = 1) const uint HEIGHT = 1u;

#ifdef FORMAT
layout(binding = 4, FORMAT) coherent uniform IMAGE image;
#else
layout(binding = 4) coherent uniform IMAGE image;
#endif

PLACE place_of(uint index)
{
    return PLACE(uvec3(index % WIDTH, index / WIDTH % HEIGHT, index / (WIDTH * HEIGHT)));
}

TEXEL texel_of(uvec4 words)
{
#if defined(SIGNED) || defined(UNSIGNED)
    return TEXEL(words);
#else
    return uintBitsToFloat(words);
#endif
}

void wait_for_writes()
{
    memoryBarrierImage();
    barrier();
}

#ifdef ATOMICS
// Stores x and applies the operation with y, and z to compare. Gives its result, and the texel.
uvec4 run_atomic(TEXEL given)
{
    bool is_shared = push.operation == CONTENDED_ADD;
    PLACE place = place_of(CASE_INDEX - (is_shared ? gl_LocalInvocationID.x : 0u));
    if (!is_shared || gl_LocalInvocationID.x == 0u) {
        imageStore(image, place, given);
    }
    wait_for_writes();
    TEXEL result = TEXEL(0);
    switch (push.operation) {
    case ATOMIC_ADD:
        result.x = imageAtomicAdd(image, place, given.y);
        break;
    case ATOMIC_MIN:
        result.x = imageAtomicMin(image, place, given.y);
        break;
    case ATOMIC_MAX:
        result.x = imageAtomicMax(image, place, given.y);
        break;
    case ATOMIC_AND:
        result.x = imageAtomicAnd(image, place, given.y);
        break;
    case ATOMIC_OR:
        result.x = imageAtomicOr(image, place, given.y);
        break;
    case ATOMIC_XOR:
        result.x = imageAtomicXor(image, place, given.y);
        break;
    case ATOMIC_EXCHANGE:
        result.x = imageAtomicExchange(image, place, given.y);
        break;
    case ATOMIC_COMPARE_EXCHANGE:
        result.x = imageAtomicCompSwap(image, place, given.z, given.y);
        break;
    case CONTENDED_ADD:
        imageAtomicAdd(image, place, given.y);
        break;
    }
    wait_for_writes();
    result.y = imageLoad(image, place).x;
    return words_of(result);
}
#endif

void main()
{
    uvec4 point = load_point();
#ifdef ATOMICS
    finish(run_atomic(texel_of(point)));
#else
    uvec4 words = uvec4(0u);
    switch (push.operation) {
    case LOAD:
        words = words_of(imageLoad(image, PLACE(point)));
        break;
    case STORE:
        imageStore(image, place_of(CASE_INDEX), texel_of(point));
        wait_for_writes();
        words = words_of(imageLoad(image, place_of(CASE_INDEX)));
        break;
    case STORAGE_SIZE:
        words = words_of(imageSize(image));
        break;
    }
    finish(words);
#endif
}
