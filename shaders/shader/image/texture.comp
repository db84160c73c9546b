// One read or query of a texture of the type SAMPLER. A macro names each form that has other
// operations than the rest.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "texels.glsl"

// A constant, since a software driver compiles the whole shader again for each format and sampler.
layout(constant_id = 0) const uint OPERATION = 0u;

#ifdef SEPARATE
layout(binding = 4) uniform texture2D texels;
layout(binding = 5) uniform sampler state;
#define image SAMPLER(texels, state)
#else
layout(binding = 4) uniform SAMPLER image;
#endif

#if AXES == 1
#define POINT float
#elif AXES == 2
#define POINT vec2
#else
#define POINT vec3
#endif

#ifndef SLOPE
#define SLOPE POINT // the type of a gradient, which leaves out an array's layer
#endif

// As in src/suites/shader/image/texture_reference.c.
const ivec2 OFFSET = ivec2(-8, 7);
const ivec2 FOUR_OFFSETS[4] = {ivec2(-8, 3), ivec2(7, -8), ivec2(1, 7), ivec2(-2, -5)};

vec3 load_slope(uint plane)
{
    return uintBitsToFloat(
        uvec3(load_input(plane), load_input(plane + 1u), load_input(plane + 2u)));
}

void main()
{
    uvec4 given = load_point();
    vec4 point = uintBitsToFloat(given);
    int level = int(load_input(IN_LEVEL));
    float lod = intBitsToFloat(level);
    uint choice = load_input(IN_CHOICE);
    uvec4 words = uvec4(0u);
    switch (OPERATION) {
#if defined(BUFFER)
    case FETCH:
        words = words_of(texelFetch(image, PLACE(given)));
        break;
    case LEVEL_SIZE:
        words = words_of(textureSize(image));
        break;
#elif defined(MULTISAMPLED)
    case SAMPLES:
        words = words_of(textureSamples(image));
        break;
#elif defined(SHADOW)
    case SAMPLE:
        words = words_of(textureLod(image, vec3(point.xy, uintBitsToFloat(choice)), lod));
        break;
    case PROJECT:
        words =
            words_of(textureProjLod(image, vec4(point.xy, uintBitsToFloat(choice), point.z), lod));
        break;
    case GATHER:
        words = words_of(textureGather(image, point.xy, uintBitsToFloat(choice)));
        break;
#elif defined(EXTENDED_GATHER)
    case GATHER_OFFSET:
        words = words_of(textureGatherOffset(image, point.xy, OFFSET));
        break;
    case GATHER_ANY_OFFSET:
        words = words_of(
            textureGatherOffset(image, point.xy, ivec2(load_input(IN_DX), load_input(IN_DX + 1u))));
        break;
    case GATHER_FOUR_OFFSETS:
        words = words_of(textureGatherOffsets(image, point.xy, FOUR_OFFSETS));
        break;
#else
    case SAMPLE:
        words = words_of(textureLod(image, POINT(point), lod));
        break;
    case LEVEL_SIZE:
        words = words_of(textureSize(image, level));
        break;
    case LEVELS:
        words = words_of(textureQueryLevels(image));
        break;
#ifndef CUBE
    case FETCH:
        words = words_of(texelFetch(image, PLACE(given), level));
        break;
    case GRADIENT:
        words = words_of(
            textureGrad(image, POINT(point), SLOPE(load_slope(IN_DX)), SLOPE(load_slope(IN_DY))));
        break;
#endif
#ifdef GATHERS
    case GATHER: // its component must be a constant
        words = words_of(choice == 0u   ? textureGather(image, POINT(point), 0)
                         : choice == 1u ? textureGather(image, POINT(point), 1)
                         : choice == 2u ? textureGather(image, POINT(point), 2)
                                        : textureGather(image, POINT(point), 3));
        break;
#endif
#ifdef PLAIN
    case FETCH_OFFSET:
        words = words_of(texelFetchOffset(image, PLACE(given), level, OFFSET));
        break;
    case SAMPLE_OFFSET:
        words = words_of(textureLodOffset(image, point.xy, lod, OFFSET));
        break;
    case PROJECT:
        words = words_of(textureProjLod(image, point.xyz, lod));
        break;
#endif
#endif
    }
    finish(words);
}
