/* What shader.convert allows, against MPFR; and shader.pack, against answers worked out from the
 * instructions' definitions. */
#include "cases.h"
#include "suites/shader/integer/conversion.h"
#include "suites/shader/integer/operands.h"
#include "support/unit.h"

#include <mpfr.h>

enum {
    SAMPLES = 1500,
    PRECISION = 64,
};

static mpfr_t exact, rounded, bound;
static mpz_t whole;

static const struct gv_float_format *format_of(enum gv_number_type type)
{
    return &gv_number_formats[type].layout;
}

static void set_number(mpfr_t value, enum gv_number_type type, uint64_t bits)
{
    if (gv_is_float(type)) {
        mpfr_set_d(value, gv_float_decode(format_of(type), gv_widen(type, bits)), MPFR_RNDN);
    } else {
        set_integer(whole, type, bits);
        mpfr_set_z(value, whole, MPFR_RNDN);
    }
}

static bool is_tiny(enum gv_number_type type)
{
    mpfr_set_ui_2exp(bound, 1, 1 - format_of(type)->max_exponent, MPFR_RNDN);
    return gv_is_float(type) && mpfr_cmpabs(exact, bound) < 0;
}

/* Rounds `exact` as the format would with no greatest exponent, and tells if it has room for that.
 */
static bool round_to(enum gv_number_type type, mpfr_rnd_t direction)
{
    const struct gv_float_format *format = format_of(type);
    if (is_tiny(type)) {
        long scale = format->max_exponent - 1 + format->fraction_bits;
        mpfr_set_prec(rounded, PRECISION);
        mpfr_mul_2si(rounded, exact, scale, MPFR_RNDN);
        mpfr_rint(rounded, rounded, direction);
        mpfr_div_2si(rounded, rounded, scale, MPFR_RNDN);
        return true;
    }
    mpfr_set_prec(rounded, format->fraction_bits + 1);
    mpfr_set(rounded, exact, direction);
    return mpfr_get_exp(rounded) <= format->max_exponent + 1;
}

static bool check_float(enum gv_number_type from, enum gv_number_type to,
                        const struct gv_allowed *allowed)
{
    if (!round_to(to, MPFR_RNDA)) {
        return false;
    }
    assert_true(allowed->count > 0);
    round_to(to, MPFR_RNDD);
    set_number(bound, to, allowed->ranges[0].low);
    assert_true(mpfr_equal_p(bound, rounded));
    round_to(to, MPFR_RNDU);
    set_number(bound, to, allowed->ranges[0].high);
    assert_true(mpfr_equal_p(bound, rounded));

    bool must_keep = gv_is_float(from) && gv_bits_of(from) == 8 && to == GV_F16;
    bool may_be_zero = mpfr_zero_p(exact) || (!must_keep && (is_tiny(from) || is_tiny(to)));
    assert_int_equal(allowed->count, 1 + may_be_zero);
    assert_int_equal(gv_is_allowed(to, allowed, 0), may_be_zero);
    assert_int_equal(gv_is_allowed(to, allowed, gv_sign_bit(to)), may_be_zero);
    return true;
}

static bool check_integer(enum gv_number_type from, enum gv_number_type to,
                          const struct gv_allowed *allowed)
{
    mpfr_get_z(whole, exact, MPFR_RNDZ);
    if (gv_is_float(from) && !fits(to, whole)) {
        return false;
    }
    assert_int_equal(allowed->count, 1);
    assert_int_equal(allowed->ranges[0].low, wrapped(to, whole));
    assert_int_equal(allowed->ranges[0].high, wrapped(to, whole));
    return true;
}

/* Returns whether the conversion is defined. */
static bool check(enum gv_number_type from, enum gv_number_type to, uint64_t bits)
{
    struct gv_allowed allowed = {0};
    bool claimed = gv_allow_conversion(from, to, bits, &allowed);
    set_number(exact, from, bits);
    bool is_defined = mpfr_number_p(exact);
    if (is_defined && to == GV_BOOL) {
        assert_int_equal(gv_is_allowed(to, &allowed, 1), !mpfr_zero_p(exact));
        assert_int_equal(gv_is_allowed(to, &allowed, 0), mpfr_zero_p(exact) || is_tiny(from));
    } else if (is_defined) {
        is_defined = (gv_is_float(to) ? check_float : check_integer)(from, to, &allowed);
    }
    assert_int_equal(claimed, is_defined);
    return is_defined;
}

static void conversions_are_defined_and_rounded_as_mpfr_finds(void **state)
{
    (void)state;
    mpfr_inits2(PRECISION, exact, rounded, bound, NULL);
    mpz_init(whole);
    uint64_t random = 1;
    for (uint32_t member = 0; member < gv_suite_shader_convert.member_count; member++) {
        struct gv_operation operation = operation_at(&gv_suite_shader_convert, member);
        struct gv_value_type from = operation.instruction.operands[0];
        enum gv_number_type to = operation.instruction.results[0].number;
        for (uint32_t index = 0; from.lanes == 4 && index < SAMPLES; index++) {
            uint64_t operand = operands_of(&operation, index).operands[0][index % 4];
            assert_true(check(from.number, to, operand));
            check(from.number, to, operand + 1);
            check(from.number, to, gv_any_number(from.number, &random));
        }
    }
    mpz_clear(whole);
    mpfr_clears(exact, rounded, bound, NULL);
    mpfr_free_cache();
}

