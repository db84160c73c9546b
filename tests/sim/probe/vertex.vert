// Each instance covers the whole framebuffer, at a depth of its own. The last lies behind.
#version 450

layout(location = 0) flat out uint layer;

void main()
{
    const float depths[3] = {0.5, 0.25, 0.75};
    vec2 corner = vec2(gl_VertexIndex >> 1, gl_VertexIndex & 1);
    gl_Position = vec4(corner * 4 - 1, depths[gl_InstanceIndex], 1);
    layer = gl_InstanceIndex;
}
