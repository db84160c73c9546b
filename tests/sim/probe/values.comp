// One kind of value in each slot.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require

#include "probe.glsl"

// OpUDot, of vectors of four bytes.
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [ 6018, 6019 ],
                  id = 4451) uint packed_dot(uint a, uint b, spirv_literal uint format);

shared uint cells[SIDE];

void main()
{
    uint x = gl_LocalInvocationID.x;
    for (uint turn = 0; turn < 3; turn++) {
        SLOT(turn) = x * turn;
    }
    uvec2 high;
    uvec2 low;
    umulExtended(uvec2(x), uvec2(0x80000001u, 3), high, low);
    SLOT(3) = low.x;
    SLOT(4) = low.y;
    SLOT(5) = high.y;
    SLOT(6) = uint(uint8_t(x) - uint8_t(1));
    precise float16_t narrow = float16_t(float(x));
    SLOT(7) = packFloat2x16(f16vec2(narrow, 0));
    SLOT(8) = unpackDouble2x32(double(x) / 3.0lf).y;
    SLOT(9) = packed_dot(x, 0x01020304u, 0);
    SLOT(10) = subgroupShuffleXor(x, 1);
    SLOT(11) = subgroupBallot(x < 2).x;

    cells[x] = x;
    SLOT(12) = atomicAdd(cells[x], 1);
    SLOT(13) = cells[x];
    uint held[2] = {x, ~x};
    SLOT(14) = held[0];
    SLOT(15) = held[1];
}
