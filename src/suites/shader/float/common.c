/* The functions of GLSL.std.450 that exist for every size of float. */
#include "base/random.h"
#include "suites/shader/float/inputs.h"

/* For a function that has no error, and steps from one value to the next. */
static struct gv_bound stepped(const struct gv_float_case *x)
{
    return gv_mapped_bound(x->a, x->form->row->exact);
}

/* A half may go either way. round() will not do: MinGW's gives 1 for the double below 0.5. */
static struct gv_bound nearest_whole(const struct gv_float_case *x)
{
    struct gv_bound result = stepped(x);
    double rest = x->a.exact.high - result.exact.high;
    return fabs(rest) == 0.5 ? gv_either_bound(result, gv_literal(x, x->a.exact.high + rest))
                             : result;
}

static double sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* Below 1 even for the least negative number. */
static double fraction_of(double value)
{
    return GV_MIN(value - floor(value), 1 - 0x1p-53);
}

static struct gv_bound fraction(const struct gv_float_case *x)
{
    return gv_fsub(x->a, gv_mapped_bound(x->a, floor));
}

/* A negative denormal gives nearly 1, or nearly 0 if it is flushed. */
static bool gap_in_fraction(const struct gv_bound *bound, double ends[2])
{
    ends[0] = 0;
    ends[1] = gv_float_below(&bound->rules->format, bound->exact);
    return bound->most - bound->least > 0.5;
}

static struct gv_bound magnitude(const struct gv_float_case *x)
{
    return x->a.least < 0 ? gv_fnegate(x->a) : x->a;
}

static struct gv_bound root(const struct gv_float_case *x)
{
    return gv_fsqrt(x->a);
}

static double inverse_root_of(double value)
{
    return 1 / sqrt(value);
}

static struct gv_bound inverse_root(const struct gv_float_case *x)
{
    return gv_inverse_sqrt(x->a);
}

/* The exact value passes over a NaN, as NMin does. */
static struct gv_bound lesser(struct gv_bound a, struct gv_bound b)
{
    bool takes_b = isnan(a.exact.high) || b.exact.high < a.exact.high;
    struct gv_bound result = takes_b ? gv_depending_on(b, a) : gv_depending_on(a, b);
    result.least = GV_MIN(a.least, b.least);
    result.most = GV_MIN(a.most, b.most);
    return result;
}

static struct gv_bound greater(struct gv_bound a, struct gv_bound b)
{
    return gv_fnegate(lesser(gv_fnegate(a), gv_fnegate(b)));
}

static struct gv_bound minimum(const struct gv_float_case *x)
{
    return lesser(x->a, x->b);
}

static struct gv_bound maximum(const struct gv_float_case *x)
{
    return greater(x->a, x->b);
}

static struct gv_bound clamped(const struct gv_float_case *x)
{
    if (x->b.exact.high > x->c.exact.high) {
        return gv_literal(x, (double)NAN);
    }
    struct gv_bound result = lesser(greater(x->a, x->b), x->c);
    result.is_undefined |= x->b.most > x->c.least;
    return result;
}

/* Vulkan's formula, and the two that distributing its products gives. */
static struct gv_bound blend(const struct gv_float_case *x)
{
    struct gv_bound terms[] = {x->a, gv_fnegate(gv_fmul(x->a, x->c)), gv_fmul(x->b, x->c)};
    struct gv_bound given = gv_fadd(gv_fmul(x->a, gv_fsub(gv_literal(x, 1), x->c)), terms[2]);
    struct gv_bound factored = gv_fadd(x->a, gv_fmul(gv_fsub(x->b, x->a), x->c));
    struct gv_bound expanded = gv_fsum(terms, GV_COUNT_OF(terms));
    given.scale = expanded.scale;
    return gv_either_bound(given, gv_either_bound(factored, expanded));
}

static struct gv_bound step(const struct gv_float_case *x)
{
    struct gv_bound result = gv_literal(x, x->b.exact.high >= x->a.exact.high);
    result.least = x->b.least >= x->a.most;
    result.most = x->b.most >= x->a.least;
    return gv_depending_on(gv_depending_on(result, x->a), x->b);
}

static struct gv_bound smooth_step(const struct gv_float_case *x)
{
    struct gv_bound ratio = gv_fdiv(gv_fsub(x->c, x->a), gv_fsub(x->b, x->a));
    struct gv_bound t = lesser(greater(ratio, gv_literal(x, 0)), gv_literal(x, 1));
    struct gv_bound rest = gv_fsub(gv_literal(x, 3), gv_fmul(gv_literal(x, 2), t));
    struct gv_bound result =
        gv_either_bound(gv_fmul(gv_fmul(t, t), rest), gv_fmul(t, gv_fmul(t, rest)));
    result.is_undefined |= x->a.most >= x->b.least;
    return result;
}

static struct gv_bound multiply_add(const struct gv_float_case *x)
{
    return gv_fadd(gv_fmul(x->a, x->b), x->c);
}

