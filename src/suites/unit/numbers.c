#include "suites/unit/numbers.h"

#include "suites/unit/unit.h"

struct gv_double_pair gv_number_value(enum gv_number_type type, uint64_t bits)
{
    bits = gv_widen(type, bits);
    if (gv_number_formats[type].kind == GV_NUMBER_FLOAT) {
        return (struct gv_double_pair){gv_float_decode(&gv_number_formats[type].layout, bits), 0};
    }
    double high = (double)(bits >> 32) - (gv_is_signed(type) && bits >> 63 ? 0x1p32 : 0);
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
