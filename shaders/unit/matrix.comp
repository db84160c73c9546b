// unit.matrix.*: products of matrices of FACTOR, added to one of SUM. Every subgroup has the same
// work. As in float.comp, a result goes into the checksum itself, or is added to by products that
// are too small to change its exponent. src/suites/unit/matrix.c is the other side of this file.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_basic : require
#ifdef WITH_BF16
#extension GL_EXT_bfloat16 : require
#endif
#ifdef WITH_FLOAT8
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#endif

#include "matrix_forms.glsl"

#ifdef EXACT
#define PERIODIC
#endif
#define HAS_START
#define HAS_FINISH
#include "unit.glsl"

#include "numbers.glsl"

#define TYPE_FACTOR OF(TYPE_, FACTOR)
#define TYPE_SUM OF(TYPE_, SUM)

layout(constant_id = 0) const int M = 16;
layout(constant_id = 1) const int N = 16;
layout(constant_id = 2) const int K = 16;
layout(constant_id = 3) const uint POOL = 2048; // WINDOWS and the largest matrix
layout(constant_id = 4) const uint LEFTS = 7;
layout(constant_id = 5) const uint LINKS_AT_ONCE = 2;

const uint CHAIN = 24;

// Factors are windows on a pool of random numbers. They begin 16 elements apart, which aligns them.
const uint WINDOWS = 64;
const uint MAX_HELD = 32;
const uint ELEMENTS = uint(M * N);

shared TYPE_FACTOR pool[POOL];
shared TYPE_SUM elements[ELEMENTS];
shared uint least[ELEMENTS];
shared uint most[ELEMENTS];

Sum addend;
Sum chain_start;
uint checksums[MAX_HELD]; // of the elements that this invocation holds

// A tie that is rounded to even can hide a wrong last bit, and with bf16 ties would be common. So
// those are cut to multiples of 1/32, whose chains are exact, as those of 8-bit floats are.
uvec2 next_number(Format format)
{
    uvec2 words = format.kind == FLOAT ? next_float(format, -1, 2) : uvec2(next(), 0);
    if (format.id == BF16.id) {
        words.x &= ~0u << 129 - (words.x >> 7 & 255);
    }
    return words;
}

uint to_add(TYPE_SUM value)
{
    uvec2 words = OF(WORDS_, SUM)(value);
    return words.x + words.y;
}

uint window(uint number)
{
    return number % WINDOWS * 16;
}

// The host judges an element of one product.
void sample_product()
{
    barrier();
    if (gl_SubgroupID == 0) {
        Left left;
        Right right;
        LOAD_LEFT(left, pool, window(0));
        LOAD_RIGHT(right, pool, window(WINDOWS - 1));
        Sum sum = MULTIPLY_ADD(left, right, addend);
        STORE_SUM(sum, elements);
    }
    barrier();
    for (uint i = lane; i < ELEMENTS; i += LANES) {
        check(to_add(elements[i]));
    }
    uint chosen = (lane + push.key) % ELEMENTS;
    uvec2 words = OF(WORDS_, SUM)(elements[chosen]);
    check(words);
    record(chosen, uvec2(0), uvec2(0), uvec2(0), uvec4(words, 0, 0));
}

void start()
{
    for (uint i = lane; i < POOL; i += LANES) {
        uvec2 words = next_number(FACTOR);
        pool[i] = OF(FROM_, FACTOR)(words);
    }
    for (uint i = lane; i < ELEMENTS; i += LANES) {
        uvec2 words = next_number(SUM);
#ifdef EXACT
        words.x >>= 2; // so that no sum overflows
#endif
        elements[i] = OF(FROM_, SUM)(words);
        least[i] = ~0u;
        most[i] = 0;
    }
    barrier();
    LOAD_SUM(addend, elements);
    [[unroll]] for (uint i = 0; i < MAX_HELD; i++)
    {
        checksums[i] = 0;
    }
    chain_start = addend;
#ifndef EXACT
    // Between 11,264 and 13,312 in size. A chain adds about 300, and next to never 3,072.
    [[unroll]] for (int held = 0; held < HELD(addend); held++)
    {
        chain_start[held] = addend[held] * TYPE_SUM(128) + sign(addend[held]) * TYPE_SUM(12288);
    }
    sample_product();
#endif
}

void run_step(uint step, uint first)
{
    Left lefts[LEFTS];
    [[unroll]] for (uint i = 0; i < LEFTS; i++)
    {
        LOAD_LEFT(lefts[i], pool, window(step + 9 * i));
    }
    Sum sums[LEFTS];
    [[unroll]] for (uint i = 0; i < LEFTS; i++)
    {
        sums[i] = chain_start;
    }
    Right right;
    [[dont_unroll]] for (uint link = 0; link < CHAIN; link += LINKS_AT_ONCE)
    {
        [[unroll]] for (uint more = 0; more < LINKS_AT_ONCE; more++)
        {
            LOAD_RIGHT(right, pool, window(3 * step + step / WINDOWS + 2 * (link + more)));
            [[unroll]] for (uint i = 0; i < LEFTS; i++)
            {
                sums[i] = MULTIPLY_ADD(lefts[i], right, sums[i]);
            }
        }
    }
    [[unroll]] for (uint i = 0; i < LEFTS; i++)
    {
        [[unroll]] for (int held = 0; held < HELD(addend); held++)
        {
            checksums[held] += to_add(sums[i][held]);
        }
    }
    // One product alone shows the low bits that a chain rounds off, and a top bit that is always
    // wrong, which a chain of integers cancels.
    Sum single = MULTIPLY_ADD(lefts[0], right, addend);
    [[unroll]] for (int held = 0; held < HELD(addend); held++)
    {
        checksums[held] = fold(checksums[held], to_add(single[held]));
    }
}

// Which elements an invocation holds is up to the device: a matrix of their numbers tells. All
// subgroups should have the same checksum for an element, which is then the least and the most.
void finish()
{
    barrier();
    for (uint i = lane; i < ELEMENTS; i += LANES) {
        elements[i] = TYPE_SUM(i);
    }
    barrier();
    Sum numbers;
    LOAD_SUM(numbers, elements);
    [[unroll]] for (int held = 0; held < HELD(numbers); held++)
    {
        uint element = uint(numbers[held]) % ELEMENTS;
        atomicMin(least[element], checksums[held]);
        atomicMax(most[element], checksums[held]);
    }
    barrier();
    for (uint i = lane; i < ELEMENTS; i += LANES) {
        check(uvec2(least[i], most[i]));
    }
}
