/* A program that embeds the library may have set any locale. */
#include "report/read.h"
#include "report/sample.h"
#include "support/unit.h"

#include <locale.h>

static void a_decimal_comma_changes_no_format(void **state)
{
    (void)state;
    gpuvet_report *report = sample_report();
    for (int format = 0; format <= GPUVET_FORMAT_WARNINGS; format++) {
        assert_non_null(setlocale(LC_ALL, "C"));
        struct gv_text expected = render(report, (gpuvet_format)format);

        assert_non_null(setlocale(LC_ALL, "de_DE.UTF-8"));
        assert_string_equal(localeconv()->decimal_point, ",");
        struct gv_text json = render(report, GPUVET_FORMAT_JSON);
        gpuvet_report *copy = NULL;
        assert_int_equal(gv_read_bytes(json.bytes, json.count, &copy, NULL), GPUVET_OK);
        struct gv_text actual = render(copy, (gpuvet_format)format);
        assert_string_equal(actual.bytes, expected.bytes);

        gpuvet_report_destroy(copy);
        gv_text_finish(&actual);
        gv_text_finish(&json);
        gv_text_finish(&expected);
    }
    gpuvet_report_destroy(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_decimal_comma_changes_no_format)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
