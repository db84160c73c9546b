// The twins of the functions in src/base/random.h.
#ifndef HASH_GLSL
#define HASH_GLSL

uint mix32(uint x)
{
    x = (x ^ (x >> 16)) * 0x7feb352du;
    x = (x ^ (x >> 15)) * 0x846ca68bu;
    return x ^ (x >> 16);
}

uint receipt(uint nonce, uint id, uint work)
{
    return mix32(nonce + id * 0x9e3779b9u) + work;
}

#endif
