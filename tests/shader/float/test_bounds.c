/* The float tests' references, inputs and bounds, with MPFR as the oracle. */
#include "sample.h"
#include "support/unit.h"

enum {
    CASES = 480, /* of each test */
    MOST_TRIES = 4096,
};

/* The widths 2 and 4 add no formula. */
static void for_each_test(void (*check)(struct sample *sample, uint64_t *random))
{
    for (enum gv_float_family family = GV_FAMILY_FLOAT; family <= GV_FAMILY_MATRIX; family++) {
        struct gv_float_form form;
        for (uint32_t member = 0; (form = gv_float_form_of(family, member)).row; member++) {
            if (family != GV_FAMILY_FLOAT || form.lanes % 2 == 1) {
                struct sample sample;
                uint64_t random = member;
                open_sample(&sample, &form);
                check(&sample, &random);
                mpfr_clear(sample.exact);
            }
        }
    }
}

static uint32_t case_count(const struct sample *sample)
{
    return sample->x.form->columns ? CASES / 6 : CASES;
}

static void check_ideal_results(struct sample *sample, uint64_t *random)
{
    uint32_t defined = 0;
    uint32_t sensitive = 0;
    for (uint32_t i = 0; i < case_count(sample); i++) {
        draw(sample, random);
        double ulp = 0;
        double value = ideal(sample);
        enum verdict verdict = judged(sample, value, &ulp);
        require(verdict <= RIGHT, sample, "refused", value);
        double most_ulp = sample->x.form->mode & (GV_ROUND_TO_ZERO | GV_FLUSH_DENORMALS) ? 1 : 0.51;
        /* Near the denormals, the reference has no more bits than a double. */
        double operand = sample->x.operands[0][sample->x.component];
        bool is_tiny = fabs(value) < 0x1p-940 || (operand != 0 && fabs(operand) < 0x1p-940);
        require(ulp <= most_ulp || is_tiny, sample, "too large an error", ulp);
        defined += verdict == RIGHT;
        double other = sample->type == GV_BOOL ? 1 - value : value * 1.5 + copysign(1, value);
        other = gv_is_float(sample->type) ? gv_cut_to(sample->format, other) : other;
        sensitive += verdict == RIGHT && verdict_on(sample, other) == WRONG;
    }
    require(defined >= case_count(sample) / 16, sample, "too few defined cases", defined);
    require(sensitive >= defined / 3, sample, "too few cases notice an error", sensitive);
}

static void test_ideal_results_pass_and_gross_errors_fail(void **state)
{
    (void)state;
    for_each_test(check_ideal_results);
}

/* The host's own arithmetic may overflow or underflow on the way to a result that does not. */
static void check_extreme_operands(struct sample *sample, uint64_t *random)
{
    const struct gv_float_form *form = sample->x.form;
    const struct gv_value_type *types = sample->operation.instruction.operands;
    if (form->type != GV_F64 || form->row->traits & (GV_ENDS_ONLY | GV_NO_PRECISION) ||
        form->mode == GV_PRESERVE_SPECIALS) {
        return;
    }
    const uint64_t extremes[] = {0x7fefffffffffffff, 0x7fefffffffffffff, 0x0010000000000000, 1};
    for (uint32_t i = 0; i < 2 * case_count(sample); i++) {
        draw(sample, random);
        uint32_t operand = types[1].lanes && types[1].number == GV_F64 ? i % 2 : 0;
        if (i / 8 % 2) {
            uint64_t *first = &sample->values.operands[0][0];
            *first = (*first & ~(UINT64_C(0x7ff) << 52)) | (0x7fb + i / 16 % UINT64_C(4)) << 52;
        }
        uint64_t *bits = &sample->values.operands[operand][0];
        *bits = (*bits & UINT64_C(1) << 63) | extremes[i / 2 % GV_COUNT_OF(extremes)];
        compute(sample, 0, 0);
        require(verdict_on(sample, ideal(sample)) <= RIGHT, sample, "refused", ideal(sample));
    }
}

