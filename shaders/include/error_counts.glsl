// Counts wrong bits: in each invocation, then across the subgroup, then in shared memory.
// Counts and samples go straight to the host. The breakdown by position goes through device
// memory, where atomics are fast, and the host checks it against the counts.
#ifndef ERROR_COUNTS_GLSL
#define ERROR_COUNTS_GLSL

#ifdef SUBGROUP_SUMS
#extension GL_KHR_shader_subgroup_arithmetic : require
#endif

#include "sweep.glsl"

const uint ROSE = 0;
const uint FELL = 32;
const uint BURST = 64;
const uint WEIGHT = 80;
const uint ADDRESS_SET = 86;
const uint ADDRESS_CLEAR = 97;
const uint BREAKDOWN_WORDS = 108;
// Those of a 64-byte burst within its span.
const uint ADDRESS_BITS = 11;
const uint SPAN_SAMPLES = 4;

struct Sample {
    uvec4 difference;
    uvec4 vector; // in x; whole, so that it takes one store
};

layout(binding = 1) buffer Breakdown
{
    uint breakdown[BREAKDOWN_WORDS];
};

layout(binding = 3) writeonly buffer Samples
{
    Sample samples[];
};

shared uint group_bits;
shared uint group_words;
shared uint group_wrong_lanes;
shared uint group_lightest; // the least sample_key()
shared uint group_samples;
shared uint group_breakdown[ADDRESS_CLEAR];

// An invocation sees at most 256 words, in vectors that all have the same place in their line.
// Bit p of planes[k] is bit k of the count for position p, which makes 32 counters cost a few
// operations a word. In a larger group it sees fewer, and the last planes take no registers.
const uint PLANES = 9;
#define USED_PLANES (GROUP_SIZE >= 512 ? 7u : GROUP_SIZE >= 256 ? 8u : 9u)
uint rose_planes[PLANES];
uint fell_planes[PLANES];
uint wrong_bits;
uint burst_counts;   // four of 8 bits
uvec2 weight_counts; // six of 10 bits
// For each of the 10 bits of line_from_first(), the wrong words that have it set. Those of the
// first vector have none, so 8 bits hold a count.
uvec3 line_counts;
// The wrong vector with the fewest wrong bits: their number less 1, times SPAN_VECTORS, plus its
// index.
uint lightest;
uvec4 sample_difference;

void begin_counts()
{
    [[unroll]] for (uint k = 0; k < PLANES; k++)
    {
        rose_planes[k] = 0;
        fell_planes[k] = 0;
    }
    wrong_bits = 0;
    burst_counts = 0;
    weight_counts = uvec2(0);
    line_counts = uvec3(0);
    lightest = ~0u;
    sample_difference = uvec4(0);
    if (LANE < ADDRESS_CLEAR) {
        group_breakdown[LANE] = 0;
    }
    if (LANE == 0) {
        group_bits = 0;
        group_words = 0;
        group_wrong_lanes = 0;
        group_lightest = ~0u;
        group_samples = 0;
    }
    begin_group();
}

// A full adder for each bit position: leaves the sum in `plane` and returns the carry.
uint add_two(inout uint plane, uint a, uint b)
{
    uint carry = (plane & a) | ((plane ^ a) & b);
    plane ^= a ^ b;
    return carry;
}

void add_to_planes(inout uint planes[PLANES], uvec4 bits)
{
    uint first = add_two(planes[0], bits.x, bits.y);
    uint second = add_two(planes[0], bits.z, bits.w);
    uint carry = add_two(planes[1], first, second);
    [[unroll]] for (uint k = 2; k < PLANES; k++)
    {
        if (k < USED_PLANES) {
            carry = add_two(planes[k], carry, 0);
        }
    }
}

uint count_at(uint planes[PLANES], uint position)
{
    uint count = 0;
    [[unroll]] for (uint k = 0; k < PLANES; k++)
    {
        count |= (planes[k] >> position & 1) << k;
    }
    return count;
}

uint sum_of(uvec4 v)
{
    return v.x + v.y + v.z + v.w;
}

// The bits in which the line of `vector` differs from that of the invocation's first.
uint line_from_first(uint vector)
{
    return (vector ^ ordered(LANE)) / LINE_VECTORS;
}

