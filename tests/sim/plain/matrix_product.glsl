// Follows shaders/shader/cross_lane/matrix.comp, whose types and constants it needs.
#ifndef CONVERTS

#ifndef RESULT
#define RESULT C
#endif

// All operands are zero or normal.
float real_of(Format format, uint bits)
{
    uint sign_bit = 1u << (format.bits - 1);
    uint magnitude =
        ((bits & ~sign_bit) << (23 - format.fraction_bits)) + (uint(127 - bias_of(format)) << 23);
    return (bits & ~sign_bit) == 0u
               ? 0.0
               : uintBitsToFloat(magnitude | (bits & sign_bit) << (32 - format.bits));
}

// Cuts towards zero, and flushes a denormal.
uint bits_of(Format format, float real)
{
    uint bits = floatBitsToUint(real);
    int magnitude = int(bits & 0x7fffffffu) - ((127 - bias_of(format)) << 23);
    return magnitude < 1 << 23
               ? 0u
               : bits >> 31 << (format.bits - 1) | uint(magnitude) >> (23 - format.fraction_bits);
}

int whole_of(Format format, uint bits)
{
    return format.kind == SIGNED ? bitfieldExtract(int(bits), 0, format.bits) : int(bits);
}

uint add_to(uint addend, int product)
{
    uint sum = addend + uint(product);
#ifdef SATURATES
    uint bias = C.kind == SIGNED ? 0x80000000u : 0u;
    if ((sum ^ bias) < (addend ^ bias) != product < 0) {
        sum = product < 0 ? bias : ~bias;
    }
#endif
    return sum;
}

#define BITS(format, element) OF(WORDS_, format)(element).x

Result multiply_add(Left a, Right b, Sum c)
{
    Result result;
    EACH(M * N)
    {
        float real = real_of(C, BITS(C, c[e]));
        int whole = 0;
        [[unroll]] for (int k = 0; k < K; k++)
        {
            uint left = BITS(A, a[e / N * K + k]);
            uint right = BITS(B, b[k * N + e % N]);
            real += real_of(A, left) * real_of(B, right);
            whole += whole_of(A, left) * whole_of(B, right);
        }
        uvec2 words = uvec2(C.kind == FLOAT ? bits_of(RESULT, real) : add_to(BITS(C, c[e]), whole));
        result[e] = OF(FROM_, RESULT)(words);
    }
    return result;
}

#endif
