// One integer operator on one vector of PIECES x LANES values of the type T, for BITS and SIGNED.
// V is a piece. Narrow values travel in whole words, so that no storage feature is needed.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require

#if BITS == 8
#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require
#elif BITS == 16
#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require
#elif BITS == 32
#extension GL_EXT_shader_explicit_arithmetic_types_int32 : require
#else
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif

#if BITS == 64
#define WORD uint64_t
#define WIDENED T
#else
#define WORD uint
#define WIDENED PROMOTED
#endif

#if SIGNED
#define PROMOTED int
#else
#define PROMOTED uint
#endif

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int PIECES = 1;

#include "cases.glsl"

// A compiler expands each 64-bit division into hundreds of instructions, and takes seconds over a
// few dozen. So DIV and REM have a pipeline each, which names it here; the others leave this 0.
#if BITS == 64
layout(constant_id = 2) const uint DIVISION = 0u;
#define OPERATE divide
#include "int_operators.glsl"
#undef OPERATE
#define NO_DIVISION
#endif

#define OPERATE operate
#include "int_operators.glsl"

V load_piece(int piece)
{
    V value = V(0);
    for (int lane = 0; lane < LANES; lane++) {
        LANE(value, lane) = T(load_input(piece * LANES + lane));
    }
    return value;
}

void store_piece(int piece, V result)
{
    for (int lane = 0; lane < LANES; lane++) {
        store_result(piece * LANES + lane, WORD(WIDENED(LANE(result, lane))));
    }
}

void main()
{
    V a[PIECES];
    V b[PIECES];
    for (int piece = 0; piece < PIECES; piece++) {
        a[piece] = load_piece(piece);
        b[piece] = load_piece(PIECES + piece);
    }
#if BITS == 64
    if (DIVISION != 0u) {
        // The pieces move up, so that all stay in registers though the loop is not unrolled.
        [[dont_unroll]] for (int piece = 0; piece < PIECES; piece++)
        {
            store_piece(piece, divide(DIVISION, a[0], b[0], T(0), T(0)));
            for (int later = 1; later < PIECES; later++) {
                a[later - 1] = a[later];
                b[later - 1] = b[later];
            }
        }
        leave_receipt();
        return;
    }
#endif
    for (int piece = 0; piece < PIECES; piece++) {
        store_piece(piece,
                    operate(push.operation, a[piece], b[piece], LANE(a[0], 0), LANE(b[0], 0)));
    }
    leave_receipt();
}
