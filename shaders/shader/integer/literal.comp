// shader.constant.* with literals. For 64 bits, the divisions are built apart, with ONE_OPERATION.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "constant.glsl"

#include "../../../src/suites/shader/integer/constant_lists.h"

// clang-format off
#define EIGHT_FROM(X, f, n) GV_EIGHT(X, f, n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7)
#define COUNTS_8(X, f) EIGHT_FROM(X, f, 0)
#define COUNTS_16(X, f) COUNTS_8(X, f) EIGHT_FROM(X, f, 8)
#define COUNTS_32(X, f) COUNTS_16(X, f) EIGHT_FROM(X, f, 16) EIGHT_FROM(X, f, 24)
#define COUNTS_64(X, f)                                                                            \
    COUNTS_32(X, f) EIGHT_FROM(X, f, 32) EIGHT_FROM(X, f, 40) EIGHT_FROM(X, f, 48)                 \
    EIGHT_FROM(X, f, 56)

#define LEFT(f, k) KEEP(a == T(k), T(k) f b)
#define EXTRACTION(offset, count)                                                                  \
    KEEP(uvec2(b, c) == uvec2(offset, count), bitfieldExtract(a, offset, count))
#define INSERTION(offset, count)                                                                   \
    KEEP(uvec2(c, d) == uvec2(offset, count), bitfieldInsert(a, b, offset, count))

void operate()
{
    switch (OPERATION) {
#if BITS < 64 || defined(ONE_OPERATION)
    CASE(DIV, DIVISORS, QUOTIENT, 0)
    CASE(MOD, DIVISORS, MODULO, 0)
#if SIGNED
    CASE(REM, DIVISORS, REMAINDER, 0)
#endif
    CASE(SECOND + DIV, GV_DIVIDENDS, LEFT, /)
#endif
#ifndef ONE_OPERATION
    CASE(MUL, DIVISORS, RIGHT, *)
    CASE(ADD, MASKS, RIGHT, +)
    CASE(AND, MASKS, RIGHT, &)
    CASE(OR, MASKS, RIGHT, |)
    CASE(XOR, MASKS, RIGHT, ^)
    CASE(SHL, COUNTS, RIGHT, <<)
    CASE(SHR, COUNTS, RIGHT, >>)
    CASE(LT, MASKS, RIGHT, <)
    CASE(LE, MASKS, RIGHT, <=)
    CASE(GT, MASKS, RIGHT, >)
    CASE(GE, MASKS, RIGHT, >=)
    CASE(EQ, MASKS, RIGHT, ==)
    CASE(NE, MASKS, RIGHT, !=)
    CASE(MIN, MASKS, CALL, min)
    CASE(MAX, MASKS, CALL, max)
    CASE(SECOND + SUB, MASKS, LEFT, -)
    CASE(SECOND + SHL, MASKS, LEFT, <<)
    CASE(SECOND + SHR, MASKS, LEFT, >>)
#endif
#if BITS == 32
    case EXTRACT: GV_FIELDS(EXTRACTION) break;
    case INSERT: GV_FIELDS(INSERTION) break;
#endif
    }
}
