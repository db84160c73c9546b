// The part of stress.compute that runs on the matrix units, in subgroups of 32.

const uint MATRIX_DEPTH = 8;
const uint LEFTS = 4;
const uint RIGHTS = 2;

const uint SIDE = 16;
const uint ELEMENTS = SIDE * SIDE;
const uint SUBGROUPS = LANES / 32;
const uint ROW_STRIDE = 3; // in vectors of 8 halves; odd, so that rows lie in different banks
const uint DEPTH_SHIFT = 2;
const uint LEFT_SHIFT = 49;
const uint RIGHT_SHIFT = 3;

#define Factor fcoopmatNV<16, gl_ScopeSubgroup, SIDE, SIDE>
#define Sum fcoopmatNV<32, gl_ScopeSubgroup, SIDE, SIDE>

shared uvec4 halves[POOL_VECTORS];
shared float low_bits[SUBGROUPS * ELEMENTS];
shared float high_bits[SUBGROUPS * ELEMENTS];

// A checksum for each element that this lane holds. Which those are is up to the device.
const uint MAX_HELD = 32;
uint matrix_sums[MAX_HELD];

void fill_half_pool(uint index)
{
    uvec4 random = keyed_four(POOL_VECTORS + index);
    [[unroll]] for (uint i = 0; i < 4; i++)
    {
        uvec2 pair = uvec2(random[i] & 0xffffu, random[i] >> 16) % 255u;
        random[i] = packHalf2x16(vec2(ivec2(pair) - 127));
    }
    halves[index] = random;
}

void start_matrix_sums()
{
    [[unroll]] for (uint i = 0; i < MAX_HELD; i++)
    {
        matrix_sums[i] = 0;
    }
}

// A product of LEFTS x RIGHTS matrices, whose sums do not wait for one another.
void subgroup_products(uint phase)
{
    Sum sums[LEFTS * RIGHTS];
    [[unroll]] for (uint i = 0; i < LEFTS * RIGHTS; i++)
    {
        sums[i] = Sum(0.5);
    }
    for (uint k = 0; k < MATRIX_DEPTH; k++, work++) {
        uint first = phase + k * DEPTH_SHIFT;
        Factor b[RIGHTS];
        [[unroll]] for (uint j = 0; j < RIGHTS; j++)
        {
            coopMatLoadNV(b[j], halves, RIGHT_FACTORS + first + j * RIGHT_SHIFT, ROW_STRIDE, true);
        }
        [[unroll]] for (uint i = 0; i < LEFTS; i++)
        {
            Factor a;
            coopMatLoadNV(a, halves, first + i * LEFT_SHIFT, ROW_STRIDE, false);
            [[unroll]] for (uint j = 0; j < RIGHTS; j++)
            {
                sums[i * RIGHTS + j] = coopMatMulAddNV(a, b[j], sums[i * RIGHTS + j]);
            }
        }
    }
    [[unroll]] for (int held = 0; held < sums[0].length(); held++)
    {
        uint digest = 0;
        [[unroll]] for (uint i = 0; i < LEFTS * RIGHTS; i++)
        {
            digest = fold(digest, floatBitsToUint(sums[i][held]));
        }
        matrix_sums[held] = fold(matrix_sums[held], digest);
    }
}

// Storing the checksums as matrices puts them in an order that the host knows.
uint fold_matrix_sums(uint sum)
{
    Sum low = Sum(0.0);
    Sum high = Sum(0.0);
    [[unroll]] for (int i = 0; i < low.length(); i++)
    {
        low[i] = float(matrix_sums[i] & 0xffffu);
        high[i] = float(matrix_sums[i] >> 16);
    }
    coopMatStoreNV(low, low_bits, gl_SubgroupID * ELEMENTS, SIDE, false);
    coopMatStoreNV(high, high_bits, gl_SubgroupID * ELEMENTS, SIDE, false);
    barrier();
    const uint share = SUBGROUPS * ELEMENTS / LANES;
    [[unroll]] for (uint i = 0; i < share; i++)
    {
        uint element = gl_LocalInvocationIndex * share + i;
        sum = fold(sum, uint(low_bits[element]) | uint(high_bits[element]) << 16);
    }
    return sum;
}
