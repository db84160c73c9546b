// Loads from a set in device memory, to go with arithmetic: moving data takes more power than
// arithmetic does. The twin of src/suites/stress/traffic.c.

#include "checksum_set.glsl"

const uint TILE_PERIOD = 8;

uint work = 0;

// Groups start far apart in the set.
uint load_tile(uint step, uint lane)
{
    uint tile = (mix32(gl_WorkGroupID.x) * TILE_PERIOD + step) & (push.tiles - 1);
    uvec4 total = uvec4(0);
    for (uint row = 0; row < TILE_ROWS; row++, work++) {
        total += set[(tile * TILE_ROWS + row) * LANES + lane];
    }
    return fold_four(0, total);
}
