// The frame of the shaders of shader.constant.*, for the integer TYPE with BITS and SIGNED.
//
// The host sends all of an instruction's operands, the constant too. A case computes the
// instruction with each of its constants, and keeps the result for the one that was sent. It does
// not branch on that: a compiler could merge the branches into one instruction on a variable.

#extension GL_EXT_spirv_intrinsics : require

#include "operation.glsl"

#include "codes.glsl"

#define T VECTOR(TYPE, 1)

// Added to a function's number in its second form, as in src/suites/shader/integer/constant.c.
const uint SECOND = 64u;

T a, b, c, d;
T result = T(0);

#define KEEP(is_sent, value) result = mix(result, T(value), is_sent);

// `f` is an operator, or for CALL a function.
#define RIGHT(f, k) KEEP(b == T(k), a f T(k))
#define CALL(f, k) KEEP(b == T(k), f(a, T(k)))

#if SIGNED
spirv_instruction(id = 138) T signed_remainder(T a, T b);

// Vulkan defines remainders only of non-negative operands, and nothing for MIN / -1.
#define POSITIVE(k) (T(k) & ~(T(1) << (BITS - 1)))
#define MODULUS(k) (POSITIVE(k) == T(0) ? T(1) : POSITIVE(k))
#define DIVIDEND(k) (T(k) != T(-1) ? a : b == T(-1) ? a : T(0))
#else
#define POSITIVE(k) T(k)
#define MODULUS(k) T(k)
#define DIVIDEND(k) a
#endif

#define QUOTIENT(unused, k) KEEP(b == T(k), DIVIDEND(k) / T(k))
#define MODULO(unused, k) RIGHT(%, MODULUS(k))
#define REMAINDER(unused, k) CALL(signed_remainder, MODULUS(k))

#define CASE(label, LIST, X, f)                                                                    \
    case label:                                                                                    \
        LIST(X, f) break;

void operate();

void main()
{
    load(a);
    load(b);
#if BITS == 32
    load(c);
    load(d);
#endif
    operate();
    store(result);
    leave_receipt();
}
