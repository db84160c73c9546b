// How far along z the scene is.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require

#include "probe.glsl"

layout(binding = 1) uniform accelerationStructureEXT scene;

void main()
{
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, gl_RayFlagsOpaqueEXT, 0xff, vec3(PIXEL, 0), 0,
                          vec3(0, 0, 1), 10);
    while (rayQueryProceedEXT(query)) {
    }
    SLOT(0) = floatBitsToUint(rayQueryGetIntersectionTEXT(query, true));
}
