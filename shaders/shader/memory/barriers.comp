#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_memory_scope_semantics : require

// Running sums over a work group, in a buffer or with SHARED in shared memory. Each step reads,
// waits, writes and waits.

#include "partners.glsl"

const uint BUFFER = 0u, GROUP = 1u, ACQUIRE_RELEASE = 2u;

#ifdef SHARED
shared uint shared_sums[GROUP_SIZE];
#else
layout(std430, binding = 3) coherent buffer Sums
{
    uint buffer_sums[];
};
#endif

#define SCAN(sums, own, WAIT)                                                                      \
    sums[own] = sum;                                                                               \
    for (uint distance = 1u; distance < GROUP_SIZE; distance *= 2u) {                              \
        WAIT;                                                                                      \
        if (lane >= distance) {                                                                    \
            sum += sums[own - distance];                                                           \
        }                                                                                          \
        WAIT;                                                                                      \
        sums[own] = sum;                                                                           \
    }

void main()
{
    uint sum = load_input(1u);
#ifdef SHARED
    SCAN(shared_sums, lane, (memoryBarrierShared(), barrier()))
#else
    switch (push.operation) {
    case BUFFER:
        SCAN(buffer_sums, CASE_INDEX, (memoryBarrierBuffer(), barrier()))
        break;
    case GROUP:
        SCAN(buffer_sums, CASE_INDEX, (groupMemoryBarrier(), barrier()))
        break;
    case ACQUIRE_RELEASE:
        SCAN(buffer_sums, CASE_INDEX,
             controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsBuffer,
                            gl_SemanticsAcquireRelease))
        break;
    }
#endif
    store_result(0u, sum);
    leave_receipt();
}