static void test_the_ends_of_the_range_of_doubles(void **state)
{
    (void)state;
    for_each_test(check_extreme_operands);
}

/* From the specification's tables: an error in ULP; 0 if correctly rounded; NaN if inherited. */
static double stated_error(struct sample *sample, double unit)
{
    const char *name = sample->x.form->row->name;
    bool is_half = sample->type == GV_F16;
    double x = sample->x.operands[0][sample->x.component];
    if (strcmp(name, "div") == 0 || strcmp(name, "inverse-sqrt") == 0) {
        return name[0] == 'd' ? 2.5 : 2;
    }
    if (strncmp(name, "exp", 3) == 0) {
        return (is_half ? 1 : 3) + 2 * fabs(x);
    }
    if (strncmp(name, "log", 3) == 0) {
        return x < 0.5 || x > 2 ? 3 : (is_half ? 0x1p-7 : 0x1p-21) / unit;
    }
    if (strcmp(name, "sin") == 0 || strcmp(name, "cos") == 0) {
        return (is_half ? 0x1p-7 : 0x1p-11) / unit;
    }
    if (strcmp(name, "atan") == 0 || strcmp(name, "atan2") == 0) {
        return is_half ? 5 : 4096;
    }
    bool has_choice = sample->x.form->row->traits & (GV_INHERITED | GV_ENDS_ONLY) ||
                      strcmp(name, "ldexp") == 0 || strcmp(name, "atan2-zero") == 0;
    return has_choice ? (double)NAN : 0;
}

static bool has_denormal_operand(const struct sample *sample)
{
    const struct gv_float_format *format = &gv_number_formats[sample->x.form->type].layout;
    bool found = false;
    for (uint32_t i = 0; i < GV_FLOAT_OPERANDS * GV_MAX_COMPONENTS; i++) {
        found |=
            is_denormal(format, sample->x.operands[i / GV_MAX_COMPONENTS][i % GV_MAX_COMPONENTS]);
    }
    return found;
}

/* The number that many ULP from the exact result, rounded further that way; and then `beyond`. */
static double displaced(struct sample *sample, double error, int side, bool beyond)
{
    mpfr_rnd_t direction = side < 0 ? MPFR_RNDD : MPFR_RNDU;
    mpfr_t value;
    mpfr_init2(value, mpfr_get_prec(sample->exact));
    mpfr_add_d(value, sample->exact, side * error, MPFR_RNDN);
    double result = oracle_round(sample->format, value, direction);
    if (beyond) {
        mpfr_set_d(value, result, MPFR_RNDN);
        (side < 0 ? mpfr_nextbelow : mpfr_nextabove)(value);
        result = oracle_round(sample->format, value, direction);
    }
    mpfr_clear(value);
    return result;
}

static void check_both_ends(struct sample *sample, double error, double unit)
{
    /* The host's own last bit may move an end that is on a number, or one of doubles. */
    double slack = error == 0 ? 0 : sample->type == GV_F64 ? unit : unit / 1024;
    for (int side = -1; side <= 1; side += 2) {
        double inside = displaced(sample, error * unit - slack, side, false);
        double outside = displaced(sample, error * unit + slack, side, true);
        require(verdict_on(sample, inside) == RIGHT, sample, "refused within the bound", inside);
        require(outside == 0 || verdict_on(sample, outside) >= WARNED, sample,
                "passed beyond the bound", outside);
    }
}

