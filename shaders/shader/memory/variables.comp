#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_null_initializer : require

// Arrays with initializers. Each function adds to one element and returns another, and is called
// twice: a private array keeps the sum, and a function's starts afresh.

#include "partners.glsl"

const uint IN_FUNCTION = 1u, HAS_VALUES = 2u;
const uint STEP = 0x9e3779b9u;
#define VALUES uint[](STEP, 2u * STEP, 3u * STEP, 4u * STEP)

uint private_zeros[4] = {};
uint private_values[4] = VALUES;

uint update(uint changed, uint returned)
{
    uint function_zeros[4] = {};
    uint function_values[4] = VALUES;
    uint value = load_input(1u);
    switch (push.operation) {
    case IN_FUNCTION:
        function_zeros[changed] += value;
        return function_zeros[returned];
    case IN_FUNCTION | HAS_VALUES:
        function_values[changed] += value;
        return function_values[returned];
    case HAS_VALUES:
        private_values[changed] += value;
        return private_values[returned];
    default:
        private_zeros[changed] += value;
        return private_zeros[returned];
    }
}

void main()
{
    uint first = choices & 3u;
    uint second = choices >> 2 & 3u;
    store_result(0u, update(first, second));
    store_result(1u, update(second, first));
    leave_receipt();
}
