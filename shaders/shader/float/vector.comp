// The operations on scalars and vectors: V has LANES components of the type T. A pipeline holds one
// table of src/suites/shader/float.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "floats.glsl"
#include "functions.glsl"

layout(constant_id = 1) const uint TABLE = OPERATORS;
// A compiler that has no halves may crash on OpQuantizeToF16, so it gets a pipeline of its own.
layout(constant_id = 2) const bool QUANTIZES = false;

#if LANES == 1
#define BV bool
#define IV int
#define UV uint
#define FIRST(vector) vector
#else
#define PASTE(prefix, lanes) prefix##lanes
#define VECTOR(prefix, lanes) PASTE(prefix, lanes)
#define BV VECTOR(bvec, LANES)
#define IV VECTOR(ivec, LANES)
#define UV VECTOR(uvec, LANES)
#define FIRST(vector) vector.x
#endif

// The rows of operators.c.
const uint ADD = 0u, SUB = 1u, MUL = 2u, DIV = 3u, NEGATE = 4u, REM = 5u, MOD = 6u;
const uint TIMES_SCALAR = 7u, QUANTIZE = 8u, NO_CONTRACTION = 9u, NO_REASSOCIATION = 10u;
const uint CROSS = 11u, FROM_I32 = 12u, FROM_U32 = 13u, DOT = 14u, IS_NAN = 15u, IS_INF = 16u;
const uint ORD_EQ = 17u, UNORD_EQ = 18u, ORD_NE = 19u, UNORD_NE = 20u, ORD_LT = 21u;
const uint UNORD_LT = 22u, ORD_GT = 23u, UNORD_GT = 24u, ORD_LE = 25u, UNORD_LE = 26u;
const uint ORD_GE = 27u, UNORD_GE = 28u;

struct Parts {
    V fraction;
    V whole;
};

struct Factors {
    V significand;
    IV exponent;
};

// GLSL cannot spell some of these, and for others the opcode depends on glslang's version.
spirv_instruction(id = 116) V quantize(V x);
spirv_instruction(id = 140) V rem(V x, V y);
spirv_instruction(id = 180) BV ord_eq(V x, V y);
spirv_instruction(id = 181) BV unord_eq(V x, V y);
spirv_instruction(id = 182) BV ord_ne(V x, V y);
spirv_instruction(id = 183) BV unord_ne(V x, V y);
spirv_instruction(id = 184) BV ord_lt(V x, V y);
spirv_instruction(id = 185) BV unord_lt(V x, V y);
spirv_instruction(id = 186) BV ord_gt(V x, V y);
spirv_instruction(id = 187) BV unord_gt(V x, V y);
spirv_instruction(id = 188) BV ord_le(V x, V y);
spirv_instruction(id = 189) BV unord_le(V x, V y);
spirv_instruction(id = 190) BV ord_ge(V x, V y);
spirv_instruction(id = 191) BV unord_ge(V x, V y);
EXTENDED(35) V modf_pointer(V x, spirv_by_reference V whole);
EXTENDED(36) Parts modf_struct(V x);
EXTENDED(51) V frexp_pointer(V x, spirv_by_reference IV exponent);
EXTENDED(52) Factors frexp_struct(V x);

V multiply_then_add(V a, V b, V c)
{
    precise V result = a * b + c;
    return result;
}

V add_then_subtract(V a, V b)
{
    precise V result = (a + b) - a;
    return result;
}

// The planes of an operand, loaded again as integers.
IV integer_operand(uint operand)
{
    IV integers;
    loaded_planes = operand * LANES;
    load(integers);
    return integers;
}

V arithmetic(V a, V b, V c)
{
    // clang-format off
    switch (push.operation) {
    case ADD: return a + b;
    case SUB: return a - b;
    case MUL: return a * b;
    case DIV: return a / b;
    case NEGATE: return -a;
    case REM: return rem(a, b);
    case MOD: return mod(a, b);
    case NO_CONTRACTION: return multiply_then_add(a, b, c);
    case NO_REASSOCIATION: return add_then_subtract(a, b);
#if LANES > 1
    case TIMES_SCALAR: return a * b.x;
#endif
#if LANES == 3
    case CROSS: return cross(a, b);
#endif
#if BITS == 32
    case QUANTIZE: return QUANTIZES ? quantize(a) : a;
#endif
#if BITS == 32 && defined(MODE)
    case FROM_I32: return V(integer_operand(0u));
    case FROM_U32: return V(UV(integer_operand(0u)));
#endif
    }
    // clang-format on
    return a;
}

BV comparison(V a, V b)
{
    // clang-format off
    switch (push.operation) {
    case IS_NAN: return isnan(a);
    case IS_INF: return isinf(a);
    case ORD_EQ: return ord_eq(a, b);
    case UNORD_EQ: return unord_eq(a, b);
    case ORD_NE: return ord_ne(a, b);
    case UNORD_NE: return unord_ne(a, b);
    case ORD_LT: return ord_lt(a, b);
    case UNORD_LT: return unord_lt(a, b);
    case ORD_GT: return ord_gt(a, b);
    case UNORD_GT: return unord_gt(a, b);
    case ORD_LE: return ord_le(a, b);
    case UNORD_LE: return unord_le(a, b);
    case ORD_GE: return ord_ge(a, b);
    case UNORD_GE: return unord_ge(a, b);
    }
    // clang-format on
    return BV(false);
}

void run_operator(V a, V b, V c)
{
    if (push.operation < DOT) {
        store(arithmetic(a, b, c));
    } else if (push.operation > DOT) {
        store(comparison(a, b));
    } else {
        store(dot(a, b));
    }
}

Parts parts_of(V a)
{
    if (push.operation == MODF_STRUCT) {
        return modf_struct(a);
    }
    V whole;
    V fraction = modf_pointer(a, whole);
    return Parts(fraction, whole);
}

Factors factors_of(V a)
{
    if (push.operation == FREXP_STRUCT) {
        return frexp_struct(a);
    }
    IV exponent;
    V significand = frexp_pointer(a, exponent);
    return Factors(significand, exponent);
}

void run_common(V a, V b, V c)
{
    if (push.operation < LDEXP) {
        store(common_function(push.operation, a, b, c, FIRST(c)));
    } else if (push.operation == LDEXP) {
        store(ldexp(a, integer_operand(1u)));
    } else if (push.operation < FREXP) {
        Parts parts = parts_of(a);
        store(parts.fraction);
        store(parts.whole);
    } else {
        Factors factors = factors_of(a);
        store(factors.significand);
        store(factors.exponent);
    }
}

void main()
{
    V a, b, c;
    load(a);
    load(b);
    load(c);
    if (TABLE == OPERATORS) {
        run_operator(a, b, c);
    } else if (TABLE == COMMON) {
        run_common(a, b, c);
    } else {
#if BITS < 64
        store(elementary_function(push.operation, a, b));
#endif
    }
    leave_receipt();
}
