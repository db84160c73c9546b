#include "suites/shader/geometry_bounds.h"

/* The bounds below are of first order. Their higher terms add less than 1% even for f16. */
#define MARGIN (1 + 1.0 / 32)

/* Vulkan promises doubles no more fraction bits than this. */
enum {
    PROMISED_FRACTION_BITS = 23
};

/* In units of 2^-fraction_bits times the magnitude. By "Precision of Individual Operations" in the
 * Vulkan specification, each function is as good as its naive formula, in which a sum, difference
 * or product may be rounded either way (1 unit), inversesqrt is within 2 ULP, and a square root is
 * 1 / inversesqrt, with a division within 2.5 ULP. A root halves its argument's error. */
static double built_in_bound(enum gv_geometry_function function, double n)
{
    switch (function) {
    case GV_GEOMETRY_CROSS:
        return 2; /* a product, then the difference */
    case GV_GEOMETRY_DOT:
        return n; /* a product, then up to n - 1 sums */
    case GV_GEOMETRY_DISTANCE:
        return 1 + n / 2 + 2 + 2.5; /* the difference, then as length */
    case GV_GEOMETRY_LENGTH:
        return n / 2 + 2 + 2.5; /* dot, inversesqrt, the division */
    default:
        return n / 2 + 2 + 1; /* dot, inversesqrt, the product */
    }
}

/* What OpenCL's conformance tests allow doubles, in ULP. */
static double opencl_bound(enum gv_geometry_function function, double n)
{
    switch (function) {
    case GV_GEOMETRY_DISTANCE:
        return 5.5 + 2 * n;
    case GV_GEOMETRY_LENGTH:
        return 5.5 + n;
    default:
        return 4.5 + n;
    }
}

static double bound_of(const struct gv_geometry_form *form)
{
    return form->full_range ? opencl_bound(form->function, form->width)
                            : built_in_bound(form->function, form->width) * MARGIN;
}

/* A result that overflows is as far away as the first power of two beyond the largest double. */
static double distance_between(const struct gv_exact *expected, double actual)
{
    int beyond = gv_float64.max_exponent + 1 - expected->exponent;
    if (isinf(actual) && signbit(actual) == signbit(expected->high)) {
        return fmax(0, gv_scaled(1, beyond) - fabs(expected->high));
    }
    return fabs(gv_scaled(actual, -expected->exponent) - expected->high - expected->low);
}

/* The exponent of a unit in the last place, on the scale of `expected`. */
static int ulp_exponent(const struct gv_float_format *format, const struct gv_exact *expected)
{
    int lowest = 1 - format->max_exponent - expected->exponent;
    return GV_MAX(gv_exponent_of(expected->magnitude), lowest) - format->fraction_bits;
}

/* Any denormal may be flushed to zero: a result, or what is left when products cancel. */
static double flush_allowance(const struct gv_geometry_form *form, const struct gv_exact *expected)
{
    double min_normal = gv_scaled(1, 1 - form->format->max_exponent - expected->exponent);
    if (expected->magnitude < min_normal) {
        return expected->magnitude > 0 ? min_normal : 0;
    }
    bool cancels = form->function == GV_GEOMETRY_CROSS || form->function == GV_GEOMETRY_DOT;
    return cancels ? 2 * form->width * min_normal : 0;
}

struct gv_geometry_error gv_geometry_error(const struct gv_geometry_form *form,
                                           const struct gv_exact *expected, double actual)
{
    if (!isfinite(expected->high) || isnan(actual)) {
        bool same = isnan(actual) ? isnan(expected->high) : actual == expected->high;
        return same ? (struct gv_geometry_error){GV_CASE_RIGHT, 0}
                    : (struct gv_geometry_error){GV_CASE_WRONG, HUGE_VAL};
    }
    const struct gv_float_format *format = form->format;
    double error = distance_between(expected, actual);
    double ulp = gv_scaled(error, -ulp_exponent(format, expected));

    double flushed = flush_allowance(form, expected);
    double units = bound_of(form);
    double scale = units * expected->magnitude;

    double bound = gv_scaled(scale, -format->fraction_bits);
    if (form->full_range ? ulp <= units : error <= bound) {
        return (struct gv_geometry_error){GV_CASE_RIGHT, ulp};
    }
    /* A flushed denormal can be thousands of ULP off, which says nothing about precision. */
    if (!form->full_range && error <= bound + flushed) {
        return (struct gv_geometry_error){GV_CASE_RIGHT, 0};
    }
    int promised_bits = GV_MIN(format->fraction_bits, PROMISED_FRACTION_BITS);
    bool permitted = isfinite(error) && error <= gv_scaled(scale, -promised_bits) + flushed;
    return (struct gv_geometry_error){permitted ? GV_CASE_WARNED : GV_CASE_WRONG, ulp};
}

