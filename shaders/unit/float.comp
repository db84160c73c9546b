// unit.f16, unit.f32 and unit.f64, as FORMAT says. No result is the operand of another operation,
// whose rounding could hide a wrong last bit: each goes into the checksum itself.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#if BITS == 16
#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require
#endif

#define HAS_START
#include "unit.glsl"

#include "numbers.glsl"

// Exponents lie on both sides of the bias, so that all their bits change, and are near enough for
// the terms of a sum to overlap.
#if BITS == 16
#define Vector f16vec4
#define TO_ADD(v) uvec4(packFloat2x16(v.xy), packFloat2x16(v.zw), 0, 0)
const int SPREAD = 4;
#elif BITS == 32
#define Vector vec4
#define TO_ADD(v) floatBitsToUint(v)
const int SPREAD = 8;
#else
#define Vector dvec4
#define HALVES(v, i)                                                                               \
    uvec4(WORDS_F64(v.x)[i], WORDS_F64(v.y)[i], WORDS_F64(v.z)[i], WORDS_F64(v.w)[i])
#define TO_ADD(v) HALVES(v, 0) + HALVES(v, 1)
const int SPREAD = 16;
#endif

// The product of these is odd, so that a sign that is always wrong does not cancel in a sum.
const uint LEFTS = 5;
const uint RIGHTS = 7;
const uint TURNS = 63;

const uint ADD = 0;
const uint MULTIPLY = 1;
const uint FUSED = 2;
const uint LESS = 3;
const uint LEAST = 4;

shared Vector rights[2 * LANES];

Vector next_vector()
{
    Vector vector;
    [[unroll]] for (uint i = 0; i < 4; i++)
    {
        uvec2 words = next_float(FORMAT, 1 - SPREAD, SPREAD);
        vector[i] = OF(FROM_, FORMAT)(words);
    }
    return vector;
}

uvec4 to_add(Vector vector)
{
    return TO_ADD(vector);
}

uvec2 sampled(Vector vector)
{
    return OF(WORDS_, FORMAT)(vector[lane % 4]);
}

void check_operation(uint operation, Vector a, Vector b, Vector c, Vector result)
{
    check(to_add(result));
    if (is_sampling) {
        record(operation, sampled(a), sampled(b), sampled(c), uvec4(sampled(result), 0, 0));
    }
}

void start()
{
    for (uint i = lane; i < 2 * LANES; i += LANES) {
        rights[i] = next_vector();
    }
    barrier();
}

void run_step(uint step, uint first)
{
    Vector a[LEFTS];
    [[unroll]] for (uint i = 0; i < LEFTS; i++)
    {
        a[i] = next_vector();
    }
    check_operation(ADD, a[0], a[1], a[2], a[0] + a[1]);
    check_operation(MULTIPLY, a[1], a[2], a[3], a[1] * a[2]);
    check_operation(FUSED, a[2], a[3], a[4], fma(a[2], a[3], a[4]));
    check_operation(LESS, a[3], a[4], a[0], Vector(lessThan(a[3], a[4])));
    check_operation(LEAST, a[4], a[0], a[1], min(a[4], a[0]));

    uvec4 total = uvec4(0);
    uint next_right = step % LANES;
    for (uint turn = 0; turn < TURNS; turn++, next_right += 2) {
        Vector b[2] = {rights[next_right], rights[next_right + 1]};
        [[unroll]] for (uint j = 0; j < RIGHTS; j++)
        {
            [[unroll]] for (uint i = 0; i < LEFTS; i++)
            {
                total += to_add(fma(a[i], Vector(b[j / 4][j % 4]), a[(i + 1) % LEFTS]));
            }
        }
    }
    check(total);
}
