#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_memory_scope_semantics : require

// Atomics on cells of type T, of BITS bits, in shared memory if SHARED is 1 and else in a buffer.
// INTEGER, FLOAT_BASIC, FLOAT_ADD or FLOAT_MIN_MAX chooses the operations, as features part them.
// src/suites/shader/memory/atomic_cases.h describes the planes and the patterns.

#if BITS == 64
#define WIDE_WORDS
#endif

uint case_index = gl_GlobalInvocationID.x;
#define CASE_INDEX case_index
#include "operation.glsl"

const uint GROUP_SIZE = 128u;
const uint CLUSTER_SIZE = 8u * GROUP_SIZE;
const uint IS_ACTIVE = 0x100u, WRITES = 0x200u, CELL_MASK = 0xffu;

const uint LOAD = 0u, STORE = 1u, EXCHANGE = 2u, ADD = 3u, MIN = 4u, MAX = 5u,
           COMPARE_EXCHANGE = 6u, INCREMENT = 7u, DECREMENT = 8u, SUB = 9u, AND = 10u, OR = 11u,
           XOR = 12u;
const uint ALONE = 0u, DIVERGENT = 1u, UNIFORM = 2u, UNIFORM_OPERAND = 3u, DIVERGENT_UNUSED = 4u,
           UNIFORM_UNUSED = 5u, ACROSS_GROUPS = 6u;

#if SHARED
shared T cells[GROUP_SIZE];
#define SCOPE gl_ScopeWorkgroup
#define FIRST_CELL(first_case) 0u
#else
layout(std430, binding = 3) coherent buffer Cells
{
    T cells[];
};
#define SCOPE gl_ScopeDevice
#define FIRST_CELL(first_case) ((first_case) * (BITS == 16 ? 2u : 1u))
#endif
#define RELAXED SCOPE, gl_StorageSemanticsNone, gl_SemanticsRelaxed

#ifdef INTEGER
// clang-format off
spirv_instruction(id = 232) T increment(spirv_by_reference T cell, int scope, int semantics);
spirv_instruction(id = 233) T decrement(spirv_by_reference T cell, int scope, int semantics);
spirv_instruction(id = 235)
T subtract(spirv_by_reference T cell, int scope, int semantics, T value);
// clang-format on
#endif

T comparator;
uint control;

T apply(uint cell, T operand)
{
    switch (push.operation) {
#if defined(INTEGER) || defined(FLOAT_BASIC)
    case STORE:
        atomicStore(cells[cell], operand, RELAXED);
        break;
    case LOAD:
    case EXCHANGE:
        if (push.operation == LOAD && (control & WRITES) == 0u) {
            return atomicLoad(cells[cell], RELAXED);
        }
        return atomicExchange(cells[cell], operand, RELAXED);
#endif
#if defined(INTEGER) || defined(FLOAT_ADD)
    case ADD:
        return atomicAdd(cells[cell], operand, RELAXED);
#endif
#if defined(INTEGER) || defined(FLOAT_MIN_MAX)
    case MIN:
        return atomicMin(cells[cell], operand, RELAXED);
    case MAX:
        return atomicMax(cells[cell], operand, RELAXED);
#endif
#ifdef INTEGER
    case COMPARE_EXCHANGE:
        return atomicCompSwap(cells[cell], comparator, operand);
    case INCREMENT:
        return increment(cells[cell], SCOPE, gl_SemanticsRelaxed);
    case DECREMENT:
        return decrement(cells[cell], SCOPE, gl_SemanticsRelaxed);
    case SUB:
        return subtract(cells[cell], SCOPE, gl_SemanticsRelaxed, operand);
    case AND:
        return atomicAnd(cells[cell], operand, RELAXED);
    case OR:
        return atomicOr(cells[cell], operand, RELAXED);
    case XOR:
        return atomicXor(cells[cell], operand, RELAXED);
#endif
    }
    return T(0);
}

void synchronize()
{
#if !SHARED
    memoryBarrierBuffer();
#endif
    barrier();
}

// Loaded from an address that the compiler can see to be uniform.
T operand_of(uint first_case)
{
    T operand;
    case_index = first_case;
    loaded_planes = 1u;
    load(operand);
    case_index = gl_GlobalInvocationID.x;
    return operand;
}

void main()
{
    T initial, operand;
    load(initial);
    load(operand);
    load(comparator);
    load(control);

    uint pattern = push.arguments[0];
    bool owns_cell = pattern != ACROSS_GROUPS;
    uint first_case = gl_WorkGroupID.x * GROUP_SIZE;
    uint first = FIRST_CELL(owns_cell ? first_case : first_case & ~(CLUSTER_SIZE - 1u));
    if (owns_cell) {
        cells[first + gl_LocalInvocationIndex] = initial;
    }
    synchronize();

    // Each call is a copy of the instructions, which a compiler treats by what it knows there.
    T returned = T(0);
    if ((control & IS_ACTIVE) != 0u) {
        switch (pattern) {
        case ALONE:
        case DIVERGENT:
            returned = apply(first + (control & CELL_MASK), operand);
            break;
        case UNIFORM:
        case ACROSS_GROUPS:
            returned = apply(first, operand);
            break;
        case UNIFORM_OPERAND:
            returned = apply(first, operand_of(first_case));
            break;
        case DIVERGENT_UNUSED:
            apply(first + (control & CELL_MASK), operand);
            break;
        case UNIFORM_UNUSED:
            apply(first, operand);
            break;
        }
    }
    synchronize();

    T final = T(0);
    if (owns_cell) {
        final = cells[first + gl_LocalInvocationIndex];
    }
    store(returned);
    store(final);
    leave_receipt();
}
