// Stands in for gpuvet's shader of this name, which the simulator times and does not run.
#version 450

layout(local_size_x = 1) in;

void main()
{
}
