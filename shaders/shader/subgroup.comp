// One subgroup operation, of those that need the one feature for which this is built.
// With PER_LANE, it is only that function, of a mask that each lane loads for itself.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_basic : require
#if defined(FEATURE_VOTE)
#extension GL_KHR_shader_subgroup_vote : require
#elif defined(FEATURE_BALLOT) || defined(PER_LANE)
#extension GL_KHR_shader_subgroup_ballot : require
#elif defined(FEATURE_ARITHMETIC)
#extension GL_KHR_shader_subgroup_arithmetic : require
#elif defined(FEATURE_SHUFFLE)
#extension GL_KHR_shader_subgroup_shuffle : require
#elif defined(FEATURE_SHUFFLE_RELATIVE)
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#endif

layout(local_size_x_id = 0) in;

#define WORD uint
#include "cases.glsl"

// In the order of enum gv_subgroup_op.
const uint ELECT = 2u, ALL = 3u, ANY = 4u, ALL_EQUAL = 5u, BALLOT = 6u, INVERSE_BALLOT = 7u;
const uint BIT_EXTRACT = 8u, BIT_COUNT = 9u, INCLUSIVE_BIT_COUNT = 10u, EXCLUSIVE_BIT_COUNT = 11u;
const uint FIND_LSB = 12u, FIND_MSB = 13u, MASK_EQ = 14u, MASK_GE = 15u, MASK_GT = 16u;
const uint MASK_LE = 17u, MASK_LT = 18u, BROADCAST = 19u, BROADCAST_FIRST = 20u;
const uint REDUCE = 21u, INCLUSIVE = 28u, EXCLUSIVE = 35u;
const uint SHUFFLE = 42u, SHUFFLE_XOR = 43u, SHUFFLE_UP = 44u, SHUFFLE_DOWN = 45u;

// The input planes are the words of struct gv_lane_inputs.
struct Lane {
    bool is_active;
    bool flag;
    uint value;
    float real;
    uint source;
    uint delta;
    uvec4 mask;
};

// Most programs' masks come from a ballot, and so are known to be uniform. Some compilers handle no
// others: an address that depends on the work group alone tells them that this one is.
uint load_mask(uint word)
{
#ifdef PER_LANE
    return load_input(6u + word);
#else
    return inputs[(6u + word) * push.count + gl_WorkGroupID.x * gl_WorkGroupSize.x];
#endif
}

Lane load_lane()
{
    uint last = gl_SubgroupSize - 1u;
    return Lane(load_input(0) != 0u, load_input(1) != 0u, load_input(2),
                uintBitsToFloat(load_input(3)), load_input(4) & last, load_input(5) & last,
                uvec4(load_mask(0), load_mask(1), load_mask(2), load_mask(3)));
}

#define ONE(result) uvec4(uint(result), 0u, 0u, 0u)

#define BROADCAST_FROM(id) (id < gl_SubgroupSize ? subgroupBroadcast(lane.value, id) : 0u)

#define INTEGERS(function) function(lane.value), function(int(lane.value))
#define NUMERIC(function) uvec4(INTEGERS(function), floatBitsToUint(function(lane.real)), 0u)
#define LOGICAL(function) uvec4(INTEGERS(function), function(lane.flag), 0u)
#define SEVEN_CASES(first, prefix)                                                                 \
    case first:                                                                                    \
        return NUMERIC(prefix##Add);                                                               \
    case first + 1u:                                                                               \
        return NUMERIC(prefix##Mul);                                                               \
    case first + 2u:                                                                               \
        return NUMERIC(prefix##Min);                                                               \
    case first + 3u:                                                                               \
        return NUMERIC(prefix##Max);                                                               \
    case first + 4u:                                                                               \
        return LOGICAL(prefix##And);                                                               \
    case first + 5u:                                                                               \
        return LOGICAL(prefix##Or);                                                                \
    case first + 6u:                                                                               \
        return LOGICAL(prefix##Xor)

#ifdef PER_LANE

#define extractSourceBit(mask) subgroupBallotBitExtract(mask, lane.source)

uvec4 operate(Lane lane)
{
    return ONE(PER_LANE(lane.mask));
}

#else

uvec4 operate(Lane lane)
{
    switch (push.operation) {
#if defined(FEATURE_BASIC)
    case ELECT:
        return ONE(subgroupElect());
#elif defined(FEATURE_VOTE)
    case ALL:
        return ONE(subgroupAll(lane.flag));
    case ANY:
        return ONE(subgroupAny(lane.flag));
    case ALL_EQUAL:
        return uvec4(subgroupAllEqual(lane.value), subgroupAllEqual(lane.flag), 0u, 0u);
#elif defined(FEATURE_BALLOT)
    case BALLOT:
        return subgroupBallot(lane.flag);
    case INVERSE_BALLOT:
        return ONE(subgroupInverseBallot(lane.mask));
    case BIT_EXTRACT:
        return ONE(subgroupBallotBitExtract(lane.mask, lane.source));
    case BIT_COUNT:
        return ONE(subgroupBallotBitCount(lane.mask));
    case INCLUSIVE_BIT_COUNT:
        return ONE(subgroupBallotInclusiveBitCount(lane.mask));
    case EXCLUSIVE_BIT_COUNT:
        return ONE(subgroupBallotExclusiveBitCount(lane.mask));
    case FIND_LSB:
        return ONE(subgroupBallotFindLSB(lane.mask));
    case FIND_MSB:
        return ONE(subgroupBallotFindMSB(lane.mask));
    case MASK_EQ:
        return gl_SubgroupEqMask;
    case MASK_GE:
        return gl_SubgroupGeMask;
    case MASK_GT:
        return gl_SubgroupGtMask;
    case MASK_LE:
        return gl_SubgroupLeMask;
    case MASK_LT:
        return gl_SubgroupLtMask;
    case BROADCAST:
        return uvec4(BROADCAST_FROM(0u), BROADCAST_FROM(3u), BROADCAST_FROM(13u),
                     BROADCAST_FROM(37u));
    case BROADCAST_FIRST:
        return ONE(subgroupBroadcastFirst(lane.value));
#elif defined(FEATURE_ARITHMETIC)
        SEVEN_CASES(REDUCE, subgroup);
        SEVEN_CASES(INCLUSIVE, subgroupInclusive);
        SEVEN_CASES(EXCLUSIVE, subgroupExclusive);
#elif defined(FEATURE_SHUFFLE)
    case SHUFFLE:
        return ONE(subgroupShuffle(lane.value, lane.source));
    case SHUFFLE_XOR:
        return ONE(subgroupShuffleXor(lane.value, lane.delta));
#else
    case SHUFFLE_UP:
        return ONE(subgroupShuffleUp(lane.value, lane.delta));
    case SHUFFLE_DOWN:
        return ONE(subgroupShuffleDown(lane.value, lane.delta));
#endif
    default:
        return uvec4(0u);
    }
}

#endif

void main()
{
    Lane lane = load_lane();
    uvec4 results = uvec4(0u);
    if (lane.is_active) {
        results = operate(lane);
    }
    store_result(0, gl_SubgroupID);
    store_result(1, gl_NumSubgroups);
    store_result(2, gl_SubgroupInvocationID);
    store_result(3, gl_SubgroupSize);
    for (int i = 0; i < 4; i++) {
        store_result(4 + i, results[i]);
    }
    leave_receipt();
}
