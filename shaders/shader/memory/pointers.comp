#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_spirv_intrinsics : require

// Logical pointers to a work group's values, in shared memory if SHARED is 1 and else in a buffer.
// IN_BOUNDS needs no feature, VARIABLE needs variable pointers, and COMPARE Vulkan 1.2 as well.

#include "partners.glsl"

// clang-format off
#if SHARED
shared uint values[GROUP_SIZE];
#define VALUES values
#define STORAGE_CLASS 4
#define CAPABILITY 4442
#else
layout(std430, binding = 0) readonly buffer Rows { uint rows[][GROUP_SIZE]; };
#define VALUES rows[gl_NumWorkGroups.x + gl_WorkGroupID.x]
#define STORAGE_CLASS 12
#define CAPABILITY 4441
#endif

// Versions of glslang from before that extension take no type here. They give the id 6 to the first
// type in the first function's signature, which is uint; spirv-val would reject another.
#ifdef GL_KHR_cooperative_matrix
#define POINTER spirv_type(id = 32, STORAGE_CLASS, uint)
#else
#define POINTER spirv_type(id = 32, STORAGE_CLASS, 6)
#endif
#define VARIABLE_INSTRUCTION(opcode) spirv_instruction(capabilities = [CAPABILITY], id = opcode)

spirv_instruction(id = 61) uint load(POINTER pointer);
spirv_instruction(id = 65) POINTER element(spirv_by_reference uint array[GROUP_SIZE], uint index);
spirv_instruction(id = 66) POINTER in_bounds(spirv_by_reference uint array[GROUP_SIZE], uint index);
#ifndef IN_BOUNDS
VARIABLE_INSTRUCTION(67) POINTER offset_by(POINTER pointer, int elements);
VARIABLE_INSTRUCTION(169) POINTER select(bool condition, POINTER if_true, POINTER if_false);
VARIABLE_INSTRUCTION(401) bool are_equal(POINTER a, POINTER b);
VARIABLE_INSTRUCTION(402) bool differ(POINTER a, POINTER b);
VARIABLE_INSTRUCTION(403) int difference(POINTER a, POINTER b);
#endif
// clang-format on

#ifdef VARIABLE
const uint SELECT = 0u, BRANCH = 1u, OFFSET = 2u;

uint partner_value()
{
    bool is_odd = (partner & 1u) != 0u;
    switch (push.operation) {
    case SELECT:
        return load(select(is_odd, element(VALUES, partner | 1u), element(VALUES, partner & ~1u)));
#if SHARED
    case OFFSET:
        return load(offset_by(element(VALUES, 0u), int(partner)));
#endif
    }
    POINTER pointer = element(VALUES, partner & ~1u);
    if (is_odd) {
        pointer = element(VALUES, partner);
    }
    return load(pointer);
}
#endif

void main()
{
    // What an earlier group has left in shared memory must not pass for this one's.
    uint salt = SHARED * gl_WorkGroupID.x;
#if SHARED && !defined(COMPARE)
    values[lane] = load_input(1u) + salt;
    barrier();
#endif
#if defined(IN_BOUNDS)
    store_result(0u, load(in_bounds(VALUES, partner)) - salt);
#elif defined(VARIABLE)
    store_result(0u, partner_value() - salt);
#else
    uint first = choices & 3u;
    uint second = choices >> 2 & 3u;
    store_result(0u, uint(are_equal(element(VALUES, first), element(VALUES, second))));
    store_result(1u, uint(differ(element(VALUES, first), element(VALUES, second))));
    store_result(2u, uint(difference(element(VALUES, partner), element(VALUES, lane))));
#endif
    leave_receipt();
}
