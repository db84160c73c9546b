/* SPIR-V's core instructions on float scalars and vectors, and the cross product. */
#include "base/random.h"
#include "suites/shader/float/inputs.h"

enum relation {
    LESS = 1 << 0,
    EQUAL = 1 << 1,
    GREATER = 1 << 2,
    UNORDERED = 1 << 3,
};

static struct gv_bound sum(const struct gv_float_case *x)
{
    return gv_fadd(x->a, x->b);
}

static struct gv_bound difference(const struct gv_float_case *x)
{
    return gv_fsub(x->a, x->b);
}

static struct gv_bound product(const struct gv_float_case *x)
{
    return gv_fmul(x->a, x->b);
}

static struct gv_bound quotient(const struct gv_float_case *x)
{
    return gv_fdiv(x->a, x->b);
}

static struct gv_bound negation(const struct gv_float_case *x)
{
    return gv_fnegate(x->a);
}

static struct gv_bound remainder_by(const struct gv_float_case *x, double (*to_whole)(double))
{
    struct gv_bound times = gv_mapped_bound(gv_fdiv(x->a, x->b), to_whole);
    times.has_jump |= times.least != times.most;
    return gv_fsub(x->a, gv_fmul(x->b, times));
}

static struct gv_bound truncated_remainder(const struct gv_float_case *x)
{
    return remainder_by(x, trunc);
}

static struct gv_bound floored_remainder(const struct gv_float_case *x)
{
    return remainder_by(x, floor);
}

static struct gv_bound conversion(const struct gv_float_case *x)
{
    return gv_rounded_bound(x->a, (struct gv_double_pair){x->a.least, 0},
                            (struct gv_double_pair){x->a.most, 0});
}

static struct gv_bound same_value(const struct gv_float_case *x)
{
    return x->a;
}

/* What is too small for a normal f16 must become zero. */
static struct gv_bound quantized(const struct gv_float_case *x)
{
    double normal = gv_least_normal(&gv_float16);
    struct gv_bound result = x->a;
    result.least = gv_float_below(&gv_float16, x->a.exact);
    result.most = gv_float_above(&gv_float16, x->a.exact);
    if (fabs(x->a.exact.high) < normal) {
        result.least = result.least > -normal ? 0 : result.least;
        result.most = result.most < normal ? 0 : result.most;
    }
    result.is_undefined |= !isfinite(result.least) || !isfinite(result.most);
    return result;
}

static struct gv_bound product_then_sum(const struct gv_float_case *x)
{
    return gv_fadd(gv_fmul(x->a, x->b), x->c);
}

static struct gv_bound sum_then_difference(const struct gv_float_case *x)
{
    return gv_fsub(gv_fadd(x->a, x->b), x->a);
}

static struct gv_bound dot(const struct gv_float_case *x)
{
    return gv_fdot(x->operands[0], 1, x->operands[1], x->form->lanes);
}

static struct gv_bound cross(const struct gv_float_case *x)
{
    const struct gv_bound *a = x->operands[0];
    const struct gv_bound *b = x->operands[1];
    uint32_t next = (x->component + 1) % 3;
    uint32_t last = (x->component + 2) % 3;
    return gv_fsub(gv_fmul(a[next], b[last]), gv_fmul(a[last], b[next]));
}

static struct gv_bound is_nan(const struct gv_float_case *x)
{
    return gv_depending_on(gv_literal(x, isnan(x->a.exact.high) != 0), x->a);
}

static struct gv_bound is_inf(const struct gv_float_case *x)
{
    return gv_depending_on(gv_literal(x, isinf(x->a.exact.high) != 0), x->a);
}

static unsigned possible_relations(double a_least, double a_most, double b_least, double b_most)
{
    if (isnan(a_least) || isnan(b_least)) {
        return UNORDERED;
    }
    return (a_least < b_most ? LESS : 0u) | (a_most > b_least ? GREATER : 0u) |
           (a_least <= b_most && a_most >= b_least ? EQUAL : 0u);
}

