#include "base/figures.h"
#include "base/text_buffer.h"
#include "support/unit.h"

#include <math.h>

#define FFFD "\xef\xbf\xbd"

static void assert_escaped(enum gv_escape escape, const char *raw, const char *expected)
{
    struct gv_text text = {0};
    gv_text_escape(&text, escape, raw);
    assert_string_equal(gv_text_string(&text), expected);
    gv_text_finish(&text);
}

static void controls_are_spelled_out(void **state)
{
    (void)state;
    assert_escaped(GV_ESCAPE_TERMINAL, "\x1b[2J\r\n\x7f", "\\x1b[2J\\x0d\\x0a\\x7f");
    assert_escaped(GV_ESCAPE_TERMINAL, "\xc2\x9b\xe2\x80\xa8", "\\u009b\\u2028");
    assert_escaped(GV_ESCAPE_MARKUP, "<a b='\"'>&\x01\xef\xbf\xbf",
                   "&lt;a b=&#39;&quot;&#39;&gt;&amp;\\x01\\uffff");
    assert_escaped(GV_ESCAPE_LABEL, "\"\\\n", "\\\"\\\\\\\\x0a");
    assert_escaped(GV_ESCAPE_UTF8, "\x1b<\n", "\x1b<\n");
}

static void only_invalid_utf8_is_replaced(void **state)
{
    (void)state;
    const char *valid = "\xc3\xa9\xe2\x84\xa2\xf0\x9f\x90\xa2\xf4\x8f\xbf\xbd";
    assert_escaped(GV_ESCAPE_TERMINAL, valid, valid);
    assert_escaped(GV_ESCAPE_UTF8, "\x9b", FFFD);
    assert_escaped(GV_ESCAPE_UTF8, "\xc0\x9b", FFFD FFFD);                   /* an overlong ESC */
    assert_escaped(GV_ESCAPE_UTF8, "\xed\xa0\x80", FFFD FFFD FFFD);          /* a surrogate */
    assert_escaped(GV_ESCAPE_UTF8, "\xf4\x90\x80\x80", FFFD FFFD FFFD FFFD); /* past U+10FFFF */
    assert_escaped(GV_ESCAPE_MARKUP, "\xe2\x84<", FFFD FFFD "&lt;");
}

static void figures_read_as_people_write_them(void **state)
{
    (void)state;
    assert_string_equal(gv_count(UINT64_MAX).text, "18,446,744,073,709,551,615");
    assert_string_equal(gv_count_of(1000, "pass").text, "1,000 passes");
    assert_string_equal(gv_count_of(1, "word").text, "1 word");
    assert_string_equal(gv_decimal(-2.5, 2).text, "-2.50");
    assert_string_equal(gv_decimal(1e300, 1).text, "1.0e+300");
    assert_string_equal(gv_decimal(HUGE_VAL, 1).text, "infinite");
    assert_string_equal(gv_duration(303).text, "5 min 3 s");
    assert_string_equal(gv_duration(28860).text, "8 h 1 min");
    assert_string_equal(gv_speed(2950.4e9).text, "2950 GB/s");
}

static void coverage_is_never_overstated(void **state)
{
    (void)state;
    assert_string_equal(gv_percent(99999, 100000).text, "99.9%");
    assert_string_equal(gv_percent(1, 100000).text, "under 0.1%");
    assert_string_equal(gv_percent(7, 7).text, "100.0%");
}

static void timestamps_become_unix_time(void **state)
{
    (void)state;
    assert_int_equal(gv_unix_time("1970-01-01T00:00:00Z"), 0);
    assert_int_equal(gv_unix_time("2000-02-29T23:59:59Z"), 951868799);
    assert_int_equal(gv_unix_time("2038-01-19T03:14:08Z"), INT64_C(2147483648));
    assert_true(gv_unix_time("2026-01-31") < 0);
    assert_true(gv_unix_time("2026-01-31T08:00:\"0Z") < 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_are_spelled_out),
        cmocka_unit_test(only_invalid_utf8_is_replaced),
        cmocka_unit_test(figures_read_as_people_write_them),
        cmocka_unit_test(coverage_is_never_overstated),
        cmocka_unit_test(timestamps_become_unix_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
