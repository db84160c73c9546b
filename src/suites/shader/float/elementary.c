/* The trigonometric, hyperbolic and exponential functions, which exist for f16 and f32. The host
 * computes them in doubles, so that the last bits of its library do not matter. Where the
 * conformance tests use a looser formula than the specification, so do these. */
#include "suites/shader/float/inputs.h"

static const double pi = 3.14159265358979323846;

static bool is_half(struct gv_bound a)
{
    return a.rules->format.bits == 16;
}

static double radians_of(double degrees)
{
    return degrees * (pi / 180);
}

static double degrees_of(double radians)
{
    return radians * (180 / pi);
}

static struct gv_bound rounded_pi(const struct gv_float_case *x)
{
    struct gv_bound constant = gv_literal(x, pi);
    return gv_rounded_bound(constant, constant.exact, constant.exact);
}

static struct gv_bound radians(const struct gv_float_case *x)
{
    return gv_fmul(x->a, gv_fdiv(rounded_pi(x), gv_literal(x, 180)));
}

static struct gv_bound degrees(const struct gv_float_case *x)
{
    return gv_fmul(x->a, gv_fdiv(gv_literal(x, 180), rounded_pi(x)));
}

/* Of an operand, whose range is too narrow to hold a peak. */
static struct gv_bound wave(struct gv_bound angle, double (*function)(double))
{
    if (!(fabs(angle.exact.high) <= pi)) {
        return gv_constant_bound(angle.rules, (double)NAN);
    }
    struct gv_bound result = gv_mapped_bound(angle, function);
    result.scale = 0.5;
    return gv_approximate_bound(result, 0, is_half(angle) ? 0x1p-7 : 0x1p-11);
}

static struct gv_bound sine_or_cosine(const struct gv_float_case *x)
{
    return wave(x->a, x->form->row->exact);
}

static struct gv_bound tangent(const struct gv_float_case *x)
{
    struct gv_bound cosine = wave(x->a, cos);
    struct gv_bound result = gv_fmul(wave(x->a, sin), gv_fdiv(gv_literal(x, 1), cosine));
    result.scale /= fabs(cosine.exact.high); /* by the slope, as the cosine's error is absolute */
    return result;
}

static struct gv_bound approximate_angle(struct gv_bound angle)
{
    return gv_approximate_bound(angle, is_half(angle) ? 5 : 4096, 0);
}

static struct gv_bound arc_tangent(const struct gv_float_case *x)
{
    return approximate_angle(gv_mapped_bound(x->a, atan));
}

static struct gv_bound angle_of(struct gv_bound y, struct gv_bound x)
{
    struct gv_bound angle = gv_constant_bound(y.rules, atan2(y.exact.high, x.exact.high));
    for (int corner = 0; corner < 4 && (y.least < y.most || x.least < x.most); corner++) {
        double value = atan2(corner & 1 ? y.most : y.least, corner & 2 ? x.most : x.least);
        angle = gv_either_bound(angle, gv_constant_bound(y.rules, value));
    }
    /* A zero's sign may be lost, and with it the side of the cut. */
    if (y.least <= 0 && y.most >= 0 && x.least <= 0) {
        angle.least = -pi;
        angle.most = pi;
        angle.has_jump = true;
        angle.is_undefined |= x.most >= 0;
    }
    return approximate_angle(gv_depending_on(gv_depending_on(angle, y), x));
}

static struct gv_bound arc_tangent_of_two(const struct gv_float_case *x)
{
    return angle_of(x->a, x->b);
}

/* At the cut, the angle lies between the exact one and pi, on either side. */
static bool gap_at_cut(const struct gv_bound *bound, double ends[2])
{
    ends[1] = approximate_angle(gv_constant_bound(bound->rules, fabs(bound->exact.high))).least;
    ends[0] = -ends[1];
    return bound->least <= -pi && bound->most >= pi;
}

static struct gv_bound other_leg(const struct gv_float_case *x)
{
    return gv_fsqrt(gv_fsub(gv_literal(x, 1), gv_fmul(x->a, x->a)));
}

