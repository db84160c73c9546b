#include "suites/unit/numbers.h"

#include "suites/unit/unit.h"

const struct gv_number_format gv_number_formats[GV_NUMBER_TYPE_COUNT] = {
    [GV_F16] = {"f16", GV_NUMBER_FLOAT, {16, 10, 15}},
    [GV_F32] = {"f32", GV_NUMBER_FLOAT, {32, 23, 127}},
    [GV_F64] = {"f64", GV_NUMBER_FLOAT, {64, 52, 1023}},
    [GV_BF16] = {"bf16", GV_NUMBER_FLOAT, {16, 7, 127}},
    /* No test uses its top exponent, which holds numbers where other formats have none. */
    [GV_E4M3] = {"e4m3", GV_NUMBER_FLOAT, {8, 3, 7}},
    [GV_E5M2] = {"e5m2", GV_NUMBER_FLOAT, {8, 2, 15}},
    [GV_I8] = {"i8", GV_NUMBER_SIGNED, {.bits = 8}},
    [GV_U8] = {"u8", GV_NUMBER_UNSIGNED, {.bits = 8}},
    [GV_I16] = {"i16", GV_NUMBER_SIGNED, {.bits = 16}},
    [GV_U16] = {"u16", GV_NUMBER_UNSIGNED, {.bits = 16}},
    [GV_I32] = {"i32", GV_NUMBER_SIGNED, {.bits = 32}},
    [GV_U32] = {"u32", GV_NUMBER_UNSIGNED, {.bits = 32}},
    [GV_I64] = {"i64", GV_NUMBER_SIGNED, {.bits = 64}},
    [GV_U64] = {"u64", GV_NUMBER_UNSIGNED, {.bits = 64}},
    [GV_UNORM8] = {"unorm8", GV_NUMBER_UNORM, {.bits = 8}},
    [GV_SNORM8] = {"snorm8", GV_NUMBER_SNORM, {.bits = 8}},
    [GV_UNORM16] = {"unorm16", GV_NUMBER_UNORM, {.bits = 16}},
    [GV_SNORM16] = {"snorm16", GV_NUMBER_SNORM, {.bits = 16}},
};

static bool is_signed(enum gv_number_type type)
{
    enum gv_number_kind kind = gv_number_formats[type].kind;
    return kind == GV_NUMBER_SIGNED || kind == GV_NUMBER_SNORM;
}

uint64_t gv_widen(enum gv_number_type type, uint64_t bits)
{
    uint64_t top = UINT64_C(1) << (gv_number_formats[type].layout.bits - 1);
    bits &= 2 * top - 1;
    return is_signed(type) ? (bits ^ top) - top : bits;
}

struct gv_double_pair gv_number_value(enum gv_number_type type, uint64_t bits)
{
    bits = gv_widen(type, bits);
    if (gv_number_formats[type].kind == GV_NUMBER_FLOAT) {
        return (struct gv_double_pair){gv_float_decode(&gv_number_formats[type].layout, bits), 0};
    }
    double high = (double)(bits >> 32) - (is_signed(type) && bits >> 63 ? 0x1p32 : 0);
    return gv_exact_sum(high * 0x1p32, (double)(uint32_t)bits);
}

uint64_t gv_next_float(enum gv_number_type type, uint32_t *stream, int lowest, int highest)
{
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    int width = (int)format->bits - format->fraction_bits - 1;
    int shift = format->fraction_bits % 32;
    uint32_t random = gv_next_operand(stream);
    uint32_t field = random >> shift & ((UINT32_C(1) << width) - 1);
    field = (field * (uint32_t)(highest - lowest + 1) >> width) +
            (uint32_t)(lowest + format->max_exponent);
    uint64_t top =
        (random & (UINT32_C(1) << (shift + width) | ((UINT32_C(1) << shift) - 1))) | field << shift;
    return format->bits == 64 ? top << 32 | gv_next_operand(stream) : top;
}

static struct gv_interval rounded_magnitude(const struct gv_float_format *format,
                                            struct gv_double_pair value)
{
    double min_normal = gv_scaled(1, 1 - format->max_exponent);
    if (value.high < min_normal) {
        return (struct gv_interval){0, value.high > 0 ? min_normal : 0};
    }
    uint64_t cut = gv_float_encode(format, value.high);
    double rest = (value.high - gv_float_decode(format, cut)) + value.low;
    return (struct gv_interval){gv_float_decode(format, cut - (rest < 0)),
                                gv_float_decode(format, cut + (rest > 0))};
}

struct gv_interval gv_rounded(enum gv_number_type type, struct gv_double_pair value)
{
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    value = gv_exact_sum(value.high, value.low);
    if (value.high < 0) {
        struct gv_interval mirror =
            rounded_magnitude(format, (struct gv_double_pair){-value.high, -value.low});
        return (struct gv_interval){-mirror.most, -mirror.least};
    }
    return rounded_magnitude(format, value);
}

static double ulp_of(double value)
{
    return gv_scaled(1, GV_MAX(gv_exponent_of(value), 1 - gv_float32.max_exponent) -
                            gv_float32.fraction_bits);
}

struct gv_interval gv_widened(struct gv_interval exact, double below, double above)
{
    return (struct gv_interval){
        gv_rounded(GV_F32, (struct gv_double_pair){exact.least - below, 0}).least,
        gv_rounded(GV_F32, (struct gv_double_pair){exact.most + above, 0}).most};
}

struct gv_interval gv_within_ulps(struct gv_interval exact, double ulps)
{
    return gv_widened(exact, ulps * ulp_of(exact.least), ulps * ulp_of(exact.most));
}

bool gv_is_within(struct gv_interval allowed, double actual, struct gv_case_error *wrong)
{
    if (actual >= allowed.least && actual <= allowed.most) {
        return true;
    }
    GV_FORMAT(wrong->expected, "%a", allowed.least);
    if (allowed.most > allowed.least) {
        GV_APPEND(wrong->expected, " to %a", allowed.most);
    }
    GV_FORMAT(wrong->actual, "%a", actual);
    return false;
}
