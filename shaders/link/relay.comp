// link.transfer: reads host memory and writes host memory. Each word is written twice, so a wrong
// read shows in both copies and a wrong write in one.
#version 450

layout(local_size_x = 128) in;

layout(binding = 0) writeonly buffer Target
{
    uvec2 pairs[];
};

layout(binding = 1) readonly buffer Source
{
    uint words[];
};

void main()
{
    pairs[gl_GlobalInvocationID.x] = uvec2(words[gl_GlobalInvocationID.x]);
}
