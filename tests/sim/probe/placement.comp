// A result, and the ids, read whole and by component.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "probe.glsl"

void main()
{
    SLOT(0) = bitfieldReverse(gl_LocalInvocationID.x);
    uvec3 ids = gl_WorkGroupID + gl_GlobalInvocationID;
    for (uint axis = 0; axis < 3; axis++) {
        SLOT(1 + axis) = ids[axis];
        SLOT(4 + axis) = gl_GlobalInvocationID[axis];
    }
    SLOT(7) = gl_NumWorkGroups.z;
}
