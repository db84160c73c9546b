// chip.shared-memory: March C- over all the shared memory that a group can have.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "checksum.glsl"

layout(constant_id = 0) const uint ROWS = 32;

const uint READING_ELEMENTS = 5;
const uint LANE_SHIFT = 37; // more than a subgroup on most devices, and odd

shared uint words[ROWS * LANES];

void main()
{
    uint lane = gl_LocalInvocationIndex;
    uint sum = 0;
    uint work = 0;
    for (uint march = 0; march < push.steps; march++) {
        uint first = (march * push.variants + variant()) * ROWS * LANES;
        for (uint row = 0; row < ROWS; row++, work++) {
            words[row * LANES + lane] = keyed(first + row * LANES + lane);
        }
        barrier();
        // Each element reads and inverts a column that another lane wrote.
        for (uint element = 1; element <= READING_ELEMENTS; element++) {
            uint column = (lane + element * LANE_SHIFT) % LANES;
            bool descending = element == 3 || element == 4;
            for (uint row = 0; row < ROWS; row++, work++) {
                uint index = (descending ? ROWS - 1 - row : row) * LANES + column;
                uint word = words[index];
                words[index] = ~word;
                sum = fold(sum, word);
            }
            barrier();
        }
    }
    store_checksum(work, sum);
}
