// For src/suites/shader/memory/group_tests.c. Input plane 0 holds an invocation's choices, the
// first of which is a partner in its work group. The other planes hold values.

#define WORD uint
layout(local_size_x_id = 0) in;
#include "cases.glsl"

const uint GROUP_SIZE = 128u;

uint lane = gl_LocalInvocationIndex;
uint choices = load_input(0u);
uint partner = choices & (GROUP_SIZE - 1u);
