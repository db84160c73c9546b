// link.transfer: the device's end. The twin of src/suites/link/link_kernel.h.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "hash.glsl"

const uint LANES = 128;
const uint BLOCK_ROWS = 256;

layout(local_size_x = LANES) in;

layout(push_constant) uniform Push
{
    uint nonce;
    uint comparing;
    uint marker;
    uint arriving_key;
    uint leaving_key;
}
push;

struct LaneResult {
    uint nonce;
    uint work;
    uint marked_words;
    uint wrong_words;
    uint wrong_bits;
    uint wrong_index;
    uint wrong_value;
    uint written_sum;
};

layout(binding = 0) buffer Data
{
    uint words[];
};

layout(binding = 1) writeonly buffer LaneResults
{
    LaneResult results[];
};

void main()
{
    LaneResult result = LaneResult(push.nonce, 0, 0, 0, 0, 0, 0, 0);
    for (; result.work < BLOCK_ROWS; result.work++) {
        uint index =
            (gl_WorkGroupID.x * BLOCK_ROWS + result.work) * LANES + gl_LocalInvocationIndex;
        uint next = push.marker;
        if (push.comparing != 0) {
            uint word = words[index];
            uint difference = word ^ mix32(push.arriving_key + index);
            if (difference != 0) {
                result.marked_words += word == push.marker ? 1 : 0;
                result.wrong_words++;
                result.wrong_bits += bitCount(difference);
                result.wrong_index = index;
                result.wrong_value = word;
            }
            next = mix32(push.leaving_key + index);
        }
        words[index] = next;
        result.written_sum += next;
    }
    results[gl_GlobalInvocationID.x] = result;
}
