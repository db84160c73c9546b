/* The geometric references, inputs and bounds, with MPFR as the oracle. */
#include "base/random.h"
#include "suites/shader/geometry_inputs.h"
#include "support/unit.h"

#include <float.h>
#include <mpfr.h>

enum {
    ORACLE_BITS = 256,
    CASES = 48 * GV_GEOMETRY_BLOCK,
};

/* Rounds each step to `bits`: to nearest if `random` is NULL, else up or down at random, with
 * roots and quotients as far off as Vulkan lets them be. */
struct arithmetic {
    mpfr_prec_t bits;
    uint64_t *random;
};

static mpfr_rnd_t rounding(const struct arithmetic *arithmetic)
{
    if (!arithmetic->random) {
        return MPFR_RNDN;
    }
    return gv_random32(arithmetic->random) % 2 ? MPFR_RNDU : MPFR_RNDD;
}

/* Sets `result` to the number farthest from `exact`, on one side, that is within `ulp`. */
static void within_ulp(const struct arithmetic *arithmetic, mpfr_t result, mpfr_t exact, double ulp)
{
    mpfr_rnd_t direction = rounding(arithmetic);
    if (direction != MPFR_RNDN) {
        double error = ldexp(ulp, (int)(mpfr_get_exp(exact) - arithmetic->bits));
        mpfr_add_d(exact, exact, direction == MPFR_RNDD ? error : -error, MPFR_RNDN);
    }
    mpfr_set(result, exact, direction);
}

static void add_product(const struct arithmetic *arithmetic, mpfr_t sum, mpfr_t a, mpfr_t b)
{
    mpfr_t product;
    mpfr_init2(product, arithmetic->bits);
    mpfr_mul(product, a, b, rounding(arithmetic));
    mpfr_add(sum, sum, product, rounding(arithmetic));
    mpfr_clear(product);
}

/* Turns a sum of squares into a length, or into component `a` of the normalized vector. */
static void take_root(const struct arithmetic *arithmetic, bool normalize, mpfr_t sum, mpfr_t a)
{
    if (mpfr_zero_p(sum)) {
        return;
    }
    MPFR_DECL_INIT(exact, ORACLE_BITS);
    mpfr_rec_sqrt(exact, sum, MPFR_RNDN);
    within_ulp(arithmetic, sum, exact, 2);
    if (normalize) {
        mpfr_mul(sum, sum, a, rounding(arithmetic));
    } else {
        mpfr_ui_div(exact, 1, sum, MPFR_RNDN);
        within_ulp(arithmetic, sum, exact, 2.5);
    }
}

/* One component of the result, by the formula from which Vulkan's precision is inherited. */
static void naive(const struct arithmetic *arithmetic, const struct gv_geometry_form *form,
                  const struct gv_geometry_operands *operands, uint32_t lane, mpfr_t result)
{
    mpfr_t a[GV_GEOMETRY_WIDTH];
    mpfr_t b[GV_GEOMETRY_WIDTH];
    for (uint32_t i = 0; i < GV_GEOMETRY_WIDTH; i++) {
        mpfr_inits2(arithmetic->bits, a[i], b[i], (mpfr_ptr)NULL);
        assert_int_equal(mpfr_set_d(a[i], operands->a[i], MPFR_RNDN), 0);
        assert_int_equal(mpfr_set_d(b[i], operands->b[i], MPFR_RNDN), 0);
    }
    mpfr_set_prec(result, arithmetic->bits);
    mpfr_set_zero(result, 1);
    if (form->function != GV_GEOMETRY_CROSS) {
        for (uint32_t i = 0; i < form->width; i++) {
            if (form->function == GV_GEOMETRY_DISTANCE) {
                mpfr_sub(a[i], a[i], b[i], rounding(arithmetic));
            }
            add_product(arithmetic, result, a[i], form->function == GV_GEOMETRY_DOT ? b[i] : a[i]);
        }
    } else if (lane < 3) {
        add_product(arithmetic, result, a[(lane + 2) % 3], b[(lane + 1) % 3]);
        mpfr_neg(result, result, MPFR_RNDN);
        add_product(arithmetic, result, a[(lane + 1) % 3], b[(lane + 2) % 3]);
    }
    if (form->function >= GV_GEOMETRY_DISTANCE) {
        take_root(arithmetic, form->function == GV_GEOMETRY_NORMALIZE, result, a[lane]);
    }
    for (uint32_t i = 0; i < GV_GEOMETRY_WIDTH; i++) {
        mpfr_clears(a[i], b[i], (mpfr_ptr)NULL);
    }
}