// `vector` counts from the start of the span. `difference` may be all zeros.
void count_errors(uint vector, uvec4 actual, uvec4 difference)
{
    // These come first, since that frees the registers of `actual` for the rest.
    add_to_planes(rose_planes, difference & actual);
    add_to_planes(fell_planes, difference & ~actual);
    uvec4 bits = uvec4(bitCount(difference));
    uvec4 wrong = min(bits, 1);
    // A vector that is right wraps round to the heaviest.
    uint weighed = (sum_of(bits) - 1) * SPAN_VECTORS | vector;
    if (weighed < lightest) {
        lightest = weighed;
        sample_difference = difference;
    }
    // The product spreads four bits over four bytes.
    uvec3 nibbles = uvec3(line_from_first(vector)) >> uvec3(0, 4, 8) & 15;
    line_counts += (nibbles * 0x00204081u & 0x01010101u) * sum_of(wrong);
    wrong_bits += sum_of(bits);
    burst_counts += sum_of(wrong << uvec4(0, 8, 16, 24));
    uvec4 weight = uvec4(findMSB(bits - wrong) + 1);
    uvec4 heavy = (weight + 1) >> 2;
    uvec4 field = wrong << ((weight - 3 * heavy) * 10);
    weight_counts += uvec2(sum_of(field * (1 - heavy)), sum_of(field * heavy));
}

void add_to_breakdown(uint counter, uint count)
{
    if (count != 0) {
        atomicAdd(group_breakdown[counter], count);
    }
}

// No two invocations have the same.
uint sample_key()
{
    return lightest / SPAN_VECTORS * GROUP_SIZE + LANE;
}

void share_addresses(uvec4 burst)
{
    uint words = sum_of(burst);
    uint place_in_line = lightest % LINE_VECTORS;
    [[unroll]] for (uint i = 0; i < 4; i++)
    {
        add_to_breakdown(BURST + place_in_line % 4 * 4 + i, burst[i]);
    }
    add_to_breakdown(ADDRESS_SET, place_in_line / 4 * words);
    [[unroll]] for (uint bit = 0; bit < ADDRESS_BITS - 1; bit++)
    {
        uint others = line_counts[bit / 4] >> (bit % 4 * 8) & 255;
        bool is_set_in_first = (line_from_first(0) >> bit & 1) != 0;
        add_to_breakdown(ADDRESS_SET + 1 + bit, is_set_in_first ? words - others : others);
    }
}

void share_findings(uvec4 burst)
{
    // Neighbours start at different positions, so that they do not queue for one counter.
    [[dont_unroll]] for (uint i = 0; i < 32; i++)
    {
        uint position = (LANE + i) % 32;
        add_to_breakdown(ROSE + position, count_at(rose_planes, position));
        add_to_breakdown(FELL + position, count_at(fell_planes, position));
    }
    share_addresses(burst);
    [[unroll]] for (uint i = 0; i < 6; i++)
    {
        add_to_breakdown(WEIGHT + i, weight_counts[i / 3] >> (i % 3 * 10) & 1023);
    }
    atomicAdd(group_wrong_lanes, 1);
    atomicMin(group_lightest, sample_key());
}

// The span's lightest vector comes first, so that noise cannot hide one bad cell.
void write_sample(uint span)
{
    uint rank = 0;
    if (sample_key() != group_lightest) {
        rank = atomicAdd(group_samples, 1) + 1;
    }
    if (rank < SPAN_SAMPLES) {
        uint vector = lightest % SPAN_VECTORS;
        samples[span * SPAN_SAMPLES + rank] = Sample(sample_difference, uvec4(vector));
    }
}

// Words with an address bit clear are counted too, so that the host can check the sum.
void write_breakdown()
{
    uint count = LANE < ADDRESS_CLEAR ? group_breakdown[LANE]
                                      : group_words - group_breakdown[LANE - ADDRESS_BITS];
    if (count != 0) {
        atomicAdd(breakdown[LANE], count);
    }
}

void end_counts(uint span, uint work)
{
    uvec4 burst = uvec4(burst_counts) >> uvec4(0, 8, 16, 24) & 255;
    if (wrong_bits != 0) {
        share_findings(burst);
    }
    uvec3 sums = uvec3(work, wrong_bits, sum_of(burst));
    bool contributes = true;
#ifdef SUBGROUP_SUMS
    // The barrier brings together invocations that parted ways above.
    subgroupBarrier();
    sums = subgroupAdd(sums);
    contributes = subgroupElect();
#endif
    if (contributes) {
        atomicAdd(group_work, sums.x);
        if (sums.y != 0) {
            atomicAdd(group_bits, sums.y);
            atomicAdd(group_words, sums.z);
        }
    }
    barrier();
    if (LANE == 0) {
        uvec3 counts = uvec3(group_bits, group_words, min(group_wrong_lanes, SPAN_SAMPLES));
        write_slot(span, group_work, counts);
    }
    if (wrong_bits != 0) {
        write_sample(span);
    }
    if (LANE < BREAKDOWN_WORDS && group_words != 0) {
        write_breakdown();
    }
}

#endif
