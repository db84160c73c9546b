// Copies binding 1 to binding 0.
#version 450

layout(local_size_x = 128) in;

layout(binding = 0) buffer Target
{
    uint target[];
};

layout(binding = 1) buffer Source
{
    uint source[];
};

void main()
{
    target[gl_GlobalInvocationID.x] = source[gl_GlobalInvocationID.x];
}
