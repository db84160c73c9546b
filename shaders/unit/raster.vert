// unit.raster: each instance draws the triangles of one tile.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "tile.glsl"

layout(push_constant) uniform Push
{
    vec2 scale; // from subpixels to clip coordinates; powers of two, so that places stay exact
}
push;

layout(std430, binding = 0) readonly buffer Scene
{
    Tile tiles[VARIANTS];
    uint variants[MAX_TILES];
};

layout(location = 0) flat out uvec3 colors;
layout(location = 1) out float value;

void main()
{
    Vertex vertex = tiles[variants[gl_InstanceIndex]].vertices[gl_VertexIndex];
    vec2 place = vec2(ivec2(tile_corner(gl_InstanceIndex) * SUBPIXELS) + vertex.place);
    gl_Position = vec4(place * push.scale - 1, vertex.depth, 1) * vertex.w;
    colors = vertex.colors;
    value = vertex.value;
}
