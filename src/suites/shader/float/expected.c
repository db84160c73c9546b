#include "suites/shader/float/expected.h"

#include "suites/shader/float/inputs.h"

enum {
    /* Vulkan promises doubles no more fraction bits than this. */
    PROMISED_FRACTION_BITS = 23,
    /* What a function without a precision may lose beyond its formula, before it fails. */
    SPARE_BITS = 2,
};

static double value_of(enum gv_number_type type, uint64_t bits)
{
    if (gv_is_float(type)) {
        return gv_float_decode(&gv_number_formats[type].layout, bits);
    }
    bool is_negative = gv_is_signed(type) && bits >> 31 & 1;
    return (double)(uint32_t)bits - (is_negative ? 0x1p32 : 0);
}

/* A zero may have either sign. */
static void allow_between(struct gv_allowed *allowed, const struct gv_float_format *format,
                          double least, double most)
{
    gv_allow_range(allowed, gv_float_bits(format, least == 0 ? -0.0 : least),
                   gv_float_bits(format, most == 0 ? 0.0 : most));
}

static void allow_without_denormals(struct gv_allowed *allowed,
                                    const struct gv_float_format *format, double least, double most)
{
    double normal = gv_least_normal(format);
    if (least <= -normal) {
        allow_between(allowed, format, least, GV_MIN(most, -normal));
    }
    if (least < normal && most > -normal) {
        allow_between(allowed, format, 0, 0);
    }
    if (most >= normal) {
        allow_between(allowed, format, GV_MAX(least, normal), most);
    }
}

/* With SignedZeroInfNanPreserve, whether the result must be just what IEEE 754 makes it. A sum of
 * products may start from either zero. */
static bool is_special(const struct gv_float_form *form, const struct gv_bound *bound,
                       enum gv_number_type type)
{
    if (form->mode != GV_PRESERVE_SPECIALS || form->row->warning) {
        return false;
    }
    if (bound->exact.high == 0 && gv_is_float(type)) {
        return !(form->row->traits & GV_INHERITED) && !bound->has_jump;
    }
    return bound->is_undefined && (!gv_is_float(type) || !isfinite(bound->exact.high));
}

static struct gv_allowed allowed_floats(const struct gv_float_form *form,
                                        const struct gv_bound *bound, enum gv_number_type type)
{
    const struct gv_float_format *format = &gv_number_formats[type].layout;
    struct gv_allowed allowed = {0};
    void (*allow)(struct gv_allowed *, const struct gv_float_format *, double, double) =
        form->mode == GV_FLUSH_DENORMALS ? allow_without_denormals : allow_between;
    double gap[2] = {bound->least, bound->most};
    if (is_special(form, bound, type)) {
        allowed.nan = isnan(bound->exact.high);
        if (!allowed.nan) {
            gv_allow(&allowed, gv_float_bits(format, bound->exact.high));
        }
    } else if ((form->row->traits & GV_ENDS_ONLY && bound->least < bound->most) ||
               (form->row->gap && form->row->gap(bound, gap))) {
        allow(&allowed, format, bound->least, gap[0]);
        allow(&allowed, format, gap[1], bound->most);
    } else {
        allow(&allowed, format, bound->least, bound->most);
    }
    return allowed;
}

static struct gv_allowed any_float(enum gv_number_type type)
{
    struct gv_allowed allowed = {.nan = true};
    allow_between(&allowed, &gv_number_formats[type].layout, -HUGE_VAL, HUGE_VAL);
    return allowed;
}

/* Anything is allowed, but users rely on something near the exact result. */
static struct gv_expected expect_sensible(const struct gv_float_form *form,
                                          const struct gv_bound *bound, enum gv_number_type type,
                                          uint64_t actual)
{
    double exact = bound->exact.high;
    if (!form->row->warning || isnan(exact)) {
        return (struct gv_expected){.is_undefined = true};
    }
    struct gv_expected expected = {.allowed = any_float(type)};
    double value = value_of(type, actual);
    if (value != exact && !(fabs(value - exact) <= GV_FLOAT_WARNING_DISTANCE)) {
        expected.warning = form->row->warning;
    }
    return expected;
}

bool gv_measures_error(const struct gv_float_form *form, const struct gv_bound *bound)
{
    return !bound->is_undefined && !bound->has_jump && !(form->row->traits & GV_ENDS_ONLY) &&
           isfinite(bound->least) && isfinite(bound->most) &&
           bound->scale <= gv_largest_float(&bound->rules->format);
}

struct gv_expected gv_expect_within(const struct gv_float_form *form, const struct gv_bound *bound,
                                    enum gv_number_type type, uint64_t actual)
{
    if (bound->is_undefined && !is_special(form, bound, type)) {
        return expect_sensible(form, bound, type, actual);
    }
    struct gv_expected expected = {0};
    if (!gv_is_float(type)) {
        double least = bound->is_undefined ? bound->exact.high : bound->least;
        double most = bound->is_undefined ? bound->exact.high : bound->most;
        gv_allow_range(&expected.allowed, (uint64_t)(int64_t)least, (uint64_t)(int64_t)most);
        return expected;
    }
    expected.allowed = allowed_floats(form, bound, type);
    expected.has_ulp = gv_measures_error(form, bound);
    if (expected.has_ulp) {
        double error = fabs(value_of(type, actual) - bound->exact.high - bound->exact.low);
        double unit = gv_ulp_at(&gv_number_formats[type].layout, bound->scale);
        expected.ulp = isnan(error) ? HUGE_VAL : error / unit;
    }
    return expected;
}