static struct gv_bound dot_of(const struct gv_float_case *x, size_t first)
{
    return gv_fdot(x->operands[first], 1, x->operands[first + 1], x->form->lanes);
}

static struct gv_bound face_forward(const struct gv_float_case *x)
{
    struct gv_bound facing = dot_of(x, 1);
    bool keeps = facing.most < 0 || (facing.least < 0 && facing.exact.high < 0);
    struct gv_bound result = keeps ? x->a : gv_fnegate(x->a);
    if (facing.least < 0 && facing.most >= 0) {
        result = gv_either_bound(result, gv_fnegate(result));
        result.has_jump = true;
    }
    return gv_depending_on(result, facing);
}

/* The factor 2 may be applied at any step, which matters only at the ends of the range. */
static struct gv_bound reflection(const struct gv_float_case *x)
{
    struct gv_bound two = gv_literal(x, 2);
    struct gv_bound dot = dot_of(x, 0);
    struct gv_bound twice =
        gv_either_bound(gv_fmul(gv_fmul(two, dot), x->b), gv_fmul(two, gv_fmul(dot, x->b)));
    double half_largest = gv_largest_float(&x->rules->format) / 2;
    for (uint32_t lane = 0; lane < x->form->lanes; lane++) {
        twice.is_undefined |=
            GV_MAX(x->operands[0][lane].scale, x->operands[1][lane].scale) > half_largest;
    }
    return gv_fsub(x->a, twice);
}

static struct gv_bound refraction(const struct gv_float_case *x)
{
    struct gv_bound one = gv_literal(x, 1);
    struct gv_bound eta = x->c;
    struct gv_bound dot = dot_of(x, 0);
    struct gv_bound rest = gv_fsub(one, gv_fmul(dot, dot));
    struct gv_bound k = gv_fsub(
        one, gv_either_bound(gv_fmul(gv_fmul(eta, eta), rest), gv_fmul(eta, gv_fmul(eta, rest))));
    if (k.most < 0) {
        return gv_depending_on(gv_literal(x, 0), k);
    }
    /* A root magnifies the error of a k that has cancelled. */
    struct gv_bound k_root = gv_fsqrt(k);
    k_root.scale = k.scale / k_root.scale;
    return gv_fsub(gv_fmul(eta, x->a), gv_fmul(gv_fadd(gv_fmul(eta, dot), k_root), x->b));
}

static struct gv_double_pair times_power(double value, int exponent)
{
    double product = ldexp(value, exponent);
    return (struct gv_double_pair){product, value - ldexp(product, -exponent)};
}

/* GLSL.std.450 limits the exponent to about the range of the type's own. */
static struct gv_bound scaled(const struct gv_float_case *x)
{
    int limit = x->rules->format.max_exponent;
    int exponent = (int)x->b.exact.high;
    struct gv_bound result = gv_literal(x, ldexp(x->a.exact.high, exponent));
    result = gv_rounded_bound(gv_depending_on(result, x->a), times_power(x->a.least, exponent),
                              times_power(x->a.most, exponent));
    if (exponent < 1 - limit) {
        result = gv_either_bound(result, gv_literal(x, 0));
        result.has_jump = true;
    }
    result.is_undefined |= exponent > limit + 1;
    return result;
}

static struct gv_bound whole_part(const struct gv_float_case *x)
{
    return gv_mapped_bound(x->a, trunc);
}

static struct gv_bound fractional_part(const struct gv_float_case *x)
{
    return gv_fsub(x->a, whole_part(x));
}

/* For a denormal, the conformance tests take any significand of its sign, and any exponent up to
 * that of a flushed one. */
static struct gv_bound significand_of(const struct gv_float_case *x)
{
    int exponent = 0;
    struct gv_bound result = gv_literal(x, frexp(x->a.exact.high, &exponent));
    if (x->a.has_jump) {
        double one = copysign(1, x->a.exact.high);
        result = gv_either_bound(result, gv_either_bound(gv_literal(x, 0), gv_literal(x, one)));
    }
    return gv_depending_on(result, x->a);
}

static struct gv_bound exponent_of(const struct gv_float_case *x)
{
    int exponent = 0;
    frexp(x->a.exact.high, &exponent);
    struct gv_bound result = gv_depending_on(gv_literal(x, exponent), x->a);
    if (x->a.has_jump) {
        result.least = INT32_MIN;
        result.most = 0;
    }
    return result;
}

static void put_in_order(struct gv_float_inputs *inputs, size_t first)
{
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        double a = inputs->operands[first][lane];
        double b = inputs->operands[first + 1][lane];
        if (a > b) {
            inputs->operands[first][lane] = b;
            inputs->operands[first + 1][lane] = a;
        }
    }
}

static void order_limits(struct gv_float_inputs *inputs)
{
    put_in_order(inputs, 1);
}

