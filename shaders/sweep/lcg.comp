#version 450
// Runs a generator through whole periods, and writes the outcome over the region. It is the same
// in every invocation of a sound device. src/suites/logic/generator.c is the reference.
#extension GL_GOOGLE_include_directive : require

#include "core_id.glsl"

#include "sweep.glsl"

layout(constant_id = 4) const bool STATE_IS_SHARED = false;

// Every period is a multiple of this.
const uint UNROLL = 16;

layout(binding = 0) buffer Region
{
    uvec4 region[];
};

shared uint states[GROUP_SIZE];
shared uint wrong_lanes;

// The state `steps` steps after 0, for fewer than 2048 steps.
uint orbit(uint steps)
{
    uint multiplier = push.lcg_multiplier;
    uint increment = push.lcg_increment;
    uint state = 0;
    [[unroll]] for (uint bit = 0; bit < 11; bit++)
    {
        state = (steps >> bit & 1) != 0 ? multiplier * state + increment : state;
        increment *= multiplier + 1;
        multiplier *= multiplier;
    }
    return state;
}

uint run_generator(uint start, inout uint work)
{
    // Not knowing that these cancel, the compiler can neither fold steps together nor keep the
    // shared state in a register.
    uint mask = push.key[1];
    uint same_mask = push.key[2];
    uint same_lane = LANE + push.zero;

    uint masked = start ^ mask;
    uint checksum = 0;
    [[dont_unroll]] for (uint step = 0; step < push.lcg_steps; step += UNROLL)
    {
        [[unroll]] for (uint i = 0; i < UNROLL; i++)
        {
            if (STATE_IS_SHARED) {
                states[LANE] = masked;
                masked = states[same_lane];
            }
            masked = (push.lcg_multiplier * (masked ^ same_mask) + push.lcg_increment) ^ mask;
            checksum += masked;
        }
        work += UNROLL;
    }
    return (masked ^ mask ^ start) + checksum + push.key[0];
}

void main()
{
    uint span = this_span();
    uint base = span * SPAN_VECTORS + LANE;
    uint work = 0;
    if (LANE == 0) {
        wrong_lanes = 0;
    }
    begin_group();
    uint start = orbit((span * GROUP_SIZE + LANE + push.key[0]) % push.lcg_period);
    uint outcome = run_generator(start, work);
    if (outcome != push.lcg_outcome) {
        atomicAdd(wrong_lanes, 1);
    }
    for (uint tile = 0; tile < SPAN_VECTORS; tile += GROUP_SIZE) {
        uvec4 earlier = uvec4(0);
        if (push.accumulate != 0) {
            earlier = region[base + tile];
        }
        region[base + tile] = earlier + outcome;
        work++;
    }
    atomicAdd(group_work, work);
    barrier();
    if (LANE == 0) {
        write_slot(span, group_work, uvec3(0, wrong_lanes, CORE_ID));
    }
}
