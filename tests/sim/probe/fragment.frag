// A translucent color for each instance. The first covers only some samples.
#version 450

layout(location = 0) flat in uint layer;
layout(location = 0) out vec4 colors[4];

void main()
{
    vec4 color = unpackUnorm4x8(0x80000000u | 0x40u << 8 * layer);
    colors = vec4[](color, color, color, color);
    gl_SampleMask[0] = layer == 0 ? 0x3 : 0xf;
}