static void check_stated_bounds(struct sample *sample, uint64_t *random)
{
    bool may_round_either_way = !(sample->x.form->mode & ~(unsigned)GV_PRESERVE_DENORMALS);
    for (uint32_t i = 0; i < case_count(sample) / 2 && may_round_either_way; i++) {
        draw(sample, random);
        double value = rounded(sample, MPFR_RNDZ);
        if (!gv_is_float(sample->type) || verdict_on(sample, ideal(sample)) != RIGHT) {
            continue;
        }
        int exponent =
            GV_MAX(value == 0 ? INT16_MIN : ilogb(value), 1 - sample->format->max_exponent);
        double unit = ldexp(1, exponent - sample->format->fraction_bits);
        double error = stated_error(sample, unit);
        bool may_flush = has_denormal_operand(sample) ||
                         fabs(value) - (error + 1) * unit < gv_least_normal(sample->format);
        /* A double cannot tell on which side of a power of two such a result is. */
        bool is_ambiguous = error > 0 && fabs(value) + unit == ldexp(2, exponent);
        if (!isnan(error) && !is_ambiguous && (!may_flush || sample->x.form->mode)) {
            check_both_ends(sample, error, unit);
        }
    }
}

static void test_ranges_end_where_the_stated_bounds_do(void **state)
{
    (void)state;
    for_each_test(check_stated_bounds);
}

/* What a device gives that ignores the test's mode. */
static double without_mode(struct sample *sample)
{
    double value = ideal(sample);
    switch (sample->x.form->mode) {
    case GV_PRESERVE_SPECIALS:
        return sample->type == GV_BOOL ? 1 - value : isfinite(value) ? value : 1;
    case GV_PRESERVE_DENORMALS:
        for (uint32_t i = 0; i < GV_FLOAT_OPERANDS * GV_MAX_COMPONENTS; i++) {
            double *operand = &sample->x.operands[i / GV_MAX_COMPONENTS][i % GV_MAX_COMPONENTS];
            *operand *= !is_denormal(&gv_number_formats[sample->x.form->type].layout, *operand);
        }
        oracle_compute(&sample->x, sample->exact);
        return ideal(sample);
    default:
        return rounded(sample, sample->x.form->mode == GV_ROUND_TO_EVEN ? MPFR_RNDZ : MPFR_RNDN);
    }
}

static void check_mode_matters(struct sample *sample, uint64_t *random)
{
    bool is_noticed = !sample->x.form->mode;
    for (uint32_t i = 0; i < MOST_TRIES && !is_noticed; i++) {
        draw(sample, random);
        is_noticed = verdict_on(sample, without_mode(sample)) >= WARNED;
    }
    require(is_noticed, sample, "no case needs the mode", 0);
}

static void test_each_test_of_a_mode_notices_a_device_that_ignores_it(void **state)
{
    (void)state;
    for_each_test(check_mode_matters);
}

/* Judges the named test's first result, with every component of each operand set to one value. */
struct example {
    const char *name;
    double operands[GV_FLOAT_OPERANDS];
    double result;
    enum verdict verdict;
};

static enum verdict verdict_on_example(const struct example *example, double ulps)
{
    struct gv_float_form form = {0};
    char name[GV_NAME_SIZE] = "";
    enum gv_float_family family =
        strstr(example->name, "controls") ? GV_FAMILY_FLOAT_CONTROLS : GV_FAMILY_FLOAT;
    for (uint32_t member = 0; strcmp(name + (name[0] ? strlen("shader.") : 0), example->name) != 0;
         member++) {
        form = gv_float_form_of(family, member);
        assert_non_null(form.row);
        gv_float_test_name(&form, name);
    }
    struct sample sample;
    open_sample(&sample, &form);
    const struct gv_float_format *format = &gv_number_formats[form.type].layout;
    for (uint32_t i = 0; i < GV_FLOAT_OPERANDS * GV_MAX_COMPONENTS; i++) {
        sample.values.operands[i / GV_MAX_COMPONENTS][i % GV_MAX_COMPONENTS] =
            gv_float_bits(format, gv_cut_to(format, example->operands[i / GV_MAX_COMPONENTS]));
    }
    compute(&sample, 0, 0);
    double value = example->result;
    if (ulps != 0) {
        value = ideal(&sample);
        value = gv_cut_to(format, value + ulps * gv_ulp_at(format, value));
    }
    enum verdict verdict = verdict_on(&sample, value);
    mpfr_clear(sample.exact);
    return verdict;
}

