#include "base/macros.h"
#include "cli/values.h"

#include "seeded.h"
#include "support/unit.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define MIB (UINT64_C(1) << 20)
#define GIB (UINT64_C(1) << 30)

enum {
    ROUNDS = 20000
};

static uint64_t bytes_of(const char *text)
{
    struct gv_size size;
    const char *problem = gv_parse_size(text, &size);
    if (problem) {
        fail_msg("'%s' %s", text, problem);
    }
    assert_false(size.max);
    assert_true(size.percent == 0);
    return size.bytes;
}

static double seconds_of(const char *text)
{
    double seconds = 0;
    const char *problem = gv_parse_duration(text, &seconds);
    if (problem) {
        fail_msg("'%s' %s", text, problem);
    }
    return seconds;
}

static void expect_problem(const char *text, const char *problem, const char *expected)
{
    if (!problem || !strstr(problem, expected)) {
        fail_msg("'%s' %s, but should be refused for '%s'", text, problem ? problem : "is accepted",
                 expected);
    }
}

static void sizes_are_read_as_people_mean_them(void **state)
{
    (void)state;
    const char *const eight[] = {"8g", "8G", "8GB", "8 GiB", "8gib", " 8 Gb ", "8192", "8.0G"};
    for (size_t i = 0; i < GV_COUNT_OF(eight); i++) {
        assert_int_equal(bytes_of(eight[i]), 8 * GIB);
    }
    assert_int_equal(bytes_of("1.5GiB"), 1536 * MIB);
    assert_int_equal(bytes_of(".5"), MIB / 2);
    assert_int_equal(bytes_of("010"), 10 * MIB);
    assert_int_equal(bytes_of("0.1K"), 103);
    assert_int_equal(bytes_of("1.00000000000000000000000000001K"), 1025);
    assert_int_equal(bytes_of("9223372036854775807B"), INT64_MAX);

    struct gv_size size;
    assert_null(gv_parse_size("MAX", &size));
    assert_true(size.max && size.bytes == 0);
    assert_null(gv_parse_size("12.5 %", &size));
    assert_true(size.percent == 12.5 && size.bytes == 0 && !size.max);
}

static void bad_sizes_are_refused_with_the_cause(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"1,5G", "comma"},  {"1,024", "comma"},
        {"-1", "negative"}, {"-0.5G", "negative"},
        {"0", "zero"},      {"0.0%", "zero"},
        {"100.1%", "100%"}, {"8X", "unit"},
        {"8GiBs", "unit"},  {"1e3", "unit"},
        {"0x10", "unit"},   {"8388608T", "large"},
        {"", "read"},       {"G", "read"},
        {"1.", "read"},     {"1.2.3", "read"},
        {"8G 1", "read"},   {"maximum", "read"},
        {"nan", "read"},    {"18446744073709551617", "large"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        struct gv_size size;
        expect_problem(cases[i][0], gv_parse_size(cases[i][0], &size), cases[i][1]);
    }
}

/* Any number, in any spelling of any unit, is exact or is refused as too large: it never wraps. */
static void sizes_never_wrap(void **state)
{
    (void)state;
    const char *const suffixes[] = {"", "B", "b", "iB", "ib", "IB"};
    uint64_t seed = 1;
    unsigned refused = 0;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t whole = next_random(&seed) >> random_below(&seed, 64);
        unsigned eighths = 1 + (unsigned)random_below(&seed, 7);
        unsigned unit = (unsigned)random_below(&seed, 4);
        unsigned shift = 10 * (unit + 1);
        const char *letters = random_below(&seed, 2) ? "KMGT" : "kmgt";
        const char *space = random_below(&seed, 2) ? " " : "";
        char text[64];
        snprintf(text, sizeof text, "%" PRIu64 ".%03u%s%c%s", whole, eighths * 125, space,
                 letters[unit], suffixes[random_below(&seed, GV_COUNT_OF(suffixes))]);
        if (whole >> (63 - shift) == 0) {
            assert_int_equal(bytes_of(text), whole << shift | (uint64_t)eighths << (shift - 3));
        } else {
            struct gv_size size;
            expect_problem(text, gv_parse_size(text, &size), "large");
            refused++;
        }
    }
    assert_in_range(refused, ROUNDS / 4, 3 * ROUNDS / 4);
}

