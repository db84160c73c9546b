// unit.int: products, shifts and bit operations on 32 bits or, with WIDE, on 64.
#version 450
#extension GL_GOOGLE_include_directive : require
#ifdef WIDE
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif

#define PERIODIC
#include "unit.glsl"

const uint TURNS = 8;

#ifdef WIDE
uint64_t next_wide()
{
    uint low = next();
    return packUint2x32(uvec2(low, next()));
}

void check_wide(uint64_t result)
{
    check(unpackUint2x32(result));
}

void run_turn()
{
    uint64_t a = next_wide();
    uint64_t b = next_wide();
    uint shift = uint(b) & 63;
    check_wide(a * b);
    check_wide(a + b);
    check_wide(a - b);
    check_wide(a << shift);
    check_wide(a >> shift);
    check_wide(uint64_t(int64_t(a) >> shift));
    check_wide(a ^ b);
    check_wide(min(a, b));
}
#else
void run_turn()
{
    uint a = next();
    uint b = next();
    uint c = next();
    uint shift = c & 31;
    uint high;
    uint low;
    umulExtended(a, b, high, low);
    check(uvec2(low, high));
    int signed_high;
    int signed_low;
    imulExtended(int(b), int(c), signed_high, signed_low);
    check(uvec2(signed_low, signed_high));
    check(a * c + b);
    check(a - b);
    check(uvec4(a << shift, a >> shift, int(a) >> shift, bitfieldReverse(a)));
    check(uvec4(a & b, a | c, b ^ c, bitCount(b)));
    check(uvec2(findMSB(b >> shift | 1), findLSB(b << shift | 0x80000000u)));
    check(uvec2(min(a, b), max(int(a), int(c))));
    check(bitfieldExtract(a, int(c >> 28), int(b >> 28) + 1));
}
#endif

void run_step(uint step, uint first)
{
    for (uint turn = 0; turn < TURNS; turn++) {
        run_turn();
    }
}
