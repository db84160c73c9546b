// The integer operators, for any type. Each inclusion defines the function OPERATE, given:
//   T, V          the scalar type, and the vector of LANES of them
//   SIGNED        1 or 0
//   BITS          the width to which shift counts are masked
//   PROMOTED      for scalars, the 32-bit type in which narrow ones are shifted
//   NO_DIVISION   if defined, DIV and REM are left out

#ifndef INT_OPERATORS_GLSL
#define INT_OPERATORS_GLSL

// In the order of enum gv_int_op.
const uint ADD = 0u, SUB = 1u, MUL = 2u, DIV = 3u, REM = 4u, AND = 5u, OR = 6u, XOR = 7u;
const uint SHR = 8u, SHL = 9u, SHR_SCALAR = 10u, SHL_SCALAR = 11u, NOT = 12u, SELECT = 13u;
const uint LAND = 14u, LOR = 15u, LT = 16u, GT = 17u, LE = 18u, GE = 19u, EQ = 20u, NE = 21u;
const uint LNOT = 22u;

#if LANES == 1
#define CONDITION bool
#define LANE(vector, lane) vector
#define TRUTH(condition) mix(V(0), V(1), condition)
#define lessThan(a, b) ((a) < (b))
#define greaterThan(a, b) ((a) > (b))
#define lessThanEqual(a, b) ((a) <= (b))
#define greaterThanEqual(a, b) ((a) >= (b))
#define equal(a, b) ((a) == (b))
#define notEqual(a, b) ((a) != (b))
#define not(a) (!(a))
#else
#if LANES == 2
#define CONDITION bvec2
#elif LANES == 3
#define CONDITION bvec3
#else
#define CONDITION bvec4
#endif
#define LANE(vector, lane) vector[lane]
#define TRUTH(condition) mix(V(0), ~V(0), condition)
#endif

// Vulkan leaves a shift by the width or more undefined, so the count is masked.
#if LANES == 1 && BITS < 32
#define SHIFT(a, direction, count) V(PROMOTED(a) direction(PROMOTED(count) & PROMOTED(31)))
#else
#define SHIFT(a, direction, count) (a direction(count & T(BITS - 1)))
#endif

CONDITION both(CONDITION a, CONDITION b)
{
    for (int lane = 0; lane < LANES; lane++) {
        bool in_b = LANE(b, lane);
        LANE(a, lane) = LANE(a, lane) && in_b;
    }
    return a;
}

CONDITION either(CONDITION a, CONDITION b)
{
    for (int lane = 0; lane < LANES; lane++) {
        bool in_b = LANE(b, lane);
        LANE(a, lane) = LANE(a, lane) || in_b;
    }
    return a;
}

#endif

// a0 and b0 are lane 0 of the whole vector. The caller keeps 0, and MIN by -1, out of divisions.
V OPERATE(uint operation, V a, V b, T a0, T b0)
{
    switch (operation) {
    case ADD:
        return a + b;
    case SUB:
        return a - b;
    case MUL:
        return a * b;
#ifndef NO_DIVISION
    case DIV:
        return a / b;
    case REM: {
#if SIGNED
        // Vulkan leaves the instruction undefined for negative operands, so it never sees any.
        CONDITION plain = greaterThanEqual(a | b, V(0));
        return mix(a - a / b * b, mix(V(0), a, plain) % mix(V(1), b, plain), plain);
#else
        return a % b;
#endif
    }
#endif
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case SHR:
        return SHIFT(a, >>, b);
    case SHL:
        return SHIFT(a, <<, b);
    case SHR_SCALAR:
        return SHIFT(a, >>, b0);
    case SHL_SCALAR:
        return SHIFT(a, <<, b0);
    case NOT:
        return ~a;
    case SELECT:
        return a0 < b0 ? a : b;
    case LAND:
        return TRUTH(both(notEqual(a, V(0)), notEqual(b, V(0))));
    case LOR:
        return TRUTH(either(notEqual(a, V(0)), notEqual(b, V(0))));
    case LT:
        return TRUTH(lessThan(a, b));
    case GT:
        return TRUTH(greaterThan(a, b));
    case LE:
        return TRUTH(lessThanEqual(a, b));
    case GE:
        return TRUTH(greaterThanEqual(a, b));
    case EQ:
        return TRUTH(equal(a, b));
    case NE:
        return TRUTH(notEqual(a, b));
    default:
        return TRUTH(not(notEqual(a, V(0))));
    }
}
