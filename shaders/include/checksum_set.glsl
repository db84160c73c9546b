// A set of tiles in device memory, each of TILE_ROWS vectors for every lane.

layout(binding = 1) buffer Set
{
    uvec4 set[];
};

uint row_index(uint tile, uint row)
{
    return (tile * TILE_ROWS + row) * LANES + gl_LocalInvocationIndex;
}

// Tiles that are `period` apart, a power of two, get the same data.
void fill_set(uint period)
{
    uint rows = 0;
    for (; rows < push.steps * TILE_ROWS; rows++) {
        uint tile = gl_WorkGroupID.x * push.steps + rows / TILE_ROWS;
        uint row = rows % TILE_ROWS;
        set[row_index(tile, row)] =
            keyed_four(row_index(tile & (period - 1), row)) ^ push.inversion;
    }
    store_checksum(rows, 0);
}
