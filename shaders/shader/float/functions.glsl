// The functions of GLSL.std.450 that give one value of the type V, whose components are T. Their
// codes are the rows of src/suites/shader/float/common.c and elementary.c.

const uint OPERATORS = 0u, COMMON = 1u, ELEMENTARY = 2u;

const uint ROUND = 0u, ROUND_EVEN = 1u, TRUNC = 2u, FLOOR = 3u, CEIL = 4u, FRACT = 5u, ABS = 6u;
const uint SIGN = 7u, SQRT = 8u, INVERSE_SQRT = 9u, MIN = 10u, MAX = 11u, CLAMP = 12u, NMIN = 13u;
const uint NMAX = 14u, NCLAMP = 15u, MIX = 16u, STEP = 17u, SMOOTH_STEP = 18u, FMA = 19u;
const uint FACE_FORWARD = 20u, REFLECT = 21u, REFRACT = 22u, LDEXP = 23u, MODF = 24u;
const uint MODF_STRUCT = 25u, FREXP = 26u, FREXP_STRUCT = 27u;

#define EXTENDED(number) spirv_instruction(set = "GLSL.std.450", id = number)

EXTENDED(79) V nmin(V x, V y);
EXTENDED(80) V nmax(V x, V y);
EXTENDED(81) V nclamp(V x, V least, V most);

// `scalar` is the first component of c.
V common_function(uint operation, V a, V b, V c, T scalar)
{
    // clang-format off
    switch (operation) {
    case ROUND: return round(a);
    case ROUND_EVEN: return roundEven(a);
    case TRUNC: return trunc(a);
    case FLOOR: return floor(a);
    case CEIL: return ceil(a);
    case FRACT: return fract(a);
    case ABS: return abs(a);
    case SIGN: return sign(a);
    case SQRT: return sqrt(a);
    case INVERSE_SQRT: return inversesqrt(a);
    case MIN: return min(a, b);
    case MAX: return max(a, b);
    case CLAMP: return clamp(a, b, c);
    case NMIN: return nmin(a, b);
    case NMAX: return nmax(a, b);
    case NCLAMP: return nclamp(a, b, c);
    case MIX: return mix(a, b, c);
    case STEP: return step(a, b);
    case SMOOTH_STEP: return smoothstep(a, b, c);
    case FMA: return fma(a, b, c);
    case FACE_FORWARD: return faceforward(a, b, c);
    case REFLECT: return reflect(a, b);
    case REFRACT: return refract(a, b, scalar);
    }
    // clang-format on
    return a;
}

#if BITS < 64
const uint RADIANS = 0u, DEGREES = 1u, SIN = 2u, COS = 3u, TAN = 4u, ASIN = 5u, ACOS = 6u;
const uint ATAN = 7u, SINH = 8u, COSH = 9u, TANH = 10u, ASINH = 11u, ACOSH = 12u, ATANH = 13u;
const uint EXP = 14u, EXP2 = 15u, LOG = 16u, LOG2 = 17u, ATAN2 = 18u, ATAN2_ZERO = 19u;
const uint POW = 20u;

V elementary_function(uint operation, V a, V b)
{
    // clang-format off
    switch (operation) {
    case RADIANS: return radians(a);
    case DEGREES: return degrees(a);
    case SIN: return sin(a);
    case COS: return cos(a);
    case TAN: return tan(a);
    case ASIN: return asin(a);
    case ACOS: return acos(a);
    case ATAN: return atan(a);
    case SINH: return sinh(a);
    case COSH: return cosh(a);
    case TANH: return tanh(a);
    case ASINH: return asinh(a);
    case ACOSH: return acosh(a);
    case ATANH: return atanh(a);
    case EXP: return exp(a);
    case EXP2: return exp2(a);
    case LOG: return log(a);
    case LOG2: return log2(a);
    case ATAN2:
    case ATAN2_ZERO: return atan(a, b);
    case POW: return pow(a, b);
    }
    // clang-format on
    return a;
}
#endif
