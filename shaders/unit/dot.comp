// unit.dot: dot products of four bytes packed into a word, alone and added with saturation.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_spirv_intrinsics : require

#define PERIODIC
#include "unit.glsl"

const uint TURNS = 8;

// The instructions of SPV_KHR_integer_dot_product, by number. Older versions of glslang have no
// functions for them. The capabilities are DotProduct and DotProductInput4x8BitPacked.
#define INSTRUCTION(number)                                                                        \
    spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [ 6019, 6018 ], \
                      id = number)
const int PACKED = 0;

INSTRUCTION(4450) int signed_dot(int a, int b, spirv_literal int format);
INSTRUCTION(4451) uint unsigned_dot(uint a, uint b, spirv_literal int format);
INSTRUCTION(4452) int mixed_dot(int a, uint b, spirv_literal int format);
INSTRUCTION(4453) int add_signed_dot(int a, int b, int sum, spirv_literal int format);
INSTRUCTION(4454) uint add_unsigned_dot(uint a, uint b, uint sum, spirv_literal int format);
INSTRUCTION(4455) int add_mixed_dot(int a, uint b, int sum, spirv_literal int format);

void run_step(uint step, uint first)
{
    for (uint turn = 0; turn < TURNS; turn++) {
        uint a = next();
        uint b = next();
        uint c = next();
        check(uint(signed_dot(int(a), int(b), PACKED)));
        check(unsigned_dot(b, c, PACKED));
        check(uint(mixed_dot(int(c), a, PACKED)));
        check(uint(add_signed_dot(int(b), int(c), int(a), PACKED)));
        check(add_unsigned_dot(c, a, b, PACKED));
        check(uint(add_mixed_dot(int(a), b, int(c), PACKED)));
    }
}