static struct gv_bound comparison(const struct gv_float_case *x)
{
    unsigned holding = x->form->row->relations;
    double a = x->a.exact.high;
    double b = x->b.exact.high;
    struct gv_bound result = gv_literal(x, (possible_relations(a, a, b, b) & holding) != 0);
    unsigned possible = possible_relations(x->a.least, x->a.most, x->b.least, x->b.most);
    result.least = (possible & ~holding) == 0;
    result.most = (possible & holding) != 0;
    return gv_depending_on(gv_depending_on(result, x->a), x->b);
}

/* A number of the narrow format plus a few quarters of its unit, and a wider one's unit or none:
 * ties, and values next to ties. */
static void put_between(struct gv_float_inputs *inputs, const struct gv_float_format *narrow,
                        const struct gv_float_format *wide)
{
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        double *value = &inputs->operands[0][lane];
        uint32_t choice = gv_random32(inputs->random);
        if (*value != 0 && isfinite(*value)) {
            *value = gv_cut_to(narrow, *value);
            *value += copysign(gv_ulp_at(narrow, *value) * (choice % 4) / 4, *value);
            *value += gv_ulp_at(wide, *value) * ((double)(choice / 4 % 3) - 1);
        }
    }
}

static void adjust_quantized(struct gv_float_inputs *inputs)
{
    put_between(inputs, &gv_float16, &gv_float32);
}

static void adjust_narrowed(struct gv_float_inputs *inputs)
{
    put_between(inputs, inputs->format, inputs->format->bits == 16 ? &gv_float32 : &gv_float64);
}

/* The sum cancels, so it is exact and shows whether the product was rounded. */
static void cancel_product(struct gv_float_inputs *inputs)
{
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        double a = gv_random_float(inputs, 0, 5);
        double b = gv_random_float(inputs, 0, 5);
        inputs->operands[0][lane] = a;
        inputs->operands[1][lane] = b;
        inputs->operands[2][lane] = -a * b;
    }
}

/* Likewise the difference shows whether the sum was. */
static void make_second_smaller(struct gv_float_inputs *inputs)
{
    for (uint32_t lane = 0; lane < inputs->form->lanes; lane++) {
        inputs->operands[0][lane] = gv_random_float(inputs, 6, 12);
        inputs->operands[1][lane] = gv_random_float(inputs, -4, 3);
    }
}

/* In a quarter of the cases, the last product nearly cancels the others. */
static void cancel_products(struct gv_float_inputs *inputs)
{
    const double *a = inputs->operands[0];
    double *b = inputs->operands[1];
    uint32_t last = inputs->form->lanes - 1;
    double others = 0;
    for (uint32_t lane = 0; lane < last; lane++) {
        others += a[lane] * b[lane];
    }
    bool has_specials = inputs->form->mode == GV_PRESERVE_SPECIALS;
    if (gv_random32(inputs->random) % 4 == 0 && !has_specials && isfinite(others / a[last])) {
        b[last] = -others / a[last];
    }
}

/* In a quarter of the cases, the vectors are nearly parallel. */
static void make_parallel(struct gv_float_inputs *inputs)
{
    if (gv_random32(inputs->random) % 4 == 0) {
        double factor = gv_random_float(inputs, -3, -1);
        for (uint32_t lane = 0; lane < 3; lane++) {
            inputs->operands[1][lane] = inputs->operands[0][lane] * factor;
        }
    }
}

#define COMPARISON(name, instruction, holding)                                                     \
    {                                                                                              \
        name, instruction, "vv>b", comparison, 0, GV_PRESERVE_SPECIALS | GV_PRESERVE_DENORMALS,    \
            .relations = (holding)                                                                 \
    }

