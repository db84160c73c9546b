/* The bounded parts of the result model, and the pace of submissions. */
#include "harness/pace.h"
#include "model/report.h"
#include "support/unit.h"

#include <math.h>
#include <stdlib.h>

static void a_series_stays_bounded_and_keeps_its_extremes(void **state)
{
    (void)state;
    struct gv_series series = {0};
    assert_true(isnan(gv_series_last(&series)));
    for (int i = 0; i < 100000; i++) {
        gv_series_add(&series, i, i == 777 ? 95 : 60);
        gv_series_add(&series, i, (double)NAN);
    }
    assert_in_range(series.count, GV_SERIES_POINTS / 2, GV_SERIES_POINTS);
    assert_true(series.min == 60 && series.max == 95 && gv_series_last(&series) == 60);
    for (uint32_t i = 0; i + 1 < series.count; i++) {
        assert_true(fabs(series.points[i].at - (512.0 * i + 255.5)) < 1e-6);
    }
}

static void the_sample_keeps_the_first_error_and_spreads_over_the_rest(void **state)
{
    (void)state;
    struct gv_test_result test = {0};
    for (uint32_t sweep = 1; sweep <= 100; sweep++) {
        gv_test_sample_word(&test, &(struct gv_word_error){.offset = 4, .sweep = sweep});
    }
    assert_int_equal(test.details->word_count, 4);
    for (uint64_t i = 2; i < 40000; i++) {
        gv_test_sample_word(&test, &(struct gv_word_error){.offset = 4 * i, .sweep = 1});
    }
    assert_int_equal(test.details->word_count, GV_WORD_SAMPLES);
    assert_int_equal(test.details->words[0].offset, 4);
    uint32_t quarters[4] = {0};
    for (uint32_t i = 0; i < GV_WORD_SAMPLES; i++) {
        quarters[test.details->words[i].offset / 40000]++;
    }
    for (size_t i = 0; i < 4; i++) {
        assert_in_range(quarters[i], 6, 26);
    }
    free(test.details);
}

static void text_is_cut_between_characters(void **state)
{
    (void)state;
    static const char *const expected[] = {
        "", "a", "a", "a\xc3\xa9", "a\xc3\xa9", "a\xc3\xa9", "a\xc3\xa9\xe2\x82\xac"};
    for (size_t size = 1; size <= GV_COUNT_OF(expected); size++) {
        char text[8];
        gv_format(text, size, "%s", "a\xc3\xa9\xe2\x82\xacz");
        assert_string_equal(text, expected[size - 1]);
    }
    assert_string_equal(gv_size_text(80 * GV_GIB - 1).text, "79.9 GiB");
    assert_string_equal(gv_size_text(512 * GV_KIB).text, "512 KiB");
}

static void submissions_grow_to_the_aim_and_shrink_at_once(void **state)
{
    (void)state;
    const double overhead = 1e-4;
    double units_per_second = 1e7;
    struct gv_pace pace = {8};
    for (int i = 0; i < 20; i++) {
        double units = (double)gv_pace_next(&pace, UINT64_MAX / 2);
        double seconds = overhead + units / units_per_second;
        assert_true(seconds < 1.1 * GV_PACE_SECONDS || i == 10);
        assert_true(seconds > 0.9 * GV_PACE_SECONDS || i < 7);
        gv_pace_observe(&pace, units, seconds);
        units_per_second /= i == 9 ? 10 : 1;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_series_stays_bounded_and_keeps_its_extremes),
        cmocka_unit_test(the_sample_keeps_the_first_error_and_spreads_over_the_rest),
        cmocka_unit_test(text_is_cut_between_characters),
        cmocka_unit_test(submissions_grow_to_the_aim_and_shrink_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
