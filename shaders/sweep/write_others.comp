#version 450
// Writes a constant to every word but those that the modulo test keeps, which see no store.
#extension GL_GOOGLE_include_directive : require

#include "sweep.glsl"

const uint SPAN_PAIRS = SPAN_WORDS / 2;

layout(binding = 0) writeonly buffer Pairs
{
    uvec2 pairs[];
};

layout(binding = 0) buffer Words
{
    uint words[];
};

void main()
{
    uint span = this_span();
    uint base = span * SPAN_PAIRS + LANE;
    uint work = 0;
    uint next_kept = distance_to_kept(base * 2);
    uint advance = GROUP_SIZE * 2 % push.modulus;
    begin_group();
    [[dont_unroll]] for (uint tile = 0; tile < SPAN_PAIRS; tile += DEPTH * GROUP_SIZE)
    {
        // Memory with ECC is slow to write in part, unless the rest is in the cache. So the kept
        // words are loaded first, and the stores are made to wait for them.
        uint kept[DEPTH];
        uint loaded = 0;
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            kept[i] = next_kept;
            next_kept += (next_kept < advance ? push.modulus : 0) - advance;
            if (kept[i] < 2) {
                loaded |= words[(base + tile + i * GROUP_SIZE) * 2 + kept[i]];
            }
        }
        uint value = (push.key[0] ^ push.invert) | (loaded & push.zero);
        [[unroll]] for (uint i = 0; i < DEPTH; i++)
        {
            uint pair = base + tile + i * GROUP_SIZE;
            if (kept[i] < 2) {
                words[pair * 2 + 1 - kept[i]] = value;
            } else {
                pairs[pair] = uvec2(value);
            }
            work++;
        }
    }
    end_group(span, work);
}