/* At most 0 only if the error is within `ulp`. A value that is not finite gives more, or NaN. */
static double excess_over(double ulp, double per_unit, struct gv_exact expected, double actual)
{
    /* 2^-exponent; or infinity, where that is not a normal number. */
    uint32_t field = (uint32_t)(1023 - expected.exponent);
    uint32_t usable_field = field - 1 < 2046 ? field : 2047;
    double scaled = actual * gv_double_from((uint64_t)usable_field << 52);
    double binade = gv_double_from(gv_double_bits(expected.magnitude) >> 52 << 52);
    return fabs(scaled - expected.high - expected.low) * per_unit - ulp * binade;
}

/* Nearly every result is within the bound and no worse than an earlier one, and so changes nothing.
 * A loop without branches finds the others. */
void gv_geometry_judge(const struct gv_geometry_form *form, const struct gv_exact_column *expected,
                       const double *actual, uint8_t *verdicts, double *worst_ulp)
{
    double harmless_ulp = fmin(*worst_ulp, bound_of(form));
    double per_unit = gv_scaled(1, form->format->fraction_bits);
    double excess[GV_GEOMETRY_BLOCK];
    for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        excess[i] = excess_over(harmless_ulp, per_unit, gv_exact_at(expected, i), actual[i]);
    }
    for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        if (excess[i] <= 0) {
            continue;
        }
        struct gv_exact exact = gv_exact_at(expected, i);
        struct gv_geometry_error error = gv_geometry_error(form, &exact, actual[i]);
        verdicts[i] = GV_MAX(verdicts[i], (uint8_t)error.verdict);
        *worst_ulp = GV_MAX(*worst_ulp, error.ulp);
    }
}

/* Floats in the order of their values have the ranks 0 and up from +0, and -1 and down from -0. */
static uint64_t bits_at_rank(const struct gv_float_format *format, int64_t rank)
{
    return rank < 0 ? ~(uint64_t)rank | UINT64_C(1) << (format->bits - 1) : (uint64_t)rank;
}

/* The first rank whose value is not too low, or with `beyond` the first that is too high. */
static int64_t find_edge(const struct gv_geometry_form *form, const struct gv_exact *expected,
                         bool beyond)
{
    const struct gv_float_format *format = form->format;
    double exact = gv_scaled(expected->high, expected->exponent);
    int64_t infinity = (int64_t)(2 * format->max_exponent + 1) << format->fraction_bits;
    int64_t low = ~infinity;
    int64_t high = infinity + 1;
    while (low < high) {
        int64_t middle = low + (int64_t)(((uint64_t)high - (uint64_t)low) / 2);
        double value = gv_float_decode(format, bits_at_rank(format, middle));
        bool is_wrong = gv_geometry_error(form, expected, value).verdict == GV_CASE_WRONG;
        if (is_wrong ? value < exact : beyond) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

struct gv_allowed gv_geometry_allowed(const struct gv_geometry_form *form,
                                      const struct gv_exact *expected)
{
    struct gv_allowed allowed = {.nan = isnan(expected->high)};
    if (!allowed.nan) {
        gv_allow_range(&allowed, bits_at_rank(form->format, find_edge(form, expected, false)),
                       bits_at_rank(form->format, find_edge(form, expected, true) - 1));
    }
    return allowed;
}
