// What every sweep kernel shares. A work group handles one span of the region and leaves one result
// in host memory. src/harness/sweep/kernel.h holds the host's view of all this.
#ifndef SWEEP_GLSL
#define SWEEP_GLSL

#extension GL_EXT_control_flow_attributes : require

#include "hash.glsl"

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint PATTERN = 0;
layout(constant_id = 2) const bool SCATTERED = false;
// Accesses that an invocation has in flight: memory is only kept busy by many at once.
layout(constant_id = 3) const uint DEPTH = 4;

#define GROUP_SIZE gl_WorkGroupSize.x
#define LANE gl_LocalInvocationID.x

// A vector is 16 bytes, and a line 128.
const uint SPAN_VECTORS = 8192;
const uint SPAN_WORDS = SPAN_VECTORS * 4;
const uint LINE_VECTORS = 8;

layout(push_constant) uniform Push
{
    uvec2 first_vector; // the pattern's 64-bit index at the start of this dispatch
    uint nonce;
    uint zero; // 0, which the compiler cannot know
    uint span_start;
    uint span_stride;
    uint order_key;
    uint invert;
    uint key[3];
    uint modulus;
    uint first_kept;
    uint lcg_multiplier;
    uint lcg_increment;
    uint lcg_period;
    uint lcg_steps;
    uint lcg_outcome;
    uint accumulate;
}
push;

layout(binding = 2) writeonly buffer GroupResults
{
    uvec4 group_results[];
};

shared uint group_work;

uint this_span()
{
    return (push.span_start + gl_WorkGroupID.x * push.span_stride) % gl_NumWorkGroups.x;
}

// The vector of a span that is handled `step`th. Lines stay whole.
uint ordered(uint step)
{
    if (!SCATTERED) {
        return step ^ push.order_key;
    }
    const uint last_line = SPAN_VECTORS / LINE_VECTORS - 1;
    uint line = (step / LINE_VECTORS * (push.order_key | 1) + (push.order_key >> 10)) & last_line;
    line = ((line ^ (line >> 5)) * 0x2b5u + (push.order_key >> 20)) & last_line;
    return line * LINE_VECTORS + step % LINE_VECTORS;
}

// Of the words that the modulo test keeps, the first at or after word `word` of this dispatch.
uint distance_to_kept(uint word)
{
    return (push.first_kept + push.modulus - word % push.modulus) % push.modulus;
}

// The distance to the next kept word after a step forwards, which is given modulo the modulus.
uint step_on(uint to_kept, uint step)
{
    return to_kept + (to_kept < step ? push.modulus : 0) - step;
}

// A bit for each kept word among that many, of which the first is kept.
uint kept_among(uint words)
{
    uint bits = 1;
    for (uint word = push.modulus; word < words; word += push.modulus) {
        bits |= 1u << word;
    }
    return bits;
}

void begin_group()
{
    if (LANE == 0) {
        group_work = 0;
    }
    barrier();
}

// Holds the whole group until each invocation has its `loaded`. A barrier alone waits for no load.
void await_loads(uint loaded)
{
    if ((loaded & push.zero) != 0) {
        atomicAdd(group_work, 1);
    }
    barrier();
}

// For one invocation to call. The receipt covers the counts, so they cannot change unnoticed.
void write_slot(uint span, uint work, uvec3 counts)
{
    uvec3 sealed = counts * uvec3(0x85ebca6bu, 0xc2b2ae35u, 0x27d4eb2fu);
    group_results[span] =
        uvec4(receipt(push.nonce, span, work) + sealed.x + sealed.y + sealed.z, counts);
}

// Ends a kernel that has nothing to report but its work.
void end_group(uint span, uint work)
{
    atomicAdd(group_work, work);
    barrier();
    if (LANE == 0) {
        write_slot(span, group_work, uvec3(0));
    }
}

#endif
