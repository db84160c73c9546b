/* The limit on the list of wrong words, and the CSV made of it. */
#include "model/report.h"
#include "report/sample.h"
#include "support/unit.h"

#include <string.h>

static void a_full_list_keeps_its_first_words_and_later_tests_their_samples(void **state)
{
    (void)state;
    gpuvet_report *report = sample_report();
    struct gv_device_result *device = &report->devices[0];
    for (uint64_t i = 0; i < 100010; i++) {
        gv_word_list_add(&device->word_list, 1, &(struct gv_word_error){.offset = 4 * i});
    }
    gpuvet_report *copy = gv_report_create(1);
    assert_true(gv_device_result_copy(&copy->devices[0], device));
    gpuvet_report_destroy(report);

    gpuvet_device_result result = {.struct_size = sizeof result};
    assert_int_equal(gpuvet_report_get_device(copy, 0, &result), GPUVET_OK);
    assert_int_equal(result.listed_words, 100001);
    struct gv_text csv = render(copy, GPUVET_FORMAT_ERRORS_CSV);
    uint64_t lines = 0;
    for (size_t i = 0; i < csv.count; i++) {
        lines += csv.bytes[i] == '\n';
    }
    assert_int_equal(lines, 1 + result.listed_words);
    const char *last_listed = strstr(csv.bytes, ",0x0000061a7c,");
    assert_non_null(last_listed);
    assert_string_equal(strchr(last_listed, '\n') + 1,
                        "2,0000:41:00.0,bandwidth.copy,7,3,0.500,region,0x1180000004,0x80000001,"
                        "0x80002001,0x00002000,1,1,1,0x0180000004,0\n");
    gv_text_finish(&csv);
    gpuvet_report_destroy(copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_list_keeps_its_first_words_and_later_tests_their_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
