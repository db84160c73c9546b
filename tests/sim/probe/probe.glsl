// What the probe's compute shaders share: 8 groups of 8 invocations, which store 16 words each.
// Group y's invocation x stands for pixel (x, y).

const uint SIDE = 8;
const uint SLOTS = 16;

layout(local_size_x = SIDE) in;

layout(binding = 0) buffer Words
{
    uint words[][SIDE][SLOTS];
};

#define GROUP (gl_WorkGroupID.x | gl_WorkGroupID.y << 1 | gl_WorkGroupID.z << 2)
#define PIXEL ivec2(gl_LocalInvocationID.x, GROUP)
#define SLOT(slot) words[GROUP][gl_LocalInvocationID.x][slot]
