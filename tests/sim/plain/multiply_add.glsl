// Follows shaders/unit/matrix.comp, whose pool and constants it needs.

TYPE_SUM factor_at(uint index)
{
#if defined(WITH_BF16) || defined(WITH_FLOAT8)
    // All factors are normal numbers.
    uint bits = uint(pool[index]);
    uint sign_bit = 1u << (FACTOR.bits - 1);
    uint magnitude =
        ((bits & ~sign_bit) << (23 - FACTOR.fraction_bits)) + (uint(127 - bias_of(FACTOR)) << 23);
    return uintBitsToFloat(magnitude | (bits & sign_bit) << (32 - FACTOR.bits));
#else
    return TYPE_SUM(pool[index]);
#endif
}

TYPE_SUM add_products(uint row, uint column, TYPE_SUM sum)
{
    precise TYPE_SUM total = sum;
    [[unroll]] for (int k = 0; k < K; k++)
    {
        total += factor_at(row + k) * factor_at(column + k);
    }
    return total;
}

// Its only call gives an element of the result, which is where a test puts a fault.
Sum multiply_add(Left left, Right right, Sum sum)
{
    EACH_HELD
    {
        uint element = ELEMENT(held);
        sum[held] = add_products(left + element / N * K, right + element % N * K, sum[held]);
    }
    return sum;
}
