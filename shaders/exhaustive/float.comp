// One function on a run of consecutive 32-bit floats, as src/suites/exhaustive/float.c describes.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_spirv_intrinsics : require

layout(local_size_x_id = 0) in;
layout(constant_id = 1) const uint TABLE = 0u;
layout(constant_id = 2) const uint OPERATION = 0u;
layout(constant_id = 3) const uint RUN_LENGTH = 1u;

#define WORD uint
#include "cases.glsl"

#define BITS 32
#define T float
#define V float
#include "../shader/float/functions.glsl"

void main()
{
    uint first = load_input(0u);
    for (uint place = 0u; place < RUN_LENGTH; place++) {
        float x = uintBitsToFloat(first + place);
        float y = TABLE == COMMON ? common_function(OPERATION, x, x, x, x)
                                  : elementary_function(OPERATION, x, x);
        store_result(place, floatBitsToUint(y));
    }
    leave_receipt();
}