struct sample {
    struct gv_geometry_form form;
    struct gv_geometry_operands operands;
    uint32_t lane;
    struct gv_exact expected;
};

static bool all_finite(const struct gv_geometry_operands *operands)
{
    bool finite = true;
    for (uint32_t i = 0; i < GV_GEOMETRY_WIDTH; i++) {
        finite = finite && isfinite(operands->a[i]) && isfinite(operands->b[i]);
    }
    return finite;
}

static void visit_form(struct gv_geometry_form form, void (*visit)(const struct sample *sample))
{
    struct gv_geometry_block block = {0};
    struct gv_exact_column results[GV_GEOMETRY_WIDTH];
    for (uint32_t number = 0; number < CASES; number++) {
        uint32_t i = number % GV_GEOMETRY_BLOCK;
        if (i == 0) {
            gv_geometry_operands(&form, 99, number, &block);
            gv_geometry_references(form.function, form.width, &block, results);
        }
        struct sample sample = {.form = form};
        for (uint32_t lane = 0; lane < form.width; lane++) {
            sample.operands.a[lane] = block.a[lane][i];
            sample.operands.b[lane] = block.b[lane][i];
        }
        assert_true(form.full_range || all_finite(&sample.operands));
        sample.lane = number / 16 % gv_geometry_result_count(form.function, form.width);
        sample.expected = gv_exact_at(&results[sample.lane], i);
        visit(&sample);
    }
}

static void visit_samples(bool full_range, void (*visit)(const struct sample *sample))
{
    const struct gv_float_format *const formats[] = {&gv_float64, &gv_float32, &gv_float16};
    for (size_t format = 0; format < (full_range ? 1 : 3); format++) {
        int first = full_range ? GV_GEOMETRY_DISTANCE : GV_GEOMETRY_CROSS;
        for (int function = first; function < GV_GEOMETRY_FUNCTION_COUNT; function++) {
            for (uint32_t width = function == GV_GEOMETRY_CROSS ? 3 : 1; width <= 4; width++) {
                visit_form((struct gv_geometry_form){formats[format],
                                                     (enum gv_geometry_function)function, width,
                                                     full_range},
                           visit);
            }
        }
    }
}

static void compare_with_oracle(const struct sample *sample)
{
    if (!all_finite(&sample->operands)) {
        return;
    }
    mpfr_t error;
    mpfr_init(error);
    naive(&(struct arithmetic){ORACLE_BITS, NULL}, &sample->form, &sample->operands, sample->lane,
          error);
    mpfr_div_2si(error, error, sample->expected.exponent, MPFR_RNDN);
    mpfr_sub_d(error, error, sample->expected.high, MPFR_RNDN);
    mpfr_sub_d(error, error, sample->expected.low, MPFR_RNDN);
    /* The low parts of the smallest products are denormal. */
    double bound = sample->expected.magnitude * 0x1p-100 + 0x1p-1070;
    assert_true(fabs(mpfr_get_d(error, MPFR_RNDA)) <= bound);
    mpfr_clear(error);
}

static void references_are_good_to_100_bits(void **state)
{
    (void)state;
    visit_samples(false, compare_with_oracle);
    visit_samples(true, compare_with_oracle);
}

