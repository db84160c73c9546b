// What the shaders of unit.raster share: the twin of src/suites/unit/tile.h and raster.c.

const uvec2 TILE_SIZE = uvec2(16, 8);
const uint TILES_ACROSS = 32;
const uint MAX_TILES = 4096;
const uint VARIANTS = 5;
const uint SUBPIXELS = 16;
const uint SAMPLES = 4;
const uint INTERPOLATED_MASK = 0xffffff;

struct Vertex {
    ivec2 place;
    float depth;
    float w;
    uvec3 colors;
    float value;
};

struct Tile {
    Vertex vertices[24 * 3];
    uvec4 limits[16 * 8 * SAMPLES];
};

uvec2 tile_corner(uint tile)
{
    return uvec2(tile % TILES_ACROSS, tile / TILES_ACROSS) * TILE_SIZE;
}