static struct gv_bound evaluate(const struct gv_float_case *x, uint32_t result)
{
    const struct gv_float_row *row = x->form->row;
    struct gv_bound bound = result ? row->second_formula(x) : row->formula(x);
    /* A formula may cancel or overflow in doubles too. But it has more bits than one double. */
    if (row->exact && (bound.is_undefined || x->form->type != GV_F64)) {
        bool has_value = !x->a.is_undefined && (!bound.is_undefined || row->warning);
        bound.exact =
            (struct gv_double_pair){has_value ? row->exact(x->a.exact.high) : (double)NAN, 0};
    }
    return row->traits & GV_INHERITED ? gv_inherited_bound(bound) : bound;
}

struct gv_bound gv_function_bound(const struct gv_float_form *form,
                                  const struct gv_float_rules *rules, double operand)
{
    struct gv_float_case x; /* too large to clear, and such a formula reads no more */
    x.form = form;
    x.rules = rules;
    x.a = gv_operand_bound(rules, operand);
    return evaluate(&x, 0);
}

static void load_operands(struct gv_float_case *x, const struct gv_value_type *types,
                          const struct gv_values *values)
{
    for (uint32_t operand = 0; operand < GV_FLOAT_OPERANDS; operand++) {
        for (uint32_t i = 0; i < gv_component_count(types[operand]); i++) {
            x->operands[operand][i] = gv_operand_bound(
                x->rules, value_of(types[operand].number, values->operands[operand][i]));
        }
    }
}

static void select_component(struct gv_float_case *x, const struct gv_value_type *types,
                             uint32_t component)
{
    struct gv_bound *selected[GV_FLOAT_OPERANDS] = {&x->a, &x->b, &x->c};
    x->component = component;
    for (uint32_t operand = 0; operand < GV_FLOAT_OPERANDS && types[operand].lanes; operand++) {
        bool has_it = component < gv_component_count(types[operand]);
        *selected[operand] = x->operands[operand][has_it ? component : 0];
    }
}

/* Returns whether every component is allowed. */
static bool expect_by_rules(const struct gv_operation *operation,
                            const struct gv_float_rules *rules, const struct gv_values *values,
                            struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    const struct gv_instruction *instruction = &operation->instruction;
    struct gv_float_case x; /* too large to clear for each case */
    x.form = operation->row;
    x.rules = rules;
    load_operands(&x, instruction->operands, values);
    bool is_allowed = true;
    for (uint32_t result = 0; result < GV_MAX_RESULTS; result++) {
        struct gv_value_type type = instruction->results[result];
        for (uint32_t i = 0; i < gv_component_count(type); i++) {
            select_component(&x, instruction->operands, i);
            struct gv_bound bound = evaluate(&x, result);
            uint64_t actual = values->results[result][i];
            expected[result][i] = gv_expect_within(x.form, &bound, type.number, actual);
            is_allowed &= expected[result][i].is_undefined ||
                          gv_is_allowed(type.number, &expected[result][i].allowed, actual);
        }
    }
    return is_allowed;
}

/* The bits without which a result fails. A rounding mode leaves no choice. */
static int required_bits(const struct gv_float_form *form, int bits)
{
    if (form->mode & GV_BOTH_ROUNDING_MODES) {
        return bits;
    }
    return GV_MIN(bits, PROMISED_FRACTION_BITS) -
           (form->row->traits & GV_NO_PRECISION ? SPARE_BITS : 0);
}

static void relax(const struct gv_float_form *form, enum gv_number_type type, uint64_t actual,
                  const struct gv_expected *coarse, struct gv_expected *expected)
{
    if (expected->is_undefined || gv_is_allowed(type, &expected->allowed, actual)) {
        return;
    }
    expected->allowed = coarse->is_undefined ? any_float(type) : coarse->allowed;
    expected->warning =
        form->type == GV_F64
            ? "results are less precise than doubles should be, which Vulkan permits"
            : "results are less precise than by cofactors, which Vulkan permits";
}

void gv_expect_floats(const struct gv_operation *operation, const struct gv_values *values,
                      struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS])
{
    const struct gv_float_form *form = operation->row;
    struct gv_float_rules rules = {gv_number_formats[form->type].layout, form->mode};
    int bits = required_bits(form, rules.format.fraction_bits);
    if (expect_by_rules(operation, &rules, values, expected) ||
        bits == rules.format.fraction_bits) {
        return;
    }
    rules.format.fraction_bits = bits;
    struct gv_expected coarse[GV_MAX_RESULTS][GV_MAX_COMPONENTS];
    expect_by_rules(operation, &rules, values, coarse);
    for (uint32_t result = 0; result < GV_MAX_RESULTS; result++) {
        struct gv_value_type type = operation->instruction.results[result];
        for (uint32_t i = 0; i < gv_component_count(type); i++) {
            relax(form, type.number, values->results[result][i], &coarse[result][i],
                  &expected[result][i]);
        }
    }
}
