// Shaders that the checks of machine code must object to. They are compiled and never run.
#version 450
#extension GL_EXT_control_flow_attributes : require
#ifdef DIVISIONS
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#endif

layout(local_size_x = 128) in;

layout(push_constant) uniform Push
{
    uint steps;
};

layout(binding = 0) buffer Words
{
    uint words[];
};

#define LANE gl_LocalInvocationIndex

void main()
{
#if defined(NARROW)
    [[dont_unroll]] for (uint step = 0; step < steps; step++)
    {
        [[unroll]] for (uint i = 0; i < 16; i++)
        {
            words[(step * 16 + i) * 128 + LANE] ^= step;
        }
    }
#elif defined(FOLDED)
    // The factors are each other's inverses, and the compiler can see that.
    uint x = LANE;
    [[dont_unroll]] for (uint step = 0; step < steps; step++)
    {
        [[unroll]] for (uint i = 0; i < 64; i++)
        {
            x = x * 0x9e3779b1u * 0x0e8b2f51u;
        }
        x = (x << 7 | x >> 25) + step;
    }
    words[LANE] = x;
#elif defined(SPILLING)
    // More live values than any GPU has registers for.
    const uint VALUES = 280;
    uint values[VALUES];
    [[unroll]] for (uint i = 0; i < VALUES; i++)
    {
        values[i] = LANE + i;
    }
    [[dont_unroll]] for (uint step = 0; step < steps; step++)
    {
        [[unroll]] for (uint i = 0; i < VALUES; i++)
        {
            values[i] += values[(i + 1) % VALUES];
        }
    }
    words[LANE] = values[0];
#else
    int64_t x = int64_t(words[LANE]) << 31;
    [[unroll]] for (uint i = 1; i <= DIVISIONS; i++)
    {
        x += x / (int64_t(words[i * 128 + LANE]) * x + 1);
    }
    words[LANE] = uint(x >> 20);
#endif
}
