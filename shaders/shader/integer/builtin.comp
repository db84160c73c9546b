// shader.builtin.*, for the integer TYPE with BITS and SIGNED. With EXTENDED it has the
// instructions with two results, and with ONE_OPERATION the remainders, for 64 bits.
#version 450
#extension GL_GOOGLE_include_directive : require

#define INPUT_PLANES 12
#ifdef EXTENDED
#define OUTPUT_PLANES 8
#else
#define OUTPUT_PLANES 4
#endif
#include "table.glsl"

#define T VECTOR(TYPE, 1)
#define V(n) VECTOR(TYPE, n)
#define EACH_WIDTH(X) X(1) X(3) X(4)

// clang-format off
#define DECLARE(n)                                                                                 \
    struct Halves##n { V(n) low; V(n) high; };                                                     \
    void store(Halves##n halves) { store(halves.low); store(halves.high); }                        \
    spirv_instruction(id = 138) V(n) signed_remainder(V(n) a, V(n) b);                             \
    spirv_instruction(id = 149) Halves##n add_carry(V(n) a, V(n) b);                               \
    spirv_instruction(id = 150) Halves##n sub_borrow(V(n) a, V(n) b);                              \
    spirv_instruction(id = 151) Halves##n unsigned_product(V(n) a, V(n) b);                        \
    spirv_instruction(id = 152) Halves##n signed_product(V(n) a, V(n) b);
EACH_WIDTH(DECLARE)

#define UNARY(function, n, result) CASE_1(CODE(function, n), V(n), result)
#define BINARY(function, n, result) CASE_2(CODE(function, n), V(n), V(n), result)

#define SIGNED_HALVES(n) BINARY(MUL_EXTENDED, n, signed_product(a, b))
#define UNSIGNED_HALVES(n)                                                                         \
    BINARY(MUL_EXTENDED, n, unsigned_product(a, b))                                                \
    BINARY(ADD_CARRY, n, add_carry(a, b))                                                          \
    BINARY(SUB_BORROW, n, sub_borrow(a, b))
#define REMAINDERS(n)                                                                              \
    BINARY(REM, n, signed_remainder(a, b))                                                         \
    BINARY(MOD, n, a % b)
#define SIGNS(n)                                                                                   \
    UNARY(NEGATE, n, -a)                                                                           \
    UNARY(ABS, n, abs(a))                                                                          \
    UNARY(SIGN, n, sign(a))
#define LIMITS(n)                                                                                  \
    BINARY(MIN, n, min(a, b))                                                                      \
    BINARY(MAX, n, max(a, b))                                                                      \
    CASE_3(CODE(CLAMP, n), V(n), V(n), V(n), clamp(a, b, c))
#define BIT_FUNCTIONS(n)                                                                           \
    CASE_4(CODE(INSERT, n), V(n), V(n), int, int, bitfieldInsert(a, b, c, d))                      \
    CASE_3(CODE(EXTRACT, n), V(n), int, int, bitfieldExtract(a, b, c))                             \
    UNARY(REVERSE, n, bitfieldReverse(a))                                                          \
    UNARY(COUNT, n, bitCount(a))                                                                   \
    UNARY(FIND_LSB, n, findLSB(a))                                                                 \
    UNARY(FIND_MSB, n, findMSB(a))

void operate()
{
    switch (OPERATION) {
#if defined(EXTENDED) && SIGNED
    EACH_WIDTH(SIGNED_HALVES)
#elif defined(EXTENDED)
    EACH_WIDTH(UNSIGNED_HALVES)
#elif defined(ONE_OPERATION)
    EACH_WIDTH(REMAINDERS)
#else
    EACH_WIDTH(LIMITS)
#if SIGNED
    EACH_WIDTH(SIGNS)
#endif
#if SIGNED && BITS < 64
    EACH_WIDTH(REMAINDERS)
#endif
#if BITS == 32
    EACH_WIDTH(BIT_FUNCTIONS)
#endif
#endif
    }
}
