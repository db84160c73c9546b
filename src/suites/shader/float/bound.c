#include "suites/shader/float/bound.h"

double gv_ulp_at(const struct gv_float_format *format, double value)
{
    int exponent = GV_MAX(gv_exponent_of(value), 1 - format->max_exponent);
    return gv_scaled(1, GV_MIN(exponent, format->max_exponent) - format->fraction_bits);
}

double gv_float_below(const struct gv_float_format *format, struct gv_double_pair value)
{
    double largest = gv_largest_float(format);
    if (value.high > largest) {
        return largest;
    }
    double unit = gv_ulp_at(format, value.high);
    double below = floor(value.high / unit) * unit;
    if (below == value.high && value.low < 0) {
        below -= below > 0 ? gv_ulp_at(format, below - unit) : unit;
    }
    return below < -largest ? -HUGE_VAL : below;
}

static struct gv_double_pair negated(struct gv_double_pair value)
{
    return (struct gv_double_pair){-value.high, -value.low};
}

double gv_float_above(const struct gv_float_format *format, struct gv_double_pair value)
{
    return -gv_float_below(format, negated(value));
}

static double nearest(const struct gv_float_format *format, struct gv_double_pair value)
{
    double below = gv_float_below(format, value);
    double above = gv_float_above(format, value);
    if (value.high == below || value.high == above) {
        return value.high;
    }
    double beyond_middle = (value.high - below) - (above - value.high);
    double side = beyond_middle != 0 ? beyond_middle : value.low;
    if (side != 0) {
        return side < 0 ? below : above;
    }
    return fmod(below / (above - below), 2) == 0 ? below : above;
}

static double by_mode(const struct gv_float_rules *rules, struct gv_double_pair value)
{
    if (rules->controls & GV_ROUND_TO_EVEN) {
        return nearest(&rules->format, value);
    }
    return signbit(value.high) ? gv_float_above(&rules->format, value)
                               : gv_float_below(&rules->format, value);
}

static struct gv_double_pair single(double value)
{
    return (struct gv_double_pair){value, 0};
}

/* As gv_exact_sum(), one of whose steps may overflow beside the largest double. */
static struct gv_double_pair ordered_sum(double a, double b)
{
    double sum = a + b;
    return (struct gv_double_pair){sum, fabs(a) < fabs(b) ? a - (sum - b) : b - (sum - a)};
}

/* Keeps the sign of a zero, and an infinity. */
static struct gv_double_pair joined(double high, double low)
{
    return low != 0 && isfinite(low) && isfinite(high) ? ordered_sum(high, low) : single(high);
}

static struct gv_double_pair pair_sum(struct gv_double_pair a, struct gv_double_pair b)
{
    struct gv_double_pair sum = ordered_sum(a.high, b.high);
    return joined(sum.high, sum.low + a.low + b.low);
}

static struct gv_double_pair pair_product(struct gv_double_pair a, struct gv_double_pair b)
{
    struct gv_double_pair product = gv_exact_product(a.high, b.high);
    /* Near the denormals the low part is itself rounded, and could spoil the high one. */
    if (fabs(product.high) < 0x1p-960) {
        return single(product.high);
    }
    return joined(product.high, product.low + a.high * b.low + a.low * b.high);
}

static struct gv_double_pair pair_quotient(struct gv_double_pair a, struct gv_double_pair b)
{
    double quotient = a.high / b.high;
    struct gv_double_pair rest = pair_sum(a, negated(pair_product(single(quotient), b)));
    return fabs(a.high) < 0x1p-950 ? single(quotient) : joined(quotient, rest.high / b.high);
}

/* Two halves of 26 bits, whose products are exact. */
static struct gv_double_pair split(double value)
{
    double spread = value * (0x1p27 + 1);
    double high = spread - (spread - value);
    return (struct gv_double_pair){high, value - high};
}

/* The product, with a low part that has the sign of its error even where it underflows. */
static struct gv_double_pair signed_product(const struct gv_float_format *format, double a,
                                            double b)
{
    double product = a * b;
    if (format->bits < 64 || !isfinite(product)) {
        return single(product);
    }
    int a_exponent = 0;
    int b_exponent = 0;
    struct gv_double_pair x = split(frexp(a, &a_exponent));
    struct gv_double_pair y = split(frexp(b, &b_exponent));
    double rounded = gv_scaled(product, -a_exponent - b_exponent);
    double error = x.high * y.high - rounded + x.high * y.low + x.low * y.high + x.low * y.low;
    return (struct gv_double_pair){product, error};
}

