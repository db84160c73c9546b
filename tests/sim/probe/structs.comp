// The two members of each kind of struct that an instruction can give.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "probe.glsl"

void main()
{
    uint x = gl_LocalInvocationID.x;
    umulExtended(x, 0x80000001u, SLOT(1), SLOT(0));
    int high;
    int low;
    imulExtended(int(x), -0x7fffffff, high, low);
    SLOT(2) = low;
    SLOT(3) = high;
    SLOT(4) = uaddCarry(x, 0xfffffffcu, SLOT(5));
    SLOT(6) = usubBorrow(x, 4, SLOT(7));
    int exponent;
    SLOT(8) = floatBitsToUint(frexp(float(x + 1), exponent));
    SLOT(9) = exponent;
}