static void operands_include_extremes_ties_and_denormals(void **state)
{
    (void)state;
    static const struct {
        const char *test;
        uint64_t operand;
    } wanted[] = {
        {"f32.i32.w4", 0xcf000000},         /* MIN */
        {"f32.u32.w4", 0x4f7fffff},         /* the greatest that fits */
        {"f32.u8.w4", 0xbf7fffff},          /* the least that gives 0 */
        {"f64.u64.w4", 0x43efffffffffffff}, /* the greatest that fits */
        {"f32.f16.w4", 0x477fe000},         /* 65,504 */
        {"f32.f16.w4", 0x3f801000},         /* halfway from 1 to the next half */
        {"f32.f16.w4", 0x33800000},         /* the least denormal half */
        {"u64.f32.w4", UINT64_MAX},
    };
    for (size_t i = 0; i < GV_COUNT_OF(wanted); i++) {
        struct gv_operation operation = operation_named(&gv_suite_shader_convert, wanted[i].test);
        uint32_t hits = 0;
        for (uint32_t index = 0; index < operation.cases; index++) {
            struct gv_values values = operands_of(&operation, index);
            for (size_t lane = 0; lane < 4; lane++) {
                hits += values.operands[0][lane] == wanted[i].operand;
            }
        }
        if (hits == 0) {
            fail_msg("operand %zu is missing", i);
        }
    }
}

#define ONE 0x3f800000
#define MINUS_ONE 0xbf800000
#define HALF 0x3f000000
#define QUARTER 0x3e800000
#define TWO 0x40000000

static const struct packing {
    const char *test;
    uint64_t operand[4];
    uint64_t result; /* its last component */
    enum gv_case_verdict verdict;
} packings[] = {
    {"pack-unorm4x8", {ONE, MINUS_ONE, QUARTER, TWO}, 0xff4000ff, GV_CASE_RIGHT},
    {"pack-unorm4x8", {ONE, MINUS_ONE, QUARTER, TWO}, 0xff3f00ff, GV_CASE_WARNED}, /* 63.75 */
    {"pack-unorm4x8", {ONE, MINUS_ONE, QUARTER, TWO}, 0xff3e00ff, GV_CASE_WRONG},
    {"pack-unorm4x8", {ONE, MINUS_ONE, QUARTER, TWO}, 0xff400000, GV_CASE_WRONG},
    {"pack-unorm4x8", {HALF, HALF, HALF, HALF}, 0x7f807f7f, GV_CASE_RIGHT},
    {"pack-snorm4x8", {ONE, MINUS_ONE, 0, QUARTER}, 0x2000817f, GV_CASE_RIGHT},
    {"pack-snorm4x8", {ONE, MINUS_ONE, 0, QUARTER}, 0x2000807f, GV_CASE_WARNED},
    {"pack-snorm2x16", {MINUS_ONE, TWO}, 0x7fff8001, GV_CASE_RIGHT},
    {"pack-snorm2x16", {MINUS_ONE, TWO}, 0x80017fff, GV_CASE_WRONG},
    {"pack-unorm2x16", {QUARTER, ONE}, 0xffff4000, GV_CASE_RIGHT},
    {"pack-half2x16", {ONE + 1, TWO}, 0x40003c01, GV_CASE_RIGHT},
    {"pack-half2x16", {ONE + 1, TWO}, 0x40003c02, GV_CASE_WRONG},
    {"pack-half2x16", {ONE + 1, TWO}, 0x40013c00, GV_CASE_WRONG},
    {"unpack-unorm4x8", {0x33000000}, 0x3e4ccccd, GV_CASE_RIGHT}, /* 51 / 255 = 0.2 */
    {"unpack-unorm4x8", {0x33000000}, 0x3e4cccd1, GV_CASE_WRONG},
    {"unpack-snorm4x8", {0x80000000}, MINUS_ONE, GV_CASE_RIGHT},
    {"unpack-snorm2x16", {0x80000000}, 0xbf800100, GV_CASE_WRONG}, /* not clamped */
    {"unpack-unorm2x16", {0x0000ffff}, 1, GV_CASE_WRONG},
    {"unpack-half2x16", {0x00010000}, 0x33800000, GV_CASE_RIGHT},
    {"unpack-half2x16", {0x00010000}, 0, GV_CASE_RIGHT},
    {"unpack-half2x16", {0x04000000}, 0, GV_CASE_WRONG},
    {"u16-as-u8x2", {0x1234}, 0x12, GV_CASE_RIGHT},
    {"i8x2-as-i16", {UINT64_MAX, 1}, 0x01ff, GV_CASE_RIGHT},
    {"u32x4-as-u64x2", {1, 2, 3, 4}, 0x400000003, GV_CASE_RIGHT},
    {"u32x4-as-u64x2", {1, 2, 3, 4}, 0x300000004, GV_CASE_WRONG},
    {"swap-bytes", {0x1234}, 0x3412, GV_CASE_RIGHT},
};

static void packings_get_their_known_verdicts(void **state)
{
    (void)state;
    for (const struct packing *known = packings; known < packings + GV_COUNT_OF(packings);
         known++) {
        struct gv_operation operation = operation_named(&gv_suite_shader_pack, known->test);
        struct gv_value_type type = operation.instruction.results[0];
        struct gv_values values = {.results = {{known->result}}};
        memcpy(values.operands[0], known->operand, sizeof known->operand);
        struct gv_expected expected = expected_of(&operation, &values, 0, type.lanes - 1u);
        enum gv_case_verdict verdict = expected.warning ? GV_CASE_WARNED : GV_CASE_RIGHT;
        if (!gv_is_allowed(type.number, &expected.allowed, known->result)) {
            verdict = GV_CASE_WRONG;
        }
        if (verdict != known->verdict) {
            fail_msg("row %td has the verdict %d", known - packings, (int)verdict);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(conversions_are_defined_and_rounded_as_mpfr_finds),
        cmocka_unit_test(operands_include_extremes_ties_and_denormals),
        cmocka_unit_test(packings_get_their_known_verdicts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
