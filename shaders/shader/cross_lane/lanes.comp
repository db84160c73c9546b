// shader.cross-lane.*: one subgroup operation on the type T, and on V, a vector of them.
// src/suites/shader/cross_lane/lane_cases.c is the other side of this file.
//
// A build holds the operations of one set, which need the same features: ARITHMETIC, CLUSTERED,
// EXCHANGE, ROTATE, or CONTROLLED with the execution MODE that CAPABILITY allows.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_EXT_shader_subgroup_extended_types_float16 : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_EXT_shader_subgroup_extended_types_int8 : require

#if BITS == 64
#define WIDE_WORDS
#endif
uint case_index;
#define CASE_INDEX case_index
#include "operation.glsl"

// The subgroup size, as a constant: larger clusters and lanes never reach the compiler.
layout(constant_id = 1) const uint SIZE = 128;
layout(constant_id = 2) const bool HAS_UNIFORM = true;

// clang-format off
#ifdef CONTROLLED
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [CAPABILITY], MODE,
                     BITS);
#endif

#ifdef ROTATE
// OpGroupNonUniformRotateKHR, which older versions of glslang do not know.
#define ROTATION spirv_instruction(extensions = ["SPV_KHR_subgroup_rotate"], capabilities = [6026], \
                                   id = 4431)
ROTATION T rotate(uint scope, T value, uint delta);
ROTATION V rotate(uint scope, V value, uint delta);
ROTATION T rotate(uint scope, T value, uint delta, uint cluster);
ROTATION V rotate(uint scope, V value, uint delta, uint cluster);
const uint SUBGROUP_SCOPE = 3u;
#endif
// clang-format on

// As in enum gv_lane_op. Each of the first four is followed by the rest of the seven combinations.
const uint REDUCE = 0u, INCLUSIVE = 7u, EXCLUSIVE = 14u, IN_CLUSTERS = 21u;
const uint ALL_EQUAL = 28u, BROADCAST_FIRST = 29u, SHUFFLE = 30u, BROADCAST = 31u;
const uint SHUFFLE_XOR = 32u, SHUFFLE_UP = 33u, SHUFFLE_DOWN = 34u, QUAD_BROADCAST = 35u;
const uint SWAP_HORIZONTAL = 36u, SWAP_VERTICAL = 37u, SWAP_DIAGONAL = 38u;
const uint ROTATE_ALL = 39u, ROTATE_CLUSTERS = 40u;
const uint ADD = 0u, MUL = 1u, MIN = 2u, MAX = 3u, AND = 4u, OR = 5u, XOR = 6u;

// The operands of a lane, and those that the compiler can see to be the same in the work group.
bool is_active;
uint source;
T own;
V vector;
uint choice;
uint delta;
T uniform_value;

T own_result = T(0);
V vector_result = V(0);
T uniform_result = T(0);

// A case of the switch. FUNCTION(value) is applied to the vector by all lanes, and to the scalars
// by the active ones. Vulkan does not promise that lanes meet again, so only one branch diverges.
#define OPERATION(code, FUNCTION, for_own)                                                         \
    case code:                                                                                     \
        vector_result = V(FUNCTION(vector));                                                       \
        if (is_active) {                                                                           \
            if (HAS_UNIFORM) {                                                                     \
                uniform_result = T(FUNCTION(uniform_value));                                       \
            }                                                                                      \
            for_own                                                                                \
        }                                                                                          \
        break;
#define PLAIN(code, FUNCTION) OPERATION(code, FUNCTION, own_result = T(FUNCTION(own));)

// The same, where the lane's own scalar gets the constant that `choice` selects, as in
// gv_lane_argument(). CONSTANT(function, value, n) is the call with the nth.
#define CHOICE(n, CONSTANT, function)                                                              \
    if (SIZE >= 1u << n && choice == n) {                                                          \
        own_result = CONSTANT(function, own, n);                                                   \
    }
#define CHOICES(CONSTANT, function)                                                                \
    CHOICE(0u, CONSTANT, function)                                                                 \
    CHOICE(1u, CONSTANT, function)                                                                 \
    CHOICE(2u, CONSTANT, function)                                                                 \
    CHOICE(3u, CONSTANT, function)                                                                 \
    CHOICE(4u, CONSTANT, function)                                                                 \
    CHOICE(5u, CONSTANT, function)                                                                 \
    CHOICE(6u, CONSTANT, function)                                                                 \
    CHOICE(7u, CONSTANT, function)

#define CLUSTER(function, value, n) function(value, 1u << n)
#define LANE(function, value, n) function(value, 90u >> (7u - n))
#define HALF(function, value, n) function(value, (1u << n) >> 1)

// The cases of the combinations that T has. CASE(code, name) is one of them.
#define EXTREMES(CASE, first) CASE(first + MIN, Min) CASE(first + MAX, Max)
#define NUMERIC(CASE, first) CASE(first + ADD, Add) CASE(first + MUL, Mul) EXTREMES(CASE, first)
#define LOGICAL(CASE, first) CASE(first + AND, And) CASE(first + OR, Or) CASE(first + XOR, Xor)
#if defined(CONTROLLED)
#define COMBINATIONS EXTREMES
#elif defined(IS_FLOAT)
#define COMBINATIONS NUMERIC
#elif BITS == 1
#define COMBINATIONS LOGICAL
#else
#define COMBINATIONS(CASE, first) NUMERIC(CASE, first) LOGICAL(CASE, first)
#endif

