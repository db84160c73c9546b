// chip.cache: one dispatch fills a set of tiles, and the next goes round and round it.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "checksum.glsl"

const uint TILE_ROWS = 4;

#include "checksum_set.glsl"

// The size of the set is unknown to the compiler, so it cannot tell that a load repeats another.
void sweep()
{
    uint first = variant() * push.tiles / push.variants;
    uint sum = 0;
    uint work = 0;
    for (; work < push.steps; work++) {
        uint tile = (first + work) & (push.tiles - 1);
        uvec4 a = set[row_index(tile, 0)];
        uvec4 b = set[row_index(tile, 1)];
        uvec4 c = set[row_index(tile, 2)];
        uvec4 d = set[row_index(tile, 3)];
        sum = fold(sum, fold_four(fold_four(fold_four(fold_four(0, a), b), c), d));
    }
    store_checksum(work, sum);
}

void main()
{
    if (push.filling != 0) {
        fill_set(push.tiles);
    } else {
        sweep();
    }
}
