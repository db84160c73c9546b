// Number formats, and random numbers in them. The twin of src/suites/unit/numbers.c.

const uint FLOAT = 0;
const uint SIGNED = 1;
const uint UNSIGNED = 2;
const uint UNORM = 3;
const uint SNORM = 4;

struct Format {
    uint id; // as in enum gv_number_type
    uint kind;
    int bits;
    int fraction_bits;
};

const Format F16 = Format(0, FLOAT, 16, 10);
const Format F32 = Format(1, FLOAT, 32, 23);
const Format F64 = Format(2, FLOAT, 64, 52);
const Format BF16 = Format(3, FLOAT, 16, 7);
const Format E4M3 = Format(4, FLOAT, 8, 3);
const Format E5M2 = Format(5, FLOAT, 8, 2);
const Format I8 = Format(6, SIGNED, 8, 0);
const Format U8 = Format(7, UNSIGNED, 8, 0);
const Format I16 = Format(8, SIGNED, 16, 0);
const Format U16 = Format(9, UNSIGNED, 16, 0);
const Format I32 = Format(10, SIGNED, 32, 0);
const Format U32 = Format(11, UNSIGNED, 32, 0);
const Format I64 = Format(12, SIGNED, 64, 0);
const Format U64 = Format(13, UNSIGNED, 64, 0);
const Format UNORM8 = Format(14, UNORM, 8, 0);
const Format SNORM8 = Format(15, SNORM, 8, 0);
const Format UNORM16 = Format(16, UNORM, 16, 0);
const Format SNORM16 = Format(17, SNORM, 16, 0);

// For each format: its type in GLSL, a value from its bits, and the bits of a value. A narrow one's
// are the low bits of the first word.
#define TYPE_F16 float16_t
#define FROM_F16(words) unpackFloat2x16(words.x).x
#define WORDS_F16(value) uvec2(packFloat2x16(f16vec2(value, 0)), 0)
#define TYPE_F32 float
#define FROM_F32(words) uintBitsToFloat(words.x)
#define WORDS_F32(value) uvec2(floatBitsToUint(value), 0)
#define TYPE_F64 double
#define FROM_F64(words) packDouble2x32(words)
#define WORDS_F64(value) unpackDouble2x32(value)
#define TYPE_BF16 bfloat16_t
#define FROM_BF16(words) uintBitsToBFloat16EXT(uint16_t(words.x))
#define WORDS_BF16(value) uvec2(bfloat16BitsToUintEXT(value), 0)
#define TYPE_E4M3 floate4m3_t
#define FROM_E4M3(words) uintBitsToFloate4m3EXT(uint8_t(words.x))
#define WORDS_E4M3(value) uvec2(floate4m3BitsToUintEXT(value), 0)
#define TYPE_E5M2 floate5m2_t
#define FROM_E5M2(words) uintBitsToFloate5m2EXT(uint8_t(words.x))
#define WORDS_E5M2(value) uvec2(floate5m2BitsToUintEXT(value), 0)
#define TYPE_I8 int8_t
#define FROM_I8(words) int8_t(words.x)
#define WORDS_I8(value) uvec2(uint8_t(value), 0)
#define TYPE_U8 uint8_t
#define FROM_U8(words) uint8_t(words.x)
#define WORDS_U8(value) uvec2(value, 0)
#define TYPE_I16 int16_t
#define FROM_I16(words) int16_t(words.x)
#define WORDS_I16(value) uvec2(uint16_t(value), 0)
#define TYPE_U16 uint16_t
#define FROM_U16(words) uint16_t(words.x)
#define WORDS_U16(value) uvec2(value, 0)
#define TYPE_I32 int
#define FROM_I32(words) int(words.x)
#define WORDS_I32(value) uvec2(value, 0)
#define TYPE_U32 uint
#define FROM_U32(words) words.x
#define WORDS_U32(value) uvec2(value, 0)
#define TYPE_I64 int64_t
#define FROM_I64(words) int64_t(packUint2x32(words))
#define WORDS_I64(value) unpackUint2x32(uint64_t(value))
#define TYPE_U64 uint64_t
#define FROM_U64(words) packUint2x32(words)
#define WORDS_U64(value) unpackUint2x32(value)

// For a format that is itself a macro: OF(TYPE_, FACTOR).
#define PASTE(first, second) first##second
#define OF(prefix, format) PASTE(prefix, format)

int bias_of(Format format)
{
    return (1 << (format.bits - format.fraction_bits - 2)) - 1;
}

// The sign and the fraction are those of `random`, and its exponent field is spread over the range.
// For 64 bits this gives the high word.
uint shape_float(Format format, uint random, int lowest, int highest)
{
    int width = format.bits - format.fraction_bits - 1;
    int shift = format.fraction_bits % 32;
    uint field = random >> shift & (1u << width) - 1;
    field = (field * uint(highest - lowest + 1) >> width) + uint(lowest + bias_of(format));
    return random & (1u << (shift + width) | (1u << shift) - 1) | field << shift;
}

// The bits of a number with an exponent from `lowest` to `highest`.
uvec2 next_float(Format format, int lowest, int highest)
{
    uint top = shape_float(format, next(), lowest, highest);
    return format.bits == 64 ? uvec2(next(), top) : uvec2(top, 0);
}
