// unit.special: the functions that a core's special function unit computes, each where Vulkan
// bounds its error.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "unit.glsl"

#include "numbers.glsl"

const uint TURNS = 8;

// As in src/suites/unit/special.c.
const uint RECIPROCAL = 0;
const uint ROOT = 1;
const uint INVERSE_ROOT = 2;
const uint EXP2 = 3;
const uint LOG2 = 4;
const uint SINE = 5;
const uint COSINE = 6;

float next_number(int lowest, int highest)
{
    return uintBitsToFloat(next_float(F32, lowest, highest).x);
}

// Below 3 in size. Made from bits alone, so that no compiler can merge a product into the function.
float next_angle()
{
    uint bits = next_float(F32, -2, 1).x;
    return uintBitsToFloat(bits & ~((bits >> 30 & 1) << 22));
}

void check_function(uint function, float x, float result)
{
    check(floatBitsToUint(result));
    record(function, WORDS_F32(x), uvec2(0), uvec2(0), uvec4(WORDS_F32(result), 0, 0));
}

// Functions that a compiler could derive from one another get different arguments.
void run_step(uint step, uint first)
{
    for (uint turn = 0; turn < TURNS; turn++) {
        float x = next_number(-63, 64);
        check_function(RECIPROCAL, x, 1 / x);
        x = abs(next_number(-63, 64));
        check_function(ROOT, x, sqrt(x));
        x = abs(next_number(-63, 64));
        check_function(INVERSE_ROOT, x, inversesqrt(x));
        x = next_number(-10, 5);
        check_function(EXP2, x, exp2(x));
        x = abs(next_number(-15, 16));
        check_function(LOG2, x, log2(x));
        x = next_angle();
        check_function(SINE, x, sin(x));
        x = next_angle();
        check_function(COSINE, x, cos(x));
    }
}