static void accept_the_worst_conforming_result(const struct sample *sample)
{
    uint64_t random = gv_double_bits(sample->operands.a[0]);
    const struct gv_float_format *format = sample->form.format;
    mpfr_t result;
    mpfr_init(result);
    for (int attempt = 0; attempt < 4; attempt++) {
        naive(&(struct arithmetic){format->fraction_bits + 1, &random}, &sample->form,
              &sample->operands, sample->lane, result);
        double actual = mpfr_get_d(result, MPFR_RNDN);
        assert_true(gv_exponent_of(actual) < format->max_exponent);
        if (gv_exponent_of(actual) < 1 - format->max_exponent) {
            actual = 0;
        }
        struct gv_geometry_error error =
            gv_geometry_error(&sample->form, &sample->expected, actual);
        assert_int_equal(error.verdict, GV_CASE_RIGHT);
        assert_true(error.ulp < 16); /* flushed or not */
    }
    mpfr_clear(result);
}

static void a_device_at_the_limit_of_vulkans_precision_passes(void **state)
{
    (void)state;
    visit_samples(false, accept_the_worst_conforming_result);
}

/* Results near the exact one and far from it, after earlier errors of various sizes. */
static void compare_block_with_single(const struct sample *sample)
{
    const struct gv_geometry_form *form = &sample->form;
    const struct gv_exact *expected = &sample->expected;
    uint64_t random = gv_double_bits(sample->operands.a[0]);
    double exact = gv_scaled(expected->high, expected->exponent);
    double unit = ldexp(expected->magnitude, expected->exponent - form->format->fraction_bits);
    const double far[] = {0, -exact, 1, DBL_MAX, HUGE_VAL, -HUGE_VAL, (double)NAN};
    struct gv_exact_column column;
    double actual[GV_GEOMETRY_BLOCK];
    for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        column.high[i] = expected->high;
        column.low[i] = expected->low;
        column.exponent[i] = expected->exponent;
        column.magnitude[i] = expected->magnitude;
        actual[i] = exact + unit * ((double)gv_random32(&random) * 0x1p-27 - 16);
    }
    actual[0] = random % 2 ? far[random / 2 % GV_COUNT_OF(far)] : exact;

    double worst_ulp = gv_random32(&random) % 64 / 2.0;
    double worst_single = worst_ulp;
    uint8_t verdicts[GV_GEOMETRY_BLOCK] = {0};
    gv_geometry_judge(form, &column, actual, verdicts, &worst_ulp);
    for (size_t i = 0; i < GV_GEOMETRY_BLOCK; i++) {
        struct gv_geometry_error error = gv_geometry_error(form, expected, actual[i]);
        assert_int_equal(verdicts[i], error.verdict);
        worst_single = GV_MAX(worst_single, error.ulp);
    }
    assert_true(worst_ulp == worst_single);
}

static void a_block_is_judged_as_its_cases_are_one_by_one(void **state)
{
    (void)state;
    visit_samples(false, compare_block_with_single);
    visit_samples(true, compare_block_with_single);
}

static void check_squares(const struct sample *sample)
{
    const struct gv_geometry_form *form = &sample->form;
    double sum = 0;
    for (uint32_t i = 0; i < form->width; i++) {
        double a = sample->operands.a[i];
        double x = form->function == GV_GEOMETRY_DISTANCE ? a - sample->operands.b[i] : a;
        assert_true(x == 0 || gv_exponent_of(x * x) >= 1 - form->format->max_exponent);
        assert_true(gv_float_decode(form->format, gv_float_encode(form->format, a)) == a);
        sum += x * x;
    }
    assert_true(sum > 0 && gv_exponent_of(sum) < form->format->max_exponent);
}

static void the_built_ins_inputs_keep_sums_of_squares_normal(void **state)
{
    (void)state;
    visit_samples(false, check_squares);
}

static struct gv_geometry_error judge(struct gv_geometry_form form, double a0, double a1, double b0,
                                      double actual)
{
    struct gv_geometry_operands operands = {{a0, a1}, {b0, b0}};
    struct gv_exact results[GV_GEOMETRY_WIDTH];
    gv_geometry_reference(form.function, form.width, &operands, results);
    return gv_geometry_error(&form, &results[0], actual);
}

