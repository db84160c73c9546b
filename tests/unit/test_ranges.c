/* The ranges that results must lie in, and the vote between work groups. */
#include "harness/checksum/reference.h"
#include "suites/unit/numbers.h"
#include "support/unit.h"

#include <float.h>

static void assert_interval(struct gv_interval interval, double least, double most)
{
    assert_memory_equal(&interval, (&(struct gv_interval){least, most}), sizeof interval);
}

static struct gv_interval rounded(enum gv_number_type type, double high, double low)
{
    return gv_rounded(type, (struct gv_double_pair){high, low});
}

static void an_exact_result_has_no_leeway(void **state)
{
    (void)state;
    assert_interval(rounded(GV_F16, 1.5, 0), 1.5, 1.5);
    assert_interval(rounded(GV_F64, -0x1.0000000000001p3, 0), -0x1.0000000000001p3,
                    -0x1.0000000000001p3);
    assert_interval(rounded(GV_F32, 3, -3), 0, 0);
}

static void an_inexact_one_may_be_either_neighbour(void **state)
{
    (void)state;
    assert_interval(rounded(GV_F32, 1, 0x1p-80), 1, 0x1.000002p0);
    assert_interval(rounded(GV_F32, 1, -0x1p-80), 0x1.fffffep-1, 1);
    assert_interval(rounded(GV_F64, -2, 0x1p-80), -2, -0x1.fffffffffffffp0);
    assert_interval(rounded(GV_BF16, 257, 0), 256, 258);
    assert_interval(rounded(GV_E4M3, 15.5, 0), 15, 16);
    assert_interval(rounded(GV_E5M2, -9, 0), -10, -8);
    assert_interval(rounded(GV_F16, 0x1p-20, 0), 0, 0x1p-14);
}

static void errors_are_counted_in_last_places_and_rounded_outwards(void **state)
{
    (void)state;
    struct gv_interval exact = {1.5, 1.5};
    assert_interval(gv_within_ulps(exact, 2), 1.5 - 0x2p-23, 1.5 + 0x2p-23);
    assert_interval(gv_within_ulps(exact, 2.5), 1.5 - 0x3p-23, 1.5 + 0x3p-23);

    struct gv_case_error wrong = {.core = GV_NO_CORE};
    assert_true(gv_is_within(exact, 1.5, &wrong));
    assert_false(gv_is_within((struct gv_interval){-DBL_MAX, DBL_MAX}, (double)NAN, &wrong));
}

static void wide_integers_lose_no_bit(void **state)
{
    (void)state;
    assert_interval(gv_rounded(GV_F64, gv_number_value(GV_U64, UINT64_MAX)), 0x1p64 - 2048, 0x1p64);
    assert_interval(gv_rounded(GV_F32, gv_number_value(GV_I64, UINT64_MAX)), -1, -1);
    assert_interval(gv_rounded(GV_F32, gv_number_value(GV_I64, (UINT64_C(1) << 62) + 1)), 0x1p62,
                    0x1.000002p62);
    assert_int_equal(gv_widen(GV_I8, 0x180), UINT64_MAX - 127);
    assert_int_equal(gv_widen(GV_U16, 0x18000), 0x8000);
}

/* Seeded. Every bit of a float varies, and its exponent takes every value of the range. */
static void operands_fill_their_range(void **state)
{
    (void)state;
    for (enum gv_number_type type = GV_F16; type <= GV_E5M2; type++) {
        uint32_t stream = 1;
        uint64_t ones = 0;
        uint64_t zeros = 0;
        uint32_t exponents = 0;
        for (int i = 0; i < 200; i++) {
            uint64_t bits = gv_next_float(type, &stream, -1, 2);
            ones |= bits;
            zeros |= ~bits;
            int exponent = gv_exponent_of(gv_number_value(type, bits).high);
            assert_in_range(exponent + 1, 0, 3);
            exponents |= UINT32_C(1) << (exponent + 1);
        }
        assert_int_equal(ones & zeros, gv_widen(type, UINT64_MAX));
        assert_int_equal(exponents, 15);
    }
}

enum {
    GROUPS = 6
};

static bool is_even(const struct gv_round *round, const struct gv_sample *sample,
                    struct gv_case_error *wrong)
{
    (void)round;
    (void)wrong;
    return sample->results[0] % 2 == 0;
}

/* Each string has a digit for each group. Group 0 samples its result, which should be even. */
static void assert_vote(const char *results, const char *cores, uint32_t checksum,
                        enum gv_standing standing)
{
    static struct gv_answer answers[GROUPS * GV_WORKLOAD_LANES];
    static struct gv_sample samples[GV_WORKLOAD_LANES];
    static struct gv_reference reference;
    for (size_t i = 0; i < GV_COUNT_OF(answers); i++) {
        char core = cores[i / GV_WORKLOAD_LANES];
        answers[i].core = core == '-' ? UINT32_MAX : (uint32_t)(core - '0');
        answers[i].result = (uint32_t)(results[i / GV_WORKLOAD_LANES] - '0');
        samples[i % GV_WORKLOAD_LANES].results[0] = answers[0].result;
    }
    struct gv_workload workload = {.judge = is_even, .samples = 1};
    struct gv_round round = {.workload = &workload, .groups = GROUPS, .variants = 1};
    gv_find_reference(&round, (struct gv_round_output){answers, samples}, &reference);
    assert_int_equal(reference.standings[GV_WORKLOAD_LANES - 1], standing);
    if (standing != GV_CHECKSUM_DISPUTED) {
        assert_int_equal(reference.checksums[GV_WORKLOAD_LANES - 1], checksum);
    }
}

static void only_a_clear_majority_says_who_is_wrong(void **state)
{
    (void)state;
    assert_vote("222222", "000000", 2, GV_CHECKSUM_RIGHT);
    assert_vote("442222", "012345", 2, GV_CHECKSUM_RIGHT);
    assert_vote("222246", "------", 2, GV_CHECKSUM_RIGHT);
    assert_vote("222422", "000000", 2, GV_CHECKSUM_RIGHT);
    assert_vote("222444", "012345", 0, GV_CHECKSUM_DISPUTED);
    assert_vote("222224", "000001", 0, GV_CHECKSUM_DISPUTED);
}

static void no_majority_outvotes_the_host(void **state)
{
    (void)state;
    assert_vote("333333", "012345", 3, GV_CHECKSUM_WRONG);
    assert_vote("333332", "012345", 3, GV_CHECKSUM_WRONG);
    assert_vote("322222", "012345", 2, GV_CHECKSUM_RIGHT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_exact_result_has_no_leeway),
        cmocka_unit_test(an_inexact_one_may_be_either_neighbour),
        cmocka_unit_test(errors_are_counted_in_last_places_and_rounded_outwards),
        cmocka_unit_test(wide_integers_lose_no_bit),
        cmocka_unit_test(operands_fill_their_range),
        cmocka_unit_test(only_a_clear_majority_says_who_is_wrong),
        cmocka_unit_test(no_majority_outvotes_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
