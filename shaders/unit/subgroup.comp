// unit.subgroup: values and votes that cross between the lanes of a subgroup. Which invocations
// share a subgroup is up to the device. So each result is checked less what the sender must have
// had, which leaves what the host can know: the lane's own operand.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require

#define PERIODIC
#include "unit.glsl"

const uint TURNS = 8;

uint value_of(uint seed, uint id)
{
    return mix32(seed + id);
}

void run_step(uint step, uint first)
{
    uint id = gl_SubgroupInvocationID;
    for (uint turn = 0; turn < TURNS; turn++) {
        uint own = next();
        uint seed = mix32(keyed(first) + turn); // the same in the whole group
        uint value = value_of(seed, id);

        // Some drivers run fewer lanes than gl_SubgroupSize says.
        uvec4 present = subgroupBallot(true);
        uvec4 votes = uvec4(value_of(seed, 128), value_of(seed, 129), value_of(seed, 130),
                            value_of(seed, 131));
        bool vote = (votes[id / 32] >> id % 32 & 1) != 0;
        check(subgroupBallot(vote) ^ votes & present ^ own);
        check(subgroupBallot(!vote) ^ ~votes & present ^ own);

        uint count = subgroupBallotBitCount(present);
        uint source = (own >> 16) * count >> 16;
        bool exists = (present[source / 32] >> source % 32 & 1) != 0;
        source = exists ? source : id;
        check(subgroupShuffle(value, source) - value_of(seed, source) + own);

        uint mask = seed & (1u << findMSB(count)) - 1;
        source = id ^ mask;
        exists = (present[source / 32] >> source % 32 & 1) != 0;
        uint crossed = subgroupShuffleXor(value, mask) - value_of(seed, source);
        check((exists ? crossed : 0) + own);

        check(subgroupBroadcastFirst(value) - value_of(seed, subgroupBallotFindLSB(present)) + own);
    }
}
