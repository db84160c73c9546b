// What the image shaders share. Define SIGNED or UNSIGNED for an integer format, and AXES, the
// number of a texel's integer coordinates.

layout(local_size_x = 64) in;

#define WORD uint
#include "cases.glsl"

// As in src/suites/shader/image/image_tests.h.
#define LOAD 0
#define STORE 1
#define STORAGE_SIZE 2
#define ATOMIC_ADD 3
#define ATOMIC_MIN 4
#define ATOMIC_MAX 5
#define ATOMIC_AND 6
#define ATOMIC_OR 7
#define ATOMIC_XOR 8
#define ATOMIC_EXCHANGE 9
#define ATOMIC_COMPARE_EXCHANGE 10
#define CONTENDED_ADD 11
#define FETCH 12
#define FETCH_OFFSET 13
#define SAMPLE 14
#define SAMPLE_OFFSET 15
#define PROJECT 16
#define GRADIENT 17
#define GATHER 18
#define GATHER_OFFSET 19
#define GATHER_ANY_OFFSET 20
#define GATHER_FOUR_OFFSETS 21
#define LEVEL_SIZE 22
#define LEVELS 23
#define SAMPLES 24

#define IN_POINT 0u
#define IN_LEVEL 4u
#define IN_CHOICE 5u
#define IN_DX 6u
#define IN_DY 9u

#if defined(SIGNED)
#define TEXEL ivec4
#elif defined(UNSIGNED)
#define TEXEL uvec4
#else
#define TEXEL vec4
#endif

#if AXES == 1
#define PLACE int
#elif AXES == 2
#define PLACE ivec2
#else
#define PLACE ivec3
#endif

uvec4 load_point()
{
    return uvec4(load_input(IN_POINT), load_input(IN_POINT + 1u), load_input(IN_POINT + 2u),
                 load_input(IN_POINT + 3u));
}

// clang-format off
uvec4 words_of(uvec4 value) { return value; }
uvec4 words_of(ivec4 value) { return uvec4(value); }
uvec4 words_of(vec4 value) { return floatBitsToUint(value); }
uvec4 words_of(float value) { return uvec4(floatBitsToUint(value), 0u, 0u, 0u); }
uvec4 words_of(ivec3 value) { return uvec4(value, 0u); }
uvec4 words_of(ivec2 value) { return uvec4(value, 0u, 0u); }
uvec4 words_of(int value) { return uvec4(value, 0u, 0u, 0u); }
// clang-format on

void finish(uvec4 words)
{
    store_result(0u, words.x);
    store_result(1u, words.y);
    store_result(2u, words.z);
    store_result(3u, words.w);
    leave_receipt();
}
