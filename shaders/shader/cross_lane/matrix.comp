// shader.cooperative-matrix.*: one operation on matrices of the formats A, B and C, in one shape.
// src/suites/shader/cross_lane/matrix_cases.c is the other side of this file.
//
// Every build multiplies and adds, into C's format or into RESULT. WITH_SHARED adds shared memory
// and element access, and WITH_ARITHMETIC the rest. A build with CONVERTS only converts between
// two accumulators, of A and of C.
//
// A row or a column of a matrix fills the start of the work group's part of one plane, and each
// matrix has a slot of LINES planes. All subgroups do the same work, and the last stores it.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_basic : require
#ifdef WITH_BF16
#extension GL_EXT_bfloat16 : require
#endif
#ifdef WITH_FLOAT8
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#endif

#include "matrix_types.glsl"

uint next(); // only for the random numbers of the next file, which are not used
#include "../../unit/numbers.glsl"

#define WORD uint
#include "cases.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int M = 16;
layout(constant_id = 2) const int N = 16;
layout(constant_id = 3) const int K = 16;
layout(constant_id = 4) const uint LINES = 16;
layout(constant_id = 5) const uint STAGED_A = 1;
layout(constant_id = 6) const uint STAGED_B = 1;
layout(constant_id = 7) const uint STAGED_C = 1;

// As in enum gv_matrix_op.
const uint PRODUCT = 0u, ACCUMULATE = 1u, COPY = 2u, ELEMENTS = 3u, ADD = 4u, SUB = 5u, MUL = 6u;
const uint DIV = 7u, NEGATE = 8u, SCALE = 9u, FILL = 10u;

// The slots. The inputs have a second matrix of each kind, which lies by rows.
const uint SLOT_A = 0u, SLOT_B = 1u, SLOT_C = 2u, SECOND = 3u;

// The bits of the first input, which comes before the slots.
const uint A_BY_COLUMNS = 1u, B_BY_COLUMNS = 2u, C_BY_COLUMNS = 4u, STORED_BY_COLUMNS = 8u;
const uint PADDED = 16u, IN_SHARED = 32u;
const uint PADDING_WORDS = 4u;

uint output_at(uint slot)
{
    return slot * LINES * push.count + gl_WorkGroupID.x * gl_WorkGroupSize.x;
}

uint input_at(uint slot)
{
    return push.count + output_at(slot);
}

bool has(uint flag)
{
    return (inputs[output_at(0u)] & flag) != 0u;
}

bool is_storing_subgroup()
{
    return gl_SubgroupID == gl_NumSubgroups - 1u;
}

#ifdef CONVERTS
#define Left MATRIX(A, M, N, gl_MatrixUseAccumulator)
#else
#define Left MATRIX(A, M, K, gl_MatrixUseA)
#endif
#define Right MATRIX(B, K, N, gl_MatrixUseB)
#define Sum MATRIX(C, M, N, gl_MatrixUseAccumulator)

#define NAME a
#define FORMAT A
#define ROWS M
#define COLUMNS K
#define Matrix Left
#define STAGED_ELEMENTS STAGED_A
#include "matrix_operand.glsl"

#ifndef CONVERTS
#define NAME b
#define FORMAT B
#define ROWS K
#define COLUMNS N
#define Matrix Right
#define STAGED_ELEMENTS STAGED_B
#include "matrix_operand.glsl"
#endif

#define NAME c
#define FORMAT C
#define ROWS M
#define COLUMNS N
#define Matrix Sum
#define STAGED_ELEMENTS STAGED_C
#include "matrix_operand.glsl"

#ifdef RESULT
#define Result MATRIX(RESULT, M, N, gl_MatrixUseAccumulator)
#define NAME product
#define FORMAT RESULT
#define ROWS M
#define COLUMNS N
#define Matrix Result
#include "matrix_operand.glsl"
#else
#define Result Sum
#define store_product store_c
#endif

#ifdef PROTOTYPES
PROTOTYPES
#endif

#ifdef WITH_ARITHMETIC
// As in the inner loop of a tiled product: an array of sums, in a loop of unknown length.
Sum accumulate(Sum first)
{
    Sum sums[2];
    sums[0] = first;
    sums[1] = load_rows_c(SECOND + SLOT_C);
    for (uint turn = 0u; turn < min(push.count, 2u); turn++) {
        Left a = load_rows_a(turn * SECOND + SLOT_A);
        [[unroll]] for (uint i = 0u; i < 2u; i++)
        {
            Right b = load_rows_b((turn ^ i) * SECOND + SLOT_B);
            MULTIPLY_ADD(sums[i], a, b, sums[i]);
        }
    }
    EACH(M * N) AT(sums[0]) = AT(sums[0]) + AT(sums[1]);
    return sums[0];
}
#endif

void main()
{
    bool by_columns = has(STORED_BY_COLUMNS);
    Left a = load_a(SLOT_A, has(A_BY_COLUMNS));
    Sum c = load_c(SLOT_C, has(C_BY_COLUMNS));
    Result result;
#if defined(CONVERTS)
    EACH(M * N) AT(result) = MAKE(Sum, C, AT(a));
    EACH(M * N) AT(a) = MAKE(Left, A, AT(c));
    store_a(a, SLOT_A, by_columns);
#elif defined(WITH_SHARED)
    Right b = load_b(SLOT_B, has(B_BY_COLUMNS));
    switch (push.operation) {
    case PRODUCT:
        MULTIPLY_ADD(result, a, b, c);
        break;
#ifdef WITH_ARITHMETIC
    case ACCUMULATE:
        result = accumulate(c);
        break;
#endif
    default:
        store_a(operate_a(a, SLOT_A), SLOT_A, by_columns);
        store_b(operate_b(b, SLOT_B), SLOT_B, by_columns);
        result = operate_c(c, SLOT_C);
    }
#else
    Right b = load_b(SLOT_B, has(B_BY_COLUMNS));
    MULTIPLY_ADD(result, a, b, c);
#endif
    store_product(result, SLOT_C, by_columns);
    leave_receipt();
}