static struct gv_bound arc_sine(const struct gv_float_case *x)
{
    return angle_of(x->a, other_leg(x));
}

static struct gv_bound arc_cosine(const struct gv_float_case *x)
{
    return angle_of(other_leg(x), x->a);
}

static struct gv_bound power_of(struct gv_bound a, double (*function)(double))
{
    double ulps = (is_half(a) ? 1 : 3) + 2 * GV_MAX(-a.least, a.most);
    struct gv_bound result = gv_mapped_bound(a, function);
    result.has_jump |= result.least < gv_least_normal(&a.rules->format);
    return gv_approximate_bound(result, ulps, 0);
}

static struct gv_bound exponential(const struct gv_float_case *x)
{
    return power_of(x->a, x->form->row->exact);
}

static struct gv_bound logarithm_of(struct gv_bound a, double (*function)(double))
{
    bool is_near_one = a.most >= 0.5 && a.least <= 2;
    bool is_far = a.least < 0.5 || a.most > 2;
    double absolute = is_half(a) ? 0x1p-7 : 0x1p-21;
    struct gv_bound result = gv_mapped_bound(a, function);
    result.scale = GV_MAX(result.scale, 0.5);
    return gv_approximate_bound(result, is_far ? 3 : 0, is_near_one ? absolute : 0);
}

static struct gv_bound logarithm(const struct gv_float_case *x)
{
    return logarithm_of(x->a, x->form->row->exact);
}

static struct gv_bound power(const struct gv_float_case *x)
{
    struct gv_bound exponent = gv_fmul(x->b, logarithm_of(x->a, log2));
    struct gv_bound result = power_of(exponent, exp2);
    /* Near 1 the logarithm's error is absolute. A huge exponent then leaves an error no meaning. */
    result.scale *= GV_MAX(1, exponent.scale / GV_MAX(fabs(exponent.exact.high), 1));
    result.has_jump |= exponent.most - exponent.least > 1;
    return result;
}

static struct gv_bound hyperbolic_sine(const struct gv_float_case *x)
{
    return gv_fdiv(gv_fsub(power_of(x->a, exp), power_of(gv_fnegate(x->a), exp)), gv_literal(x, 2));
}

static struct gv_bound hyperbolic_cosine(const struct gv_float_case *x)
{
    return gv_fdiv(gv_fadd(power_of(x->a, exp), power_of(gv_fnegate(x->a), exp)), gv_literal(x, 2));
}

static struct gv_bound hyperbolic_tangent(const struct gv_float_case *x)
{
    return gv_fdiv(hyperbolic_sine(x), hyperbolic_cosine(x));
}

/* For a negative operand the sum cancels, and the logarithm magnifies what is left of its error. */
static struct gv_bound area_sine(const struct gv_float_case *x)
{
    struct gv_bound sum = gv_fadd(x->a, gv_fsqrt(gv_fadd(gv_fmul(x->a, x->a), gv_literal(x, 1))));
    struct gv_bound result = logarithm_of(sum, log);
    result.scale = GV_MAX(result.scale, sum.scale / sum.exact.high);
    return result;
}

static struct gv_bound area_cosine(const struct gv_float_case *x)
{
    struct gv_bound one = gv_literal(x, 1);
    struct gv_bound square = gv_either_bound(gv_fsub(gv_fmul(x->a, x->a), one),
                                             gv_fmul(gv_fadd(x->a, one), gv_fsub(x->a, one)));
    struct gv_bound result = logarithm_of(gv_fadd(x->a, gv_fsqrt(square)), log);
    result.is_undefined |= x->a.least < 1;
    return result;
}

static struct gv_bound area_tangent(const struct gv_float_case *x)
{
    struct gv_bound one = gv_literal(x, 1);
    struct gv_bound ratio = gv_fdiv(gv_fadd(one, x->a), gv_fsub(one, x->a));
    return gv_fmul(logarithm_of(ratio, log), gv_literal(x, 0.5));
}

