// unit.f16, unit.f32 and unit.f64, as FORMAT says. The rounding of a later operation could hide a
// wrong last bit. So each result goes into the checksum itself, or is added to by products that are
// too small to change its exponent: that keeps a difference of one unit whole.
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
// the terms of a sum to overlap. A small product leaves few bits in a sum of 16, so those have no
// chains.
#if BITS == 16
#define Vector f16vec4
#define TO_ADD(v) uvec4(packFloat2x16(v.xy), packFloat2x16(v.zw), 0, 0)
const int SPREAD = 4;
const uint CHAIN_TURNS = 0;
#elif BITS == 32
#define Vector vec4
#define TO_ADD(v) floatBitsToUint(v)
const int SPREAD = 8;
const uint CHAIN_TURNS = 15;
#else
#define Vector dvec4
#define HALVES(v, i)                                                                               \
    uvec4(WORDS_F64(v.x)[i], WORDS_F64(v.y)[i], WORDS_F64(v.z)[i], WORDS_F64(v.w)[i])
#define TO_ADD(v) HALVES(v, 0) + HALVES(v, 1)
const int SPREAD = 16;
const uint CHAIN_TURNS = 15;
#endif

// The first three are odd, so that a sign that is always wrong does not cancel in a sum.
const uint LEFTS = 3;
const uint RIGHTS = 3;
const uint SINGLE_TURNS = CHAIN_TURNS > 0 ? 15 : 127;
const uint CHAIN = 16;

const uint ADD = 0;
const uint MULTIPLY = 1;
const uint FUSED = 2;
const uint LESS = 3;
const uint LEAST = 4;

const uint POOL = 3 * LANES;

shared Vector rights[POOL];

Vector next_vector(int spread)
{
    Vector vector;
    [[unroll]] for (uint i = 0; i < 4; i++)
    {
        uvec2 words = next_float(FORMAT, 1 - spread, spread);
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

// Adds a chain of `length` products to each addend, in each turn. Chains are faster: only their
// ends have to be read again.
void check_products(Vector lefts[LEFTS], Vector addends[LEFTS], uint next_right, uint turns,
                    const uint length)
{
    uvec4 total = uvec4(0);
    [[dont_unroll]] for (uint turn = 0; turn < turns; turn++, next_right += length)
    {
        Vector sums[LEFTS * RIGHTS];
        [[unroll]] for (uint i = 0; i < LEFTS * RIGHTS; i++)
        {
            sums[i] = addends[i % LEFTS];
        }
        for (uint link = 0; link < length; link++) {
            Vector right = rights[next_right + link];
            // Of the patterns tried, this suits the register banks best, for floats and doubles.
            Vector turned[RIGHTS] = {right.xyxy, right.yxyx, right.zwzw};
            [[unroll]] for (uint i = 0; i < LEFTS * RIGHTS; i++)
            {
                sums[i] = fma(lefts[i % LEFTS], turned[i / LEFTS], sums[i]);
            }
        }
        [[unroll]] for (uint i = 0; i < LEFTS * RIGHTS; i++)
        {
            total += to_add(sums[i]);
        }
    }
    check(total);
}

void start()
{
    for (uint i = lane; i < POOL; i += LANES) {
        rights[i] = next_vector(1);
    }
    barrier();
}

void run_step(uint step, uint first)
{
    Vector a[LEFTS];
    Vector b[LEFTS];
    [[unroll]] for (uint i = 0; i < LEFTS; i++)
    {
        a[i] = next_vector(SPREAD);
    }
    [[unroll]] for (uint i = 0; i < LEFTS; i++)
    {
        b[i] = a[(i + 1) % LEFTS].yzwx;
    }
    check_operation(ADD, a[0], b[0], b[1], a[0] + b[0]);
    check_operation(MULTIPLY, a[1], b[1], b[2], a[1] * b[1]);
    check_operation(FUSED, a[2], b[2], a[1], fma(a[2], b[2], a[1]));
    check_operation(LESS, a[0], b[1], b[2], Vector(lessThan(a[0], b[1])));
    check_operation(LEAST, a[1], b[2], b[0], min(a[1], b[2]));
    check_products(a, b, step % LANES, SINGLE_TURNS, 1);

    if (CHAIN_TURNS > 0) {
        // Factors are below 4 in size, and a chain begins between 704 and 832. It adds about
        // 25, and next to never 192.
        [[unroll]] for (uint i = 0; i < LEFTS; i++)
        {
            a[i] = next_vector(1);
            b[i] = (a[i] * Vector(16) + sign(a[i].wzyx) * Vector(768)).yzwx;
        }
        check_products(a, b, step % LANES, CHAIN_TURNS, CHAIN);
    }
}