static void results_just_beyond_a_bound_are_refused(void **state)
{
    (void)state;
    /* Each result is 1, so a unit of the bound is one ULP. */
    static const struct {
        enum gv_geometry_function function;
        double a0, a1, b0;
        int max_ulp;
    } rows[] = {
        {GV_GEOMETRY_LENGTH, 1, 0, 0, 5},
        {GV_GEOMETRY_DISTANCE, 3, 2, 2, 6},
        {GV_GEOMETRY_NORMALIZE, 4, 0, 0, 4},
        {GV_GEOMETRY_DOT, 0.5, 0.5, 1, 2},
    };
    const struct gv_float_format *const formats[] = {&gv_float16, &gv_float32, &gv_float64};
    for (size_t i = 0; i < 3 * GV_COUNT_OF(rows); i++) {
        struct gv_geometry_form form = {formats[i % 3], rows[i / 3].function, 2, false};
        for (int beyond = 0; beyond < 2; beyond++) {
            int ulp = rows[i / 3].max_ulp + beyond;
            struct gv_geometry_error error =
                judge(form, rows[i / 3].a0, rows[i / 3].a1, rows[i / 3].b0,
                      1 + ldexp(ulp, -form.format->fraction_bits));
            enum gv_case_verdict refusal = form.format->bits == 64 ? GV_CASE_WARNED : GV_CASE_WRONG;
            assert_int_equal(error.verdict, beyond ? refusal : GV_CASE_RIGHT);
            assert_true(error.ulp == ulp);
        }
    }
    struct gv_geometry_form length = {&gv_float64, GV_GEOMETRY_LENGTH, 2, false};
    assert_int_equal(judge(length, 1, 0, 0, 1 + 0x5p-23).verdict, GV_CASE_WARNED);
    assert_int_equal(judge(length, 1, 0, 0, 1 + 0x6p-23).verdict, GV_CASE_WRONG);
    assert_int_equal(judge(length, 1, 0, 0, NAN).verdict, GV_CASE_WRONG);
    assert_int_equal(judge(length, 1, 0, 0, INFINITY).verdict, GV_CASE_WRONG);
}

static void hard_values_have_opencls_results(void **state)
{
    (void)state;
    static const struct {
        enum gv_geometry_function function;
        enum gv_case_verdict verdict;
        double a0, a1, b0, actual;
    } rows[] = {
        {GV_GEOMETRY_LENGTH, GV_CASE_RIGHT, 0x3p+1000, 0x4p+1000, 0, 0x5p+1000},
        {GV_GEOMETRY_LENGTH, GV_CASE_WRONG, 0x3p+1000, 0x4p+1000, 0, HUGE_VAL},
        {GV_GEOMETRY_LENGTH, GV_CASE_RIGHT, 0x3p-1074, 0x4p-1074, 0, 0x5p-1074},
        {GV_GEOMETRY_LENGTH, GV_CASE_WARNED, 0x3p-1050, 0x4p-1050, 0, 0},
        {GV_GEOMETRY_LENGTH, GV_CASE_WRONG, 0x3p-600, 0x4p-600, 0, 0},
        {GV_GEOMETRY_LENGTH, GV_CASE_RIGHT, 1, 0, 0, 1 + 0x7p-52},
        {GV_GEOMETRY_LENGTH, GV_CASE_WARNED, 1, 0, 0, 1 + 0x8p-52},
        {GV_GEOMETRY_LENGTH, GV_CASE_RIGHT, DBL_MAX, DBL_MAX, 0, HUGE_VAL},
        {GV_GEOMETRY_LENGTH, GV_CASE_WRONG, DBL_MAX, DBL_MAX, 0, DBL_MAX},
        {GV_GEOMETRY_LENGTH, GV_CASE_WRONG, DBL_MAX, DBL_MAX, 0, -HUGE_VAL},
        {GV_GEOMETRY_LENGTH, GV_CASE_RIGHT, -HUGE_VAL, 1, 0, HUGE_VAL},
        {GV_GEOMETRY_LENGTH, GV_CASE_WRONG, -HUGE_VAL, 1, 0, (double)NAN},
        {GV_GEOMETRY_LENGTH, GV_CASE_RIGHT, (double)NAN, HUGE_VAL, 0, (double)NAN},
        {GV_GEOMETRY_LENGTH, GV_CASE_WRONG, (double)NAN, 1, 0, 1},
        {GV_GEOMETRY_DISTANCE, GV_CASE_RIGHT, DBL_MAX, -DBL_MAX, -DBL_MAX, HUGE_VAL},
        {GV_GEOMETRY_DISTANCE, GV_CASE_RIGHT, HUGE_VAL, 0, HUGE_VAL, (double)NAN},
        {GV_GEOMETRY_DISTANCE, GV_CASE_RIGHT, DBL_MAX, DBL_MAX, DBL_MAX, 0},
        {GV_GEOMETRY_NORMALIZE, GV_CASE_RIGHT, 0, 0, 0, 0},
        {GV_GEOMETRY_NORMALIZE, GV_CASE_WRONG, 0, 0, 0, (double)NAN},
        {GV_GEOMETRY_NORMALIZE, GV_CASE_RIGHT, -HUGE_VAL, DBL_MAX, 0, -1},
        {GV_GEOMETRY_NORMALIZE, GV_CASE_RIGHT, DBL_MAX, HUGE_VAL, 0, 0},
        {GV_GEOMETRY_NORMALIZE, GV_CASE_RIGHT, HUGE_VAL, -HUGE_VAL, 0, 0.70710678118654752},
    };
    for (size_t i = 0; i < GV_COUNT_OF(rows); i++) {
        struct gv_geometry_form form = {&gv_float64, rows[i].function, 2, true};
        if (judge(form, rows[i].a0, rows[i].a1, rows[i].b0, rows[i].actual).verdict !=
            rows[i].verdict) {
            fail_msg("row %zu", i);
        }
    }
}