static const struct gv_float_row operators[] = {
    {"add", "FAdd", "vv>v", sum, .modes = GV_ALL_FLOAT_MODES},
    {"sub", "FSub", "vv>v", difference, .modes = GV_ALL_FLOAT_MODES},
    {"mul", "FMul", "vv>v", product, .modes = GV_ALL_FLOAT_MODES},
    {"div", "FDiv", "vv>v", quotient, .modes = GV_PRESERVE_SPECIALS | GV_FLUSH_DENORMALS},
    {"negate", "FNegate", "v>v", negation, .modes = GV_ALL_BUT_ROUNDING},
    {"rem", "FRem", "vv>v", truncated_remainder, GV_INHERITED, .modes = GV_FLUSH_DENORMALS},
    {"mod", "FMod", "vv>v", floored_remainder, GV_INHERITED, .modes = GV_FLUSH_DENORMALS},
    {"times-scalar", "VectorTimesScalar", "vs>v", product, GV_ONLY_VECTORS,
     .modes = GV_ALL_FLOAT_MODES},
    {"quantize", "QuantizeToF16", "v>v", quantized, GV_ENDS_ONLY | GV_ONLY_F32 | GV_OWN_PIPELINE,
     .adjust = adjust_quantized},
    {"no-contraction", NULL, "vvv>v", product_then_sum, GV_ENDS_ONLY, .adjust = cancel_product},
    {"no-reassociation", NULL, "vv>v", sum_then_difference, GV_ENDS_ONLY,
     .adjust = make_second_smaller},
    {"cross", "GLSL.Cross", "vv>v", cross, GV_INHERITED | GV_ONLY_WIDTH_3, GV_FLUSH_DENORMALS,
     .adjust = make_parallel},
    {"from-i32", "ConvertSToF", "i>v", conversion, GV_ONLY_F32 | GV_ONLY_IN_MODES,
     .modes = GV_BOTH_ROUNDING_MODES},
    {"from-u32", "ConvertUToF", "u>v", conversion, GV_ONLY_F32 | GV_ONLY_IN_MODES,
     .modes = GV_BOTH_ROUNDING_MODES},
    {"dot", "Dot", "vv>s", dot, GV_INHERITED | GV_ONLY_VECTORS, GV_ALL_BUT_ROUNDING,
     .adjust = cancel_products},
    {"is-nan", "IsNan", "v>b", is_nan, .modes = GV_PRESERVE_SPECIALS},
    {"is-inf", "IsInf", "v>b", is_inf, .modes = GV_PRESERVE_SPECIALS},
    COMPARISON("ord-eq", "FOrdEqual", EQUAL),
    COMPARISON("unord-eq", "FUnordEqual", EQUAL | UNORDERED),
    COMPARISON("ord-ne", "FOrdNotEqual", LESS | GREATER),
    COMPARISON("unord-ne", "FUnordNotEqual", LESS | GREATER | UNORDERED),
    COMPARISON("ord-lt", "FOrdLessThan", LESS),
    COMPARISON("unord-lt", "FUnordLessThan", LESS | UNORDERED),
    COMPARISON("ord-gt", "FOrdGreaterThan", GREATER),
    COMPARISON("unord-gt", "FUnordGreaterThan", GREATER | UNORDERED),
    COMPARISON("ord-le", "FOrdLessThanEqual", LESS | EQUAL),
    COMPARISON("unord-le", "FUnordLessThanEqual", LESS | EQUAL | UNORDERED),
    COMPARISON("ord-ge", "FOrdGreaterThanEqual", GREATER | EQUAL),
    COMPARISON("unord-ge", "FUnordGreaterThanEqual", GREATER | EQUAL | UNORDERED),
};

/* A test's type is the narrower one. */
static const struct gv_float_row conversions[] = {
    {"narrow", "FConvert", "w>v", conversion, GV_ONLY_IN_MODES, GV_ALL_FLOAT_MODES,
     .adjust = adjust_narrowed},
    {"widen", "FConvert", "v>w", same_value, GV_ONLY_IN_MODES,
     .modes = GV_PRESERVE_SPECIALS | GV_PRESERVE_DENORMALS},
};

const struct gv_float_table gv_float_operators = {operators, GV_COUNT_OF(operators)};
const struct gv_float_table gv_float_conversions = {conversions, GV_COUNT_OF(conversions)};
