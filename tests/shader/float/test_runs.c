/* The exhaustive tests' shortcuts give the verdicts that judging each result in full would. */
#include "base/random.h"
#include "suites/exhaustive/float_runs.h"
#include "suites/shader/float/form.h"
#include "support/unit.h"

enum {
    GROUPS = 6,
    RESULTS = GV_RUN_GROUP * GV_RUN_LENGTH,
};

/* Of any size, of a moderate one, or beside a whole number or half of pi. */
static uint32_t random_run(uint64_t *random)
{
    static const uint32_t edges[] = {0x3f800000, 0x3f000000, 0x40000000, 0x3fc90fdb,
                                     0x40490fdb, 0x00800000, 0x4a800000, 0x42aeac50};
    uint32_t bits = gv_random32(random);
    uint32_t sign = bits & 0x80000000;
    uint32_t choice = gv_random32(random);
    if (choice % 4 == 1) {
        bits = sign | (edges[choice / 4 % GV_COUNT_OF(edges)] + (bits % 4 - 2) * GV_RUN_LENGTH);
    } else if (choice % 4 > 1) {
        bits = sign | (0x3d000000 + bits % 0x06000000);
    }
    return bits - bits % GV_RUN_LENGTH;
}

static uint32_t library_result(const struct gv_float_form *form, uint32_t operand)
{
    double exact = form->row->exact(gv_float_from(operand));
    float value = fabs(exact) < 0x1.fffffep127 ? (float)exact : 0;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

/* At an end of the allowed range, just beyond one, or a NaN. */
static uint32_t borderline_result(const struct gv_float_form *form, uint32_t operand,
                                  uint32_t choice)
{
    struct gv_expected expected;
    gv_judge_float(form, operand, 0, &expected);
    uint64_t end = choice % 2 ? expected.allowed.ranges[0].low : expected.allowed.ranges[0].high;
    return choice / 2 % 8 == 0 ? 0x7fc00000 : (uint32_t)end + choice / 16 % 3 - 1;
}

static uint64_t check_group(const struct gv_float_form *form, uint64_t *random)
{
    static uint32_t results[RESULTS];
    uint32_t firsts[GV_RUN_GROUP];
    uint8_t verdicts[GV_RUN_GROUP] = {0};
    uint8_t expected_verdicts[GV_RUN_GROUP] = {0};
    struct gv_case_counts in_full = {0};
    for (uint32_t run = 0; run < GV_RUN_GROUP; run++) {
        firsts[run] = random_run(random);
        uint32_t planted = gv_random32(random) % GV_RUN_LENGTH;
        for (uint32_t place = 0; place < GV_RUN_LENGTH; place++) {
            uint32_t operand = firsts[run] + place;
            bool is_planted = place == planted || (run % 2 == 1 && place % 4 == 0);
            uint32_t result = is_planted ? borderline_result(form, operand, gv_random32(random))
                                         : library_result(form, operand);
            results[place * GV_RUN_GROUP + run] = result;
            struct gv_expected expected;
            enum gv_case_verdict verdict = gv_judge_float(form, operand, result, &expected);
            expected_verdicts[run] = GV_MAX(expected_verdicts[run], (uint8_t)verdict);
            in_full.cases += !expected.is_undefined;
            in_full.wrong_cases += verdict == GV_CASE_WRONG;
        }
    }
    struct gv_chunk chunk = {
        .count = GV_RUN_GROUP, .inputs = firsts, .outputs = results, .verdicts = verdicts};
    struct gv_case_counts counts = {0};
    gv_judge_runs(form, &chunk, &counts);
    if (counts.wrong_cases != in_full.wrong_cases || counts.cases != in_full.cases ||
        memcmp(verdicts, expected_verdicts, sizeof verdicts) != 0) {
        fail_msg("%s: %u of %u wrong, not %u of %u", form->row->name, (unsigned)counts.wrong_cases,
                 (unsigned)counts.cases, (unsigned)in_full.wrong_cases, (unsigned)in_full.cases);
    }
    return counts.wrong_cases;
}

static void test_borderline_results_get_the_full_verdict(void **state)
{
    (void)state;
    uint32_t functions = 0;
    for (uint32_t member = 0; member < GV_FLOAT_TESTS; member++) {
        struct gv_float_form form = gv_float_form_of(GV_FAMILY_FLOAT, member);
        if (form.type == GV_F32 && form.lanes == 1 && form.row->exact) {
            uint64_t random = functions++;
            uint64_t wrong = 0;
            for (uint32_t group = 0; group < GROUPS; group++) {
                wrong += check_group(&form, &random);
            }
            assert_true(wrong > 0);
        }
    }
    assert_int_equal(functions, 28);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_borderline_results_get_the_full_verdict),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
