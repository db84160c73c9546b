// unit.convert: conversions between number formats. Each macro WITH_... selects those that need
// the same features. Operands lie where Vulkan defines the result, and away from denormals.
#version 450
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#ifdef WITH_BF16
#extension GL_EXT_bfloat16 : require
#endif
#ifdef WITH_FLOAT8
#extension GL_EXT_float_e4m3 : require
#extension GL_EXT_float_e5m2 : require
#endif

#include "unit.glsl"

#include "numbers.glsl"

layout(constant_id = 0) const uint CONVERSIONS = 1;

const uint TURNS = 4;

int lowest_exponent(Format format)
{
    return format.kind == FLOAT ? 1 - bias_of(format) : format.kind < UNORM ? -1 : -7;
}

// Numbers of this exponent fit the format, however they are rounded; normalized ones are clamped.
int highest_exponent(Format format)
{
    return format.kind == FLOAT  ? bias_of(format) - 1
           : format.kind < UNORM ? format.bits - (format.kind == SIGNED ? 2 : 1)
                                 : 0;
}

uvec2 next_operand(Format from, Format to)
{
    int highest = min(highest_exponent(from), highest_exponent(to));
    uint top = next();
    if (from.kind == FLOAT) {
        top = shape_float(from, top, max(lowest_exponent(from), lowest_exponent(to)), highest);
        top &= to.kind == UNSIGNED || to.kind == UNORM ? ~(1u << (from.bits - 1) % 32) : ~0u;
    } else if (from.bits < 32) {
        top >>= 32 - from.bits;
    } else if (to.kind == FLOAT) {
        // Of several sizes, each of which fits.
        uint shift = uint(highest < 30 ? 31 - highest : 0) + next() % 8;
        top = from.kind == SIGNED ? uint(int(top) >> shift) : top >> shift;
    }
    return from.bits == 64 ? uvec2(next(), top) : uvec2(top, 0);
}

// `expression` is of the operand's bits, `words`.
#define CONVERT_BY(from, to, expression)                                                           \
    if (which == count++) {                                                                        \
        operation = from.id << 8 | to.id;                                                          \
        words = next_operand(from, to);                                                            \
        result = expression;                                                                       \
    }
#define CONVERT(from, to) CONVERT_BY(from, to, WORDS_##to(TYPE_##to(FROM_##from(words))))
#define BOTH_WAYS(one, other)                                                                      \
    CONVERT(one, other);                                                                           \
    CONVERT(other, one)
#define PACK_AND_UNPACK(format, pack, unpack, zeros)                                               \
    CONVERT_BY(F32, format, uvec2(pack(zeros(FROM_F32(words))), 0));                               \
    CONVERT_BY(format, F32, WORDS_F32(unpack(words.x).x))
#define ONE_ZERO(x) vec2(x, 0)
#define THREE_ZEROS(x) vec4(x, 0, 0, 0)

// One call of record() for all: some drivers take long to compile each.
void convert(uint which)
{
    uint count = 0;
    uint operation = 0;
    uvec2 words = uvec2(0);
    // Never used. Turnip 25.0's compiler crashes if a constant may stand for a converted byte.
    uvec2 result = uvec2(stream);
#if defined(WITH_F16)
    BOTH_WAYS(F16, F32);
    BOTH_WAYS(F16, I32);
    BOTH_WAYS(F16, U32);
#elif defined(WITH_F64) && defined(WITH_I64)
    BOTH_WAYS(F64, I64);
    BOTH_WAYS(F64, U64);
#elif defined(WITH_F64)
    BOTH_WAYS(F64, F32);
    BOTH_WAYS(F64, I32);
    BOTH_WAYS(F64, U32);
#elif defined(WITH_I64)
    BOTH_WAYS(I64, F32);
    BOTH_WAYS(U64, F32);
    BOTH_WAYS(I64, I32);
#elif defined(WITH_I16)
    BOTH_WAYS(I16, F32);
    BOTH_WAYS(U16, F32);
    BOTH_WAYS(I16, I32);
#elif defined(WITH_I8)
    BOTH_WAYS(I8, F32);
    BOTH_WAYS(U8, F32);
    BOTH_WAYS(I8, I32);
#elif defined(WITH_BF16)
    BOTH_WAYS(BF16, F32);
#elif defined(WITH_FLOAT8)
    BOTH_WAYS(E4M3, F32);
    BOTH_WAYS(E5M2, F32);
#else
    BOTH_WAYS(F32, I32);
    BOTH_WAYS(F32, U32);
    PACK_AND_UNPACK(F16, packHalf2x16, unpackHalf2x16, ONE_ZERO);
    PACK_AND_UNPACK(UNORM8, packUnorm4x8, unpackUnorm4x8, THREE_ZEROS);
    PACK_AND_UNPACK(SNORM8, packSnorm4x8, unpackSnorm4x8, THREE_ZEROS);
    PACK_AND_UNPACK(UNORM16, packUnorm2x16, unpackUnorm2x16, ONE_ZERO);
    PACK_AND_UNPACK(SNORM16, packSnorm2x16, unpackSnorm2x16, ONE_ZERO);
#endif
    check(result);
    record(operation, words, uvec2(0), uvec2(0), uvec4(result, 0, 0));
}

void run_step(uint step, uint first)
{
    for (uint turn = 0; turn < TURNS * CONVERSIONS; turn++) {
        convert(turn / TURNS);
    }
}