/* Drivers mistake the sign of a y that is or may become zero, so those have a test of their own. */
static void avoid_zeros(struct gv_float_inputs *inputs)
{
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        if (fabs(inputs->operands[0][lane]) < gv_least_normal(inputs->format)) {
            inputs->operands[0][lane] = gv_random_float(inputs, -3, 3);
        }
    }
}

static void choose_zeros(struct gv_float_inputs *inputs)
{
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        double *y = &inputs->operands[0][lane];
        *y = fabs(*y) < gv_least_normal(inputs->format) ? *y : copysign(0, *y);
    }
}

static const char no_angle[] = "asin or acos is wrong at 1 or -1, which Vulkan permits";
static const char no_limit[] = "tanh of a large number is not 1 or -1, which Vulkan permits";

#define FUNCTION(name, instruction, formula, traits, modes, function)                              \
    {                                                                                              \
        name, instruction, "v>v", formula, traits, modes, .exact = (function)                      \
    }

static const struct gv_float_row rows[] = {
    FUNCTION("radians", "GLSL.Radians", radians, GV_INHERITED, GV_BOTH_DENORMAL_MODES, radians_of),
    FUNCTION("degrees", "GLSL.Degrees", degrees, GV_INHERITED, GV_BOTH_DENORMAL_MODES, degrees_of),
    FUNCTION("sin", "GLSL.Sin", sine_or_cosine, 0, GV_FLUSH_DENORMALS, sin),
    FUNCTION("cos", "GLSL.Cos", sine_or_cosine, 0, 0, cos),
    FUNCTION("tan", "GLSL.Tan", tangent, GV_INHERITED, GV_FLUSH_DENORMALS, tan),
    {"asin", "GLSL.Asin", "v>v", arc_sine, GV_INHERITED, GV_FLUSH_DENORMALS, asin,
     .warning = no_angle},
    {"acos", "GLSL.Acos", "v>v", arc_cosine, GV_INHERITED, .exact = acos, .warning = no_angle},
    FUNCTION("atan", "GLSL.Atan", arc_tangent, 0, GV_FLUSH_DENORMALS, atan),
    FUNCTION("sinh", "GLSL.Sinh", hyperbolic_sine, GV_INHERITED, GV_FLUSH_DENORMALS, sinh),
    FUNCTION("cosh", "GLSL.Cosh", hyperbolic_cosine, GV_INHERITED, 0, cosh),
    {"tanh", "GLSL.Tanh", "v>v", hyperbolic_tangent, GV_INHERITED, GV_FLUSH_DENORMALS, tanh,
     .warning = no_limit},
    FUNCTION("asinh", "GLSL.Asinh", area_sine, GV_INHERITED, GV_FLUSH_DENORMALS, asinh),
    FUNCTION("acosh", "GLSL.Acosh", area_cosine, GV_INHERITED, 0, acosh),
    FUNCTION("atanh", "GLSL.Atanh", area_tangent, GV_INHERITED, GV_FLUSH_DENORMALS, atanh),
    FUNCTION("exp", "GLSL.Exp", exponential, 0, GV_FLUSH_DENORMALS, exp),
    FUNCTION("exp2", "GLSL.Exp2", exponential, 0, GV_FLUSH_DENORMALS, exp2),
    FUNCTION("log", "GLSL.Log", logarithm, 0, 0, log),
    FUNCTION("log2", "GLSL.Log2", logarithm, 0, 0, log2),
    {"atan2", "GLSL.Atan2", "vv>v", arc_tangent_of_two, 0, GV_FLUSH_DENORMALS,
     .adjust = avoid_zeros},
    {"atan2-zero", "GLSL.Atan2", "vv>v", arc_tangent_of_two, .gap = gap_at_cut,
     .adjust = choose_zeros},
    {"pow", "GLSL.Pow", "vv>v", power, GV_INHERITED, .modes = GV_FLUSH_DENORMALS},
};

const struct gv_float_table gv_float_elementary = {rows, GV_COUNT_OF(rows)};
