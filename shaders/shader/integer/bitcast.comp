// shader.pack.*: the bit casts in LIST, both ways, and a few cases that need the same features.
#version 450
#extension GL_GOOGLE_include_directive : require

#define INPUT_PLANES 4
#define OUTPUT_PLANES 4
#include "table.glsl"

#include "../../../src/suites/shader/integer/bitcast_lists.h"

// As in src/suites/shader/integer/pack.c. No bit cast has these numbers.
const uint PACK_DOUBLE = 0u, UNPACK_DOUBLE = 1u, SWAP_BYTES = 2u;

// clang-format off
#define DECLARE(from, n, to, m)                                                                    \
    spirv_instruction(id = 124) VECTOR(to, m) as_##to(VECTOR(from, n) a);
#define CAST(from, n, to, m) CASE_1(CODE(PAIR(from, to), n), VECTOR(from, n), as_##to(a))
#define BOTH_WAYS(X, one, n, other, m) X(one, n, other, m) X(other, m, one, n)

LIST(BOTH_WAYS, DECLARE)

void operate()
{
    switch (OPERATION) {
    LIST(BOTH_WAYS, CAST)
#ifdef WITH_DOUBLES
    CASE_1(PACK_DOUBLE, uvec2, packDouble2x32(a))
    CASE_1(UNPACK_DOUBLE, double, unpackDouble2x32(a))
#endif
#ifdef WITH_BYTE_PAIRS
    CASE_1(SWAP_BYTES, uint16_t, as_u16(as_u8(a).yx))
#endif
    }
}
