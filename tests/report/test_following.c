/* Which range --follow-errors keeps to, and what it makes of the errors there. */
#include "model/following.h"
#include "report/common/run_log.h"
#include "support/unit.h"

#include <string.h>

#define BIN (64 * GV_MIB)

static void assert_range(uint64_t region_bytes, uint32_t first_bin, uint32_t last_bin,
                         uint64_t offset, uint64_t bytes)
{
    struct gv_evidence evidence = {.bin_bytes = BIN,
                                   .bin_count = (uint32_t)((region_bytes + BIN - 1) / BIN)};
    assert_int_equal(gv_failing_range(&evidence, region_bytes).bytes, 0);
    evidence.density[first_bin] = 1;
    evidence.density[last_bin] = 1000;
    struct gv_byte_range range = gv_failing_range(&evidence, region_bytes);
    assert_int_equal(range.offset, offset);
    assert_int_equal(range.bytes, bytes);
}

static void the_range_holds_every_error_and_outgrows_the_caches(void **state)
{
    (void)state;
    assert_range(16 * GV_GIB, 100, 100, 100 * BIN, GV_GIB);
    assert_range(16 * GV_GIB, 255, 255, 15 * GV_GIB, GV_GIB);
    assert_range(16 * GV_GIB, 10, 199, 10 * BIN, 190 * BIN);
    assert_range(2 * GV_GIB, 3, 3, 3 * BIN, GV_GIB / 2);
    /* The last bin is short. */
    assert_range(15 * GV_GIB + GV_MIB, 240, 240, 14 * GV_GIB, GV_GIB + GV_MIB);
}

/* Four rounds, which make one reading. */
static gpuvet_trend second_of(struct gv_following *following, uint64_t offset, uint64_t per_round)
{
    uint32_t readings = following->wrong_words_per_second.count;
    for (int i = 0; i < 4; i++) {
        assert_int_equal(following->wrong_words_per_second.count, readings);
        gv_following_add(following,
                         &(struct gv_followed_round){
                             {offset, GV_GIB}, 3 * GV_GIB, per_round, 0.25, readings + 1});
    }
    assert_true(gv_series_last(&following->wrong_words_per_second) == 4.0 * (double)per_round);
    return following->trend;
}

static void a_trend_is_a_change_that_chance_does_not_explain(void **state)
{
    (void)state;
    static const struct {
        uint64_t before;
        uint64_t after;
        gpuvet_trend trend;
    } cases[] = {
        {250, 100, GPUVET_TREND_FALLING},
        {250, 500, GPUVET_TREND_RISING},
        {5, 0, GPUVET_TREND_FALLING},
        {0, 5, GPUVET_TREND_RISING},
        {1, 2, GPUVET_TREND_STEADY},
        {0, 0, GPUVET_TREND_STEADY},
        {1000000, 1050000, GPUVET_TREND_STEADY},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        struct gv_following following = {0};
        for (int second = 0; second < 5; second++) {
            assert_int_equal(second_of(&following, 0, cases[i].before), GPUVET_TREND_STEADY);
        }
        assert_int_equal(second_of(&following, 0, cases[i].after), cases[i].trend);
        assert_int_equal(following.wrong_words, 20 * cases[i].before + 4 * cases[i].after);
        for (int second = 0; second < 20; second++) {
            second_of(&following, 0, cases[i].after);
        }
        assert_int_equal(following.trend, GPUVET_TREND_STEADY);
    }
}

static void another_range_or_speed_makes_no_trend(void **state)
{
    (void)state;
    struct gv_following following = {0};
    second_of(&following, 0, 10);
    assert_int_equal(second_of(&following, BIN, 1000), GPUVET_TREND_STEADY);
    gv_following_add(&following,
                     &(struct gv_followed_round){{BIN, GV_GIB}, 3 * GV_GIB, 1000, 1, 3});
    assert_true(gv_series_last(&following.wrong_words_per_second) == 1000);
    assert_int_equal(following.trend, GPUVET_TREND_STEADY);
}

static void keep_line(void *user, gpuvet_log_level level, const char *line)
{
    (void)level;
    gv_format(user, GV_REASON_SIZE, "%s", line);
}

static void the_log_gives_the_rate_and_the_range(void **state)
{
    (void)state;
    char line[GV_REASON_SIZE];
    gpuvet_progress progress = {
        .followed_offset = GV_GIB,
        .followed_bytes = GV_GIB,
        .wrong_words_per_second = 1204.4,
        .trend = GPUVET_TREND_FALLING,
    };
    gv_log_interval(&(struct gv_logger){.say = keep_line, .user = line}, &progress, 5);
    assert_non_null(strstr(line, "1,204 wrong words/s, falling, in 1 GiB from offset 0x40000000"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_range_holds_every_error_and_outgrows_the_caches),
        cmocka_unit_test(a_trend_is_a_change_that_chance_does_not_explain),
        cmocka_unit_test(another_range_or_speed_makes_no_trend),
        cmocka_unit_test(the_log_gives_the_rate_and_the_range),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