static void narrow_floats_decode_to_their_values(void **state)
{
    (void)state;
    assert_true(gv_float_decode(&gv_float16, 0x3c00) == 1);
    assert_true(gv_float_decode(&gv_float16, 0xfbff) == -65504);
    assert_true(gv_float_decode(&gv_float16, 0x0001) == 0x1p-24);
    assert_true(gv_float_decode(&gv_float16, 0xfc00) == -HUGE_VAL);
    assert_true(isnan(gv_float_decode(&gv_float16, 0x7c01)));
    assert_true(gv_float_decode(&gv_float32, 0x40490fdb) == 0x1.921fb6p+1);
    assert_true(gv_float_decode(&gv_float32, 0x80000001) == -0x1p-149);
    assert_int_equal(gv_float_encode(&gv_float16, -0x1.554p-2), 0xb555);
}

static void blocks_are_converted_as_single_values_are(void **state)
{
    (void)state;
    for (uint32_t number = 0; number < 2 * 65536; number++) {
        const struct gv_float_format *format = number % 2 ? &gv_float32 : &gv_float16;
        uint32_t word = number / 2 * (format->bits == 32 ? 0x10001 : 1);
        uint32_t words[GV_GEOMETRY_BLOCK] = {0};
        double values[GV_GEOMETRY_BLOCK];
        size_t at = number / 2 % GV_GEOMETRY_BLOCK;
        words[at] = word;
        gv_geometry_load(format, words, 0, values);
        assert_int_equal(gv_double_bits(values[at]), gv_double_bits(gv_float_decode(format, word)));
        int exponent = gv_exponent_of(values[at]);
        if (values[at] == 0 || (exponent > -format->max_exponent && isfinite(values[at]))) {
            words[at] = ~word;
            gv_geometry_store(format, values, words, 0);
            assert_int_equal(words[at], word);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(references_are_good_to_100_bits),
        cmocka_unit_test(a_device_at_the_limit_of_vulkans_precision_passes),
        cmocka_unit_test(a_block_is_judged_as_its_cases_are_one_by_one),
        cmocka_unit_test(the_built_ins_inputs_keep_sums_of_squares_normal),
        cmocka_unit_test(results_just_beyond_a_bound_are_refused),
        cmocka_unit_test(hard_values_have_opencls_results),
        cmocka_unit_test(narrow_floats_decode_to_their_values),
        cmocka_unit_test(blocks_are_converted_as_single_values_are),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    mpfr_free_cache();
    return failures;
}
