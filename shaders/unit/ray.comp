// unit.ray: the nearest hits of random rays in the scene of src/suites/unit/hits.h.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_ray_query : require

#include "unit.glsl"

layout(binding = 3) uniform accelerationStructureEXT scene;

const uint TURNS = 2;
const uint MESH_TRIANGLES = 64;
const uint MISS = 0xffffffffu;
const float SCENE_SIDE = 8;

// Beyond the scene, for the shortest direction.
const float FARTHEST = 1e8;

vec3 place_of(ivec3 steps)
{
    return vec3(steps) * (SCENE_SIDE / 16777216);
}

ivec3 next_point()
{
    uint x = next();
    uint y = next();
    return ivec3(uvec3(x, y, next()) >> 8);
}

void run_step(uint step, uint first)
{
    for (uint turn = 0; turn < TURNS; turn++) {
        ivec3 from = next_point();
        vec3 origin = place_of(from);
        vec3 direction = place_of(next_point() - from | 1);
        rayQueryEXT query;
        rayQueryInitializeEXT(query, scene, gl_RayFlagsOpaqueEXT, 0xff, origin, 0, direction,
                              FARTHEST);
        while (rayQueryProceedEXT(query)) {
        }
        uvec4 hit = uvec4(MISS, 0, 0, 0);
        if (rayQueryGetIntersectionTypeEXT(query, true) ==
            gl_RayQueryCommittedIntersectionTriangleEXT) {
            hit.x = rayQueryGetIntersectionInstanceIdEXT(query, true) * MESH_TRIANGLES +
                    rayQueryGetIntersectionPrimitiveIndexEXT(query, true);
            hit.y = floatBitsToUint(rayQueryGetIntersectionTEXT(query, true));
            hit.zw = floatBitsToUint(rayQueryGetIntersectionBarycentricsEXT(query, true));
        }
        check(hit);
        uvec3 start = floatBitsToUint(origin);
        uvec3 along = floatBitsToUint(direction);
        record(0, start.xy, uvec2(start.z, along.x), along.yz, hit);
    }
}
