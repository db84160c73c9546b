// shader.constant.* with specialization constants. In the second forms both operands are constant,
// so the instruction is an OpSpecConstantOp, which the driver computes itself.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "constant.glsl"

// clang-format off
#if BITS == 64
#define JOINED(low, high) T(int64_t(high) << 32 | int64_t(low) & 0xffffffffL)
#else
#define JOINED(low, high) T(low)
#endif
#define CONSTANT(k, low_id, high_id)                                                               \
    layout(constant_id = low_id) const int k##_LOW = 1;                                            \
    layout(constant_id = high_id) const int k##_HIGH = 0;                                          \
    const T k = JOINED(k##_LOW, k##_HIGH);
CONSTANT(K0, 1, 2)
CONSTANT(K1, 3, 4)
CONSTANT(K2, 5, 6)
CONSTANT(K3, 7, 8)
CONSTANT(K4, 9, 10)
CONSTANT(K5, 11, 12)
CONSTANT(K6, 13, 14)
layout(constant_id = 15) const bool IS_SET = false;  // the host sets it
layout(constant_id = 16) const bool IS_KEPT = true; // and leaves this one alone

#define SINGLES(X, f) X(f, K0) X(f, K1) X(f, K2) X(f, K3) X(f, K4) X(f, K5) X(f, K6)
#define PAIRS(X, f)                                                                                \
    X(f, K1, K0) X(f, K2, K1) X(f, K3, K2) X(f, K4, K3) X(f, K5, K4) X(f, K6, K5) X(f, K0, K6)     \
    X(f, K0, K0)

#define KEEP_PAIR(j, k, value) KEEP(all(bvec2(a == j, b == k)), value)
#define FOLD(f, j, k) KEEP_PAIR(j, k, j f k)
#define FOLD_CHOICE(f, j, k)                                                                       \
    KEEP_PAIR(j, k, (j f k) == (IS_SET && IS_KEPT) ? VECTOR(TYPE, 2)(j, k).x : k)
#define FOLD_MODULO(f, j, k) FOLD(f, POSITIVE(j), POSITIVE(k))
#define FOLD_SHIFT(f, j, k) FOLD(f, j, (k & T(BITS - 1)))
#define FOLD_UNARY(f, k) KEEP(a == k, f k)

void operate()
{
    switch (OPERATION) {
    CASE(DIV, SINGLES, RIGHT, /)
    CASE(MOD, SINGLES, MODULO, 0)
    CASE(MUL, SINGLES, RIGHT, *)
#if BITS >= 32
    CASE(SECOND + ADD, PAIRS, FOLD, +)
    CASE(SECOND + SUB, PAIRS, FOLD, -)
    CASE(SECOND + MUL, PAIRS, FOLD, *)
    CASE(SECOND + DIV, PAIRS, FOLD, /)
    CASE(SECOND + MOD, PAIRS, FOLD_MODULO, %)
    CASE(SECOND + AND, PAIRS, FOLD, &)
    CASE(SECOND + OR, PAIRS, FOLD, |)
    CASE(SECOND + XOR, PAIRS, FOLD, ^)
    CASE(SECOND + SHL, PAIRS, FOLD_SHIFT, <<)
    CASE(SECOND + SHR, PAIRS, FOLD_SHIFT, >>)
    CASE(SECOND + LT, PAIRS, FOLD, <)
    CASE(SECOND + LE, PAIRS, FOLD, <=)
    CASE(SECOND + GT, PAIRS, FOLD, >)
    CASE(SECOND + GE, PAIRS, FOLD, >=)
    CASE(SECOND + EQ, PAIRS, FOLD, ==)
    CASE(SECOND + NE, PAIRS, FOLD, !=)
    CASE(SECOND + MAX, PAIRS, FOLD_CHOICE, >)
    CASE(SECOND + NOT, SINGLES, FOLD_UNARY, ~)
    CASE(SECOND + NEGATE, SINGLES, FOLD_UNARY, -)
#endif
    }
}