/* Errors in ULP of the result, worked out to first order from the specification's formulas: one
 * that they allow, and one that they cannot reach even with each step rounded outwards. */
static void test_inherited_bounds_follow_their_formulas(void **state)
{
    (void)state;
    static const struct {
        struct example example;
        double allowed, refused;
    } bounds[] = {
        {{"float.f32.sqrt.w1", .operands = {3}}, 5, 10},
        {{"float.f32.radians.w1", .operands = {100}}, 2, 10},
        {{"float.f32.degrees.w1", .operands = {1}}, 1, 7},
        {{"float.f32.tan.w1", .operands = {1}}, 18000, 19500},
        {{"float.f32.asin.w1", .operands = {0.6}}, 4096, 4110},
        {{"float.f32.acos.w1", .operands = {0.6}}, 4096, 4110},
        {{"float.f32.sinh.w1", .operands = {10}}, 25, 30},
        {{"float.f32.cosh.w1", .operands = {10}}, 25, 30},
        {{"float.f32.tanh.w1", .operands = {10}}, 35, 55},
        {{"float.f32.asinh.w1", .operands = {10}}, 3, 8},
        {{"float.f32.acosh.w1", .operands = {10}}, 3, 8},
        {{"float.f32.atanh.w1", .operands = {0.8}}, 3, 9},
        {{"float.f32.pow.w1", .operands = {3, 5}}, 40, 70},
        {{"float.f32.mod.w1", .operands = {7.3, 1.9}}, 1, 10},
        {{"float.f32.rem.w1", .operands = {-7.3, 1.9}}, 1, 10},
        {{"float.f32.fma.w1", .operands = {1.1, 1.3, -1.2}}, 2, 10},
        {{"float.f32.mix.w1", .operands = {1.1, 1.7, 0.3}}, 1, 5},
        {{"float.f32.smooth-step.w1", .operands = {1, 2, 1.7}}, 5, 20},
        {{"float.f32.dot.w4", .operands = {1.1, 1.3}}, 2, 6},
        {{"float.f32.reflect.w2", .operands = {1.1, 1.3}}, 1, 5},
        {{"float.f32.refract.w1", .operands = {0.9, -0.8, 0.7}}, 3, 15},
    };
    for (size_t i = 0; i < GV_COUNT_OF(bounds); i++) {
        const struct example *example = &bounds[i].example;
        for (int side = -1; side <= 1; side += 2) {
            if (verdict_on_example(example, side * bounds[i].allowed) != RIGHT ||
                verdict_on_example(example, side * bounds[i].refused) != WRONG) {
                fail_msg("%s, on side %d", example->name, side);
            }
        }
    }
}

