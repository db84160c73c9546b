// shader.builtin.*.dot*, for vectors of the signed type S and the unsigned type U, which have BITS.
// An operation's number is as in src/suites/shader/integer/dot.c.
#version 450
#extension GL_GOOGLE_include_directive : require

#define INPUT_PLANES 9
#define OUTPUT_PLANES 1
#include "table.glsl"

#if BITS == 64
#define SIGNED_SUM int64_t
#define UNSIGNED_SUM uint64_t
#else
#define SIGNED_SUM int
#define UNSIGNED_SUM uint
#endif

// clang-format off
// DotProduct, DotProductInputAll, and DotProductInput4x8Bit or its packed form.
#if BITS == 8
#define CAPABILITIES capabilities = [6019, 6016, 6017]
#else
#define CAPABILITIES capabilities = [6019, 6016, 6018]
#endif
#define INSTRUCTION(number)                                                                        \
    spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], CAPABILITIES, id = number)

// For each instruction: its number, the same from 0, and the types of its operands and its sum.
#define PRODUCTS(X, form, n, SS, US)                                                               \
    X(form, n, 4450, 0, VECTOR(S, n), VECTOR(S, n), SS)                                            \
    X(form, n, 4451, 1, VECTOR(U, n), VECTOR(U, n), US)                                            \
    X(form, n, 4452, 2, VECTOR(S, n), VECTOR(U, n), SS)
#define SUMS(X, form, n, SS, US)                                                                   \
    X(form, n, 4453, 3, VECTOR(S, n), VECTOR(S, n), SS)                                            \
    X(form, n, 4454, 4, VECTOR(U, n), VECTOR(U, n), US)                                            \
    X(form, n, 4455, 5, VECTOR(S, n), VECTOR(U, n), SS)

#if BITS < 32
#define NARROW_FORM(LIST, X) LIST(X, NARROW, 4, VECTOR(S, 1), VECTOR(U, 1))
#else
#define NARROW_FORM(LIST, X)
#endif
#define VECTOR_FORMS(LIST, X)                                                                      \
    LIST(X, PLAIN, 2, SIGNED_SUM, UNSIGNED_SUM)                                                    \
    LIST(X, PLAIN, 3, SIGNED_SUM, UNSIGNED_SUM)                                                    \
    LIST(X, PLAIN, 4, SIGNED_SUM, UNSIGNED_SUM)                                                    \
    NARROW_FORM(LIST, X)

const uint PLAIN = 0u, NARROW = 6u;
const int FOUR_BYTES = 0;

#define DECLARE_PRODUCT(form, n, number, place, A, B, SUM)                                         \
    INSTRUCTION(number) SUM form##_dot(A a, B b);
#define DECLARE_SUM(form, n, number, place, A, B, SUM)                                             \
    INSTRUCTION(number) SUM form##_dot(A a, B b, SUM sum);
#define DECLARE_PACKED_PRODUCT(form, n, number, place, A, B, SUM)                                  \
    INSTRUCTION(number) SUM packed_dot(A a, B b, spirv_literal int format);
#define DECLARE_PACKED_SUM(form, n, number, place, A, B, SUM)                                      \
    INSTRUCTION(number) SUM packed_sum(A a, B b, SUM sum, spirv_literal int format);

#define PRODUCT_CASE(form, n, number, place, A, B, SUM)                                            \
    CASE_2(CODE(form + place, n), A, B, form##_dot(a, b))
#define SUM_CASE(form, n, number, place, A, B, SUM)                                                \
    CASE_3(CODE(form + place, n), A, B, SUM, form##_dot(a, b, c))
#define PACKED_PRODUCT_CASE(form, n, number, place, A, B, SUM)                                     \
    CASE_2(CODE(form + place, n), A, B, packed_dot(a, b, FOUR_BYTES))
#define PACKED_SUM_CASE(form, n, number, place, A, B, SUM)                                         \
    CASE_3(CODE(form + place, n), A, B, SUM, packed_sum(a, b, c, FOUR_BYTES))

VECTOR_FORMS(PRODUCTS, DECLARE_PRODUCT)
VECTOR_FORMS(SUMS, DECLARE_SUM)
#if BITS == 32
PRODUCTS(DECLARE_PACKED_PRODUCT, PLAIN, 1, int, uint)
SUMS(DECLARE_PACKED_SUM, PLAIN, 1, int, uint)
#endif

void operate()
{
    switch (OPERATION) {
    VECTOR_FORMS(PRODUCTS, PRODUCT_CASE)
    VECTOR_FORMS(SUMS, SUM_CASE)
#if BITS == 32
    PRODUCTS(PACKED_PRODUCT_CASE, PLAIN, 1, int, uint)
    SUMS(PACKED_SUM_CASE, PLAIN, 1, int, uint)
#endif
    }
}