#define REDUCTION(code, name) PLAIN(code, subgroup##name)
#define INCLUSIVE_SCAN(code, name) PLAIN(code, subgroupInclusive##name)
#define EXCLUSIVE_SCAN(code, name) PLAIN(code, subgroupExclusive##name)

// A cluster larger than the subgroup would be undefined behavior.
#define IF_FOUR_FIT(call, value) (SIZE >= 4u ? call : value)
#define IN_FOURS(name, value) IF_FOUR_FIT(subgroupClustered##name(value, 4u), value)
#define fours_Add(value) IN_FOURS(Add, value)
#define fours_Mul(value) IN_FOURS(Mul, value)
#define fours_Min(value) IN_FOURS(Min, value)
#define fours_Max(value) IN_FOURS(Max, value)
#define fours_And(value) IN_FOURS(And, value)
#define fours_Or(value) IN_FOURS(Or, value)
#define fours_Xor(value) IN_FOURS(Xor, value)
#define CLUSTERED_REDUCTION(code, name)                                                            \
    OPERATION(code, fours_##name, CHOICES(CLUSTER, subgroupClustered##name))

#define from_source(value) subgroupShuffle(value, source)
#define from_lane_2(value) IF_FOUR_FIT(subgroupBroadcast(value, 2u), value)
#define xor_by_delta(value) subgroupShuffleXor(value, delta)
#define up_by_delta(value) subgroupShuffleUp(value, delta)
#define down_by_delta(value) subgroupShuffleDown(value, delta)
#define from_quad_lane_2(value) subgroupQuadBroadcast(value, 2u)
#define QUAD_LANE(n)                                                                               \
    if (choice == n) {                                                                             \
        own_result = subgroupQuadBroadcast(own, n);                                                \
    }
#define rotate_by(value, amount) rotate(SUBGROUP_SCOPE, value, amount)
#define rotate_by_delta(value) rotate_by(value, delta)
#define rotate_in(value, cluster) rotate(SUBGROUP_SCOPE, value, delta, cluster)
#define rotate_in_fours(value) IF_FOUR_FIT(rotate_in(value, 4u), value)

void operate()
{
    // clang-format off
    switch (push.operation) {
#if defined(ARITHMETIC) || defined(CONTROLLED)
    COMBINATIONS(REDUCTION, REDUCE)
    COMBINATIONS(INCLUSIVE_SCAN, INCLUSIVE)
    COMBINATIONS(EXCLUSIVE_SCAN, EXCLUSIVE)
#endif
#ifdef CLUSTERED
    COMBINATIONS(CLUSTERED_REDUCTION, IN_CLUSTERS)
#endif
#if defined(EXCHANGE) || defined(CONTROLLED)
    PLAIN(ALL_EQUAL, subgroupAllEqual)
    PLAIN(BROADCAST_FIRST, subgroupBroadcastFirst)
    PLAIN(SWAP_HORIZONTAL, subgroupQuadSwapHorizontal)
#endif
#ifdef EXCHANGE
    PLAIN(SHUFFLE, from_source)
    OPERATION(BROADCAST, from_lane_2, CHOICES(LANE, subgroupBroadcast))
    OPERATION(SHUFFLE_XOR, xor_by_delta, CHOICES(HALF, subgroupShuffleXor))
    OPERATION(SHUFFLE_UP, up_by_delta, CHOICES(HALF, subgroupShuffleUp))
    OPERATION(SHUFFLE_DOWN, down_by_delta, CHOICES(HALF, subgroupShuffleDown))
    OPERATION(QUAD_BROADCAST, from_quad_lane_2,
              QUAD_LANE(0u) QUAD_LANE(1u) QUAD_LANE(2u) QUAD_LANE(3u))
    PLAIN(SWAP_VERTICAL, subgroupQuadSwapVertical)
    PLAIN(SWAP_DIAGONAL, subgroupQuadSwapDiagonal)
#endif
#ifdef ROTATE
    OPERATION(ROTATE_ALL, rotate_by_delta, CHOICES(LANE, rotate_by))
    OPERATION(ROTATE_CLUSTERS, rotate_in_fours, CHOICES(CLUSTER, rotate_in))
#endif
    }
    // clang-format on
}

void main()
{
    case_index = gl_WorkGroupID.x * gl_WorkGroupSize.x;
    load(choice);
    load(delta);
    load(uniform_value);
    case_index = gl_GlobalInvocationID.x;
    load(own);
    load(vector);
    load(is_active);
    load(source);

    store(gl_SubgroupID);
    store(gl_SubgroupInvocationID);
    store(gl_SubgroupSize);
    operate();
    store(uniform_result);
    store(own_result);
    store(vector_result);
    leave_receipt();
}