/* In half of the cases, the value is put between the edges. */
static void order_edges(struct gv_float_inputs *inputs)
{
    put_in_order(inputs, 0);
    bool is_between = gv_random32(inputs->random) % 2;
    for (uint32_t lane = 0; lane < inputs->form->lanes && is_between; lane++) {
        double share = fabs(gv_random_float(inputs, -4, -1));
        inputs->operands[2][lane] =
            inputs->operands[0][lane] * (1 - share) + inputs->operands[1][lane] * share;
    }
}

static void choose_exponents(struct gv_float_inputs *inputs)
{
    int reach = inputs->format->max_exponent + inputs->format->fraction_bits + 2;
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        uint32_t choice = gv_random32(inputs->random);
        int limit = choice % 2 ? reach : 4;
        inputs->operands[1][lane] = (int)(choice / 2 % (uint32_t)(2 * limit + 1)) - limit;
    }
}

static const char no_root[] = "the square root of zero is not zero, which Vulkan permits";
static const char keeps_nan[] =
    "NMin, NMax or NClamp mishandles a NaN or an infinity, which Vulkan permits";

static const struct gv_float_row rows[] = {
    {"round", "GLSL.Round", "v>v", nearest_whole, GV_ENDS_ONLY, .exact = rint},
    {"round-even", "GLSL.RoundEven", "v>v", stepped, GV_ENDS_ONLY, .exact = rint},
    {"trunc", "GLSL.Trunc", "v>v", stepped, GV_ENDS_ONLY, .exact = trunc},
    {"floor", "GLSL.Floor", "v>v", stepped, GV_ENDS_ONLY, .exact = floor},
    {"ceil", "GLSL.Ceil", "v>v", stepped, GV_ENDS_ONLY, .exact = ceil},
    {"fract", "GLSL.Fract", "v>v", fraction, 0, GV_FLUSH_DENORMALS, .exact = fraction_of,
     .gap = gap_in_fraction},
    {"abs", "GLSL.FAbs", "v>v", magnitude, 0, GV_BOTH_DENORMAL_MODES, .exact = fabs},
    {"sign", "GLSL.FSign", "v>v", stepped, GV_ENDS_ONLY, GV_PRESERVE_DENORMALS, .exact = sign_of},
    {"sqrt", "GLSL.Sqrt", "v>v", root, GV_INHERITED, .exact = sqrt, .warning = no_root},
    {"inverse-sqrt", "GLSL.InverseSqrt", "v>v", inverse_root, .exact = inverse_root_of},
    {"min", "GLSL.FMin", "vv>v", minimum, .modes = GV_BOTH_DENORMAL_MODES},
    {"max", "GLSL.FMax", "vv>v", maximum, .modes = GV_BOTH_DENORMAL_MODES},
    {"clamp", "GLSL.FClamp", "vvv>v", clamped, 0, GV_BOTH_DENORMAL_MODES, .adjust = order_limits},
    {"nmin", "GLSL.NMin", "vv>v", minimum, 0, GV_ALL_BUT_ROUNDING, .warning = keeps_nan},
    {"nmax", "GLSL.NMax", "vv>v", maximum, 0, GV_ALL_BUT_ROUNDING, .warning = keeps_nan},
    {"nclamp", "GLSL.NClamp", "vvv>v", clamped, 0, GV_ALL_BUT_ROUNDING, .adjust = order_limits,
     .warning = keeps_nan},
    {"mix", "GLSL.FMix", "vvv>v", blend, GV_INHERITED, .modes = GV_BOTH_DENORMAL_MODES},
    {"step", "GLSL.Step", "vv>v", step, .traits = GV_ENDS_ONLY},
    {"smooth-step", "GLSL.SmoothStep", "vvv>v", smooth_step, GV_INHERITED, GV_FLUSH_DENORMALS,
     .adjust = order_edges},
    {"fma", "GLSL.Fma", "vvv>v", multiply_add, GV_INHERITED, .modes = GV_BOTH_DENORMAL_MODES},
    {"face-forward", "GLSL.FaceForward", "vvv>v", face_forward, GV_INHERITED,
     .modes = GV_FLUSH_DENORMALS},
    {"reflect", "GLSL.Reflect", "vv>v", reflection, GV_INHERITED, .modes = GV_FLUSH_DENORMALS},
    {"refract", "GLSL.Refract", "vvs>v", refraction, GV_INHERITED, .modes = GV_FLUSH_DENORMALS},
    {"ldexp", "GLSL.Ldexp", "vi>v", scaled, .adjust = choose_exponents},
    /* Modf and Frexp give their second result through a pointer. */
    {"modf", NULL, "v>vv", fractional_part, 0, GV_FLUSH_DENORMALS, .second_formula = whole_part},
    {"modf-struct", "GLSL.ModfStruct", "v>vv", fractional_part, 0, GV_FLUSH_DENORMALS,
     .second_formula = whole_part},
    {"frexp", NULL, "v>vi", significand_of, .second_formula = exponent_of},
    {"frexp-struct", "GLSL.FrexpStruct", "v>vi", significand_of, .second_formula = exponent_of},
};

const struct gv_float_table gv_float_common = {rows, GV_COUNT_OF(rows)};