static void durations_are_read_as_people_mean_them(void **state)
{
    (void)state;
    const char *const ninety_minutes[] = {"5400",  "5400s",    "90m",       "90 MIN",
                                          "1h30m", "1h 30min", "1.5 hours", "0.0625d"};
    for (size_t i = 0; i < GV_COUNT_OF(ninety_minutes); i++) {
        assert_true(seconds_of(ninety_minutes[i]) == 5400);
    }
    assert_true(seconds_of("250ms") == 0.25);

    const char *const cases[][2] = {
        {"0", "zero"},       {"0h0m", "zero"},
        {"-5s", "negative"}, {"1h-5m", "negative"},
        {"1,5h", "comma"},   {"5x", "unit"},
        {"1h30", "read"},    {"1m1h", "read"},
        {"1s1s", "read"},    {"1:30", "read"},
        {"inf", "read"},     {"", "read"},
        {"99999d", "large"}, {"99999999999999999999", "large"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        double seconds = 0;
        expect_problem(cases[i][0], gv_parse_duration(cases[i][0], &seconds), cases[i][1]);
    }
}

static void a_duration_is_the_sum_of_its_parts(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS; round++) {
        unsigned total = 1 + (unsigned)(next_random(&seed) >> (35 + random_below(&seed, 28)));
        char text[64];
        snprintf(text, sizeof text, "%ud%uh %um%us", total / 86400, total / 3600 % 24,
                 total / 60 % 60, total % 60);
        assert_true(seconds_of(text) == total);
        snprintf(text, sizeof text, "%u.%03u", total / 1000, total % 1000);
        assert_true(fabs(seconds_of(text) * 1000 - total) < 1e-6);
    }
}

static void integers_survive_both_bases(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        uint64_t number = next_random(&seed) >> random_below(&seed, 64);
        char text[64];
        snprintf(text, sizeof text, round % 2 ? "%" PRIu64 : "0x%" PRIX64, number);
        uint64_t value = 0;
        assert_null(gv_parse_integer(text, number, &value));
        assert_int_equal(value, number);
        if (number > 0) {
            expect_problem(text, gv_parse_integer(text, number - 1, &value), "large");
        }
    }
    const char *const cases[][2] = {
        {"18446744073709551616", "large"},
        {"0x10000000000000000", "large"},
        {"-1", "negative"},
        {"0x", "read"},
        {"1.5", "read"},
        {"12a", "read"},
        {"1 2", "read"},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        uint64_t value = 0;
        expect_problem(cases[i][0], gv_parse_integer(cases[i][0], UINT64_MAX, &value), cases[i][1]);
    }
}

static void patterns_quantities_and_positions(void **state)
{
    (void)state;
    uint32_t word = 0;
    assert_null(gv_parse_word("10", &word));
    assert_int_equal(word, 16);
    assert_null(gv_parse_word("0XdeadBEEF", &word));
    assert_int_equal(word, 0xdeadbeef);
    expect_problem("100000000", gv_parse_word("100000000", &word), "large");

    double value = 0;
    assert_null(gv_parse_quantity("850.5 gb/s", "GB/s", &value));
    assert_true(value == 850.5);
    expect_problem("185F", gv_parse_quantity("185F", "C", &value), "unit");
    expect_problem("0", gv_parse_quantity("0", "C", &value), "zero");

    uint64_t offset = 0;
    assert_null(gv_parse_bit_position("0x1000000b:31", &offset, &word));
    assert_true(offset == 0x1000000b && word == 31);
    assert_null(gv_parse_bit_position("65G:0", &offset, &word));
    assert_true(offset == 65 * GIB && word == 0);
    assert_null(gv_parse_bit_position("0:7", &offset, &word));
    assert_true(offset == 0 && word == 7);
    expect_problem("4:32", gv_parse_bit_position("4:32", &offset, &word), "31");
    expect_problem("4", gv_parse_bit_position("4", &offset, &word), "no bit");
    expect_problem("-4:1", gv_parse_bit_position("-4:1", &offset, &word), "negative");
}

/* Whatever is accepted is in range, and had no sign or comma to misread. */
static void noise_is_refused_or_sane(void **state)
{
    (void)state;
    const char alphabet[] = "0011599..,- %kKmMgGiBsShdxe:\xff";
    uint64_t seed = 4;
    unsigned accepted = 0;
    for (int round = 0; round < 10 * ROUNDS; round++) {
        char text[12] = {0};
        for (size_t i = random_below(&seed, sizeof text); i-- > 0;) {
            text[i] = alphabet[random_below(&seed, sizeof alphabet - 1)];
        }
        struct gv_size size;
        if (!gv_parse_size(text, &size)) {
            assert_int_equal((size.bytes > 0) + (size.percent > 0) + size.max, 1);
            assert_true(size.percent <= 100 && size.bytes <= INT64_MAX);
            assert_null(strpbrk(text, ",-:xe"));
            accepted++;
        }
        double seconds = 0;
        if (!gv_parse_duration(text, &seconds)) {
            assert_true(seconds > 0 && seconds <= 1e9);
            assert_null(strpbrk(text, ",-:x%"));
            accepted++;
        }
    }
    assert_true(accepted > ROUNDS / 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sizes_are_read_as_people_mean_them),
        cmocka_unit_test(bad_sizes_are_refused_with_the_cause),
        cmocka_unit_test(sizes_never_wrap),
        cmocka_unit_test(durations_are_read_as_people_mean_them),
        cmocka_unit_test(a_duration_is_the_sum_of_its_parts),
        cmocka_unit_test(integers_survive_both_bases),
        cmocka_unit_test(patterns_quantities_and_positions),
        cmocka_unit_test(noise_is_refused_or_sane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