static void test_corners(void **state)
{
    (void)state;
    static const struct example examples[] = {
        {"float.f32.tanh.w1", {50}, (double)NAN, WRONG},
        {"float.f32.tanh.w1", {100}, (double)NAN, WARNED},
        {"float.f32.tanh.w1", {-100}, -1, RIGHT},
        {"float.f32.sqrt.w1", {0}, (double)NAN, WARNED},
        {"float.f32.sqrt.w1", {-1}, 5, UNDEFINED},
        {"float.f32.sin.w1", {4}, 5, UNDEFINED},
        {"float.f32.div.w1", {1, 0x1p127}, 5, UNDEFINED},
        {"float.f32.mul.w1", {0x1p127, 2}, 5, UNDEFINED},
        {"float.f32.mod.w1", {3, 3}, 3, RIGHT},
        {"float.f32.round.w1", {2.5}, 2, RIGHT},
        {"float.f32.round.w1", {2.5}, 2.5, WRONG},
        {"float.f64.round.w1", {0x1.fffffffffffffp-2}, 1, WRONG},
        {"float.f64.round.w1", {-1.5}, -1, RIGHT},
        {"float.f64.round.w1", {-1.5}, -2, RIGHT},
        {"float.f32.round-even.w1", {2.5}, 3, WRONG},
        {"float.f32.quantize.w1", {0x1p-15}, 0x1p-15, WRONG},
        {"float.f32.ceil.w1", {0x1p-140}, 0, RIGHT},
        {"float.f32.atan2-zero.w1", {0, -1}, -0x1.921fb6p1, RIGHT},
        {"float.f32.atan2-zero.w1", {0, -1}, 0, WRONG},
        {"float.f32.atan2-zero.w1", {0, -1}, 3.14, WRONG},
        {"float.f32.atan2-zero.w1", {0x1p-127, -0x1p-126}, 0x1.56c6e8p1, RIGHT},
        {"float.f32.atan2-zero.w1", {0x1p-127, -0x1p-126}, 2.5, WRONG},
        {"float.f32.fract.w1", {-0x1p-140}, 0, RIGHT},
        {"float.f32.fract.w1", {-0x1p-140}, 1, RIGHT},
        {"float.f32.fract.w1", {-0x1p-140}, 0x1.fffffep-1, RIGHT},
        {"float.f32.fract.w1", {-0x1p-140}, 0.5, WRONG},
        {"float.f32.atan2-zero.w1", {-0.0, 1}, 0x1.921fb6p1, WRONG},
        {"float.f32.no-contraction.w1",
         {0x1.000002p0, 0x1.000002p0, -0x1.000004p0},
         0x1p-46,
         WRONG},
        {"float.f32.no-reassociation.w1", {64, 0x1.000002p0}, 0x1.000002p0, WRONG},
        {"float.f64.div.w1", {1, 3}, 0x1.555556p-2, WARNED},
        {"float.f64.div.w1", {1, 3}, 0x1.5556p-2, WRONG},
        {"float.f64.min.w1", {1.1, 2}, 0x1.19999ap0, WRONG},
        {"float-controls.f32.mul.specials", {-0.0, 2}, 0, WRONG},
        {"float-controls.f32.mul.specials", {0x1p127, 2}, 0x1.fffffep127, RIGHT},
        {"float-controls.f32.add.specials", {HUGE_VAL, 2}, 0x1.fffffep127, WRONG},
        {"float-controls.f32.div.specials", {-1, 0}, HUGE_VAL, WRONG},
        {"float-controls.f32.mul.rte", {0x1.8p-100, 0x1p-50}, 0, RIGHT},
        {"float-controls.f64.sub.rtz",
         {-0x1.27643f6b84177p1022, -0x1.fffffffffffffp1023},
         0x1.6c4de04a3df43p1023,
         RIGHT},
        {"float-controls.f64.add.rtz", {1, -0x1p-200}, 1, WRONG},
    };
    for (size_t i = 0; i < GV_COUNT_OF(examples); i++) {
        if (verdict_on_example(&examples[i], 0) != examples[i].verdict) {
            fail_msg("example %u, of %s", (unsigned)i, examples[i].name);
        }
    }
}

static void test_the_counts_are_those_of_the_tables(void **state)
{
    (void)state;
    const uint32_t counts[] = {GV_FLOAT_TESTS, GV_FLOAT_CONTROL_TESTS, GV_MATRIX_TESTS};
    for (enum gv_float_family family = GV_FAMILY_FLOAT; family <= GV_FAMILY_MATRIX; family++) {
        uint32_t count = 0;
        while (gv_float_form_of(family, count).row) {
            count++;
        }
        assert_int_equal(count, counts[family]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_ideal_results_pass_and_gross_errors_fail),
        cmocka_unit_test(test_the_ends_of_the_range_of_doubles),
        cmocka_unit_test(test_ranges_end_where_the_stated_bounds_do),
        cmocka_unit_test(test_each_test_of_a_mode_notices_a_device_that_ignores_it),
        cmocka_unit_test(test_inherited_bounds_follow_their_formulas),
        cmocka_unit_test(test_corners),
        cmocka_unit_test(test_the_counts_are_those_of_the_tables),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