static bool is_less(struct gv_double_pair a, struct gv_double_pair b)
{
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

static bool may_flush(const struct gv_bound *bound)
{
    double normal = gv_least_normal(&bound->rules->format);
    return !(bound->rules->controls & GV_PRESERVE_DENORMALS) && bound->least < normal &&
           bound->most > -normal;
}

static void allow_zero(struct gv_bound *bound)
{
    bool has_underflowed = bound->least < bound->most &&
                           bound->most - bound->least < gv_least_normal(&bound->rules->format);
    bound->has_jump |= bound->least > 0 || bound->most < 0 || has_underflowed;
    bound->least = GV_MIN(bound->least, 0);
    bound->most = GV_MAX(bound->most, 0);
}

struct gv_bound gv_constant_bound(const struct gv_float_rules *rules, double value)
{
    return (struct gv_bound){.rules = rules,
                             .least = value,
                             .most = value,
                             .exact = single(value),
                             .scale = fabs(value),
                             .is_undefined = !isfinite(value)};
}

struct gv_bound gv_operand_bound(const struct gv_float_rules *rules, double value)
{
    struct gv_bound bound = gv_constant_bound(rules, value);
    if (may_flush(&bound)) {
        allow_zero(&bound);
    }
    return bound;
}

struct gv_bound gv_rounded_bound(struct gv_bound bound, struct gv_double_pair least,
                                 struct gv_double_pair most)
{
    const struct gv_float_rules *rules = bound.rules;
    bound.least = gv_float_below(&rules->format, least);
    bound.most = gv_float_above(&rules->format, most);
    /* A compiler may otherwise assume that nothing overflows. */
    if (!(rules->controls & GV_PRESERVE_SPECIALS)) {
        bound.is_undefined |= !isfinite(bound.least) || !isfinite(bound.most);
    }
    /* What is denormal before rounding may be flushed. */
    bool flushes = may_flush(&bound);
    if (rules->controls & (GV_ROUND_TO_EVEN | GV_ROUND_TO_ZERO) && !bound.is_undefined) {
        bound.least = by_mode(rules, least);
        bound.most = by_mode(rules, most);
    }
    if (flushes) {
        allow_zero(&bound);
    }
    return bound;
}

struct gv_bound gv_approximate_bound(struct gv_bound bound, double ulps, double absolute)
{
    double reach = GV_MAX(-bound.least, bound.most);
    double error = GV_MAX(ulps * gv_ulp_at(&bound.rules->format, reach), absolute);
    return gv_rounded_bound(bound, single(bound.least - error), single(bound.most + error));
}

/* The formula's larger error is allowed on both sides. */
struct gv_bound gv_inherited_bound(struct gv_bound bound)
{
    if (bound.is_undefined) {
        return bound;
    }
    const struct gv_float_format *format = &bound.rules->format;
    double exact = bound.exact.high;
    double least = gv_float_above(format, single(exact - (bound.most - exact)));
    double most = gv_float_below(format, single(exact + (exact - bound.least)));
    return gv_rounded_bound(bound, single(GV_MIN(least, bound.least)),
                            single(GV_MAX(most, bound.most)));
}

struct gv_bound gv_depending_on(struct gv_bound a, struct gv_bound b)
{
    a.is_undefined |= b.is_undefined;
    a.has_jump |= b.has_jump;
    return a;
}

struct gv_bound gv_either_bound(struct gv_bound a, struct gv_bound b)
{
    a.least = GV_MIN(a.least, b.least);
    a.most = GV_MAX(a.most, b.most);
    return gv_depending_on(a, b);
}

struct gv_bound gv_mapped_bound(struct gv_bound a, double (*function)(double))
{
    double exact = function(a.exact.high);
    double first = a.least == a.exact.high ? exact : function(a.least);
    double second = a.most == a.exact.high ? exact : function(a.most);
    a.least = GV_MIN(first, second);
    a.most = GV_MAX(first, second);
    a.exact = single(exact);
    a.scale = fabs(exact);
    a.is_undefined |= !isfinite(first) || !isfinite(second);
    return a;
}

struct gv_bound gv_fnegate(struct gv_bound a)
{
    double least = -a.most;
    a.most = -a.least;
    a.least = least;
    a.exact = negated(a.exact);
    return a;
}

struct gv_bound gv_fadd(struct gv_bound a, struct gv_bound b)
{
    struct gv_bound sum = gv_depending_on(a, b);
    sum.exact = pair_sum(a.exact, b.exact);
    sum.scale = GV_MAX(GV_MAX(a.scale, b.scale), fabs(sum.exact.high));
    return gv_rounded_bound(sum, ordered_sum(a.least, b.least), ordered_sum(a.most, b.most));
}

struct gv_bound gv_fsub(struct gv_bound a, struct gv_bound b)
{
    return gv_fadd(a, gv_fnegate(b));
}

struct gv_bound gv_fmul(struct gv_bound a, struct gv_bound b)
{
    const struct gv_float_format *format = &a.rules->format;
    struct gv_double_pair least = signed_product(format, a.least, b.least);
    struct gv_double_pair most = least;
    bool are_points = a.least == a.most && b.least == b.most;
    for (int corner = 1; corner < 4 && !are_points; corner++) {
        struct gv_double_pair value =
            signed_product(format, corner & 1 ? a.most : a.least, corner & 2 ? b.most : b.least);
        least = is_less(value, least) ? value : least;
        most = is_less(most, value) ? value : most;
    }
    struct gv_bound product = gv_depending_on(a, b);
    product.exact = pair_product(a.exact, b.exact);
    product.scale = a.scale * b.scale;
    return gv_rounded_bound(product, least, most);
}

struct gv_bound gv_fdiv(struct gv_bound a, struct gv_bound b)
{
    struct gv_bound quotient = gv_depending_on(a, b);
    quotient.exact = pair_quotient(a.exact, b.exact);
    quotient.scale = a.scale / fabs(b.exact.high);
    if (b.most < 0) {
        a = gv_fnegate(a);
        b = gv_fnegate(b);
    }
    /* Beyond this range, the divisor or its reciprocal is a denormal. */
    double normal = gv_least_normal(&a.rules->format);
    quotient.is_undefined |= !(b.least >= normal && b.most <= 1 / normal);
    quotient.least = a.least / (a.least < 0 ? b.least : b.most);
    quotient.most = a.most / (a.most < 0 ? b.most : b.least);
    return gv_approximate_bound(quotient, 2.5, 0);
}

static double inverse_root(double value)
{
    return 1 / sqrt(value);
}

struct gv_bound gv_inverse_sqrt(struct gv_bound a)
{
    struct gv_bound result = gv_mapped_bound(a, inverse_root);
    struct gv_double_pair root = single(sqrt(a.exact.high));
    struct gv_double_pair rest = pair_sum(a.exact, negated(pair_product(root, root)));
    result.exact = pair_quotient(single(1), joined(root.high, rest.high / (2 * root.high)));
    if (a.least == a.exact.high && a.most == a.least) {
        result.least = result.most = result.exact.high; /* rounded once, not twice */
    }
    return gv_approximate_bound(result, 2, 0);
}

struct gv_bound gv_fsqrt(struct gv_bound a)
{
    return gv_fdiv(gv_constant_bound(a.rules, 1), gv_inverse_sqrt(a));
}

/* No partial sum exceeds that of the positive terms, or of the negative ones. So each addition but
 * the last is off by less than a unit of the larger, or by a flushed denormal. */
struct gv_bound gv_fsum(const struct gv_bound *terms, uint32_t count)
{
    if (count <= 2) {
        return count < 2 ? terms[0] : gv_fadd(terms[0], terms[1]);
    }
    struct gv_bound sum = gv_constant_bound(terms[0].rules, 0);
    struct gv_double_pair least = {0};
    struct gv_double_pair most = {0};
    double positive = 0;
    double negative = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum = gv_depending_on(sum, terms[i]);
        sum.exact = pair_sum(sum.exact, terms[i].exact);
        sum.scale += terms[i].scale;
        least = pair_sum(least, single(terms[i].least));
        most = pair_sum(most, single(terms[i].most));
        positive += GV_MAX(terms[i].most, 0);
        negative -= GV_MIN(terms[i].least, 0);
    }
    const struct gv_float_format *format = &sum.rules->format;
    double reach = GV_MAX(positive, negative) * (1 + gv_scaled(count, -format->fraction_bits));
    sum.is_undefined |= reach > gv_largest_float(format);
    double error = reach > 0 ? gv_ulp_at(format, reach) : 0;
    if (reach > 0 && error < gv_least_normal(format) &&
        !(sum.rules->controls & GV_PRESERVE_DENORMALS)) {
        error = gv_least_normal(format);
        sum.has_jump = true;
    }
    error *= count - 2;
    return gv_rounded_bound(sum, pair_sum(least, single(-error)), pair_sum(most, single(error)));
}

struct gv_bound gv_fdot(const struct gv_bound *a, uint32_t a_step, const struct gv_bound *b,
                        uint32_t count)
{
    struct gv_bound products[4];
    products[0] = gv_fmul(a[0], b[0]);
    for (size_t i = 1; i < count; i++) {
        products[i] = gv_fmul(a[i * a_step], b[i]);
    }
    return gv_fsum(products, count);
}
