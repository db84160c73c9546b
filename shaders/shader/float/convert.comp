// OpFConvert between the vectors V, whose floats have the execution mode, and the wider ones W.
#version 450
#extension GL_GOOGLE_include_directive : require

#include "floats.glsl"

// The first row of the conversions in src/suites/shader/float/operators.c.
const uint NARROW = 0u;

void main()
{
    if (push.operation == NARROW) {
        W wide;
        load(wide);
        store(V(wide));
    } else {
        V narrow;
        load(narrow);
        store(W(narrow));
    }
    leave_receipt();
}
