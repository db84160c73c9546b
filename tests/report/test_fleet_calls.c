/* A fleet that is judged, given more reports, and judged again, as only a program can. */
#include "report/fleet/rows.h"
#include "support/unit.h"

#include <string.h>

static void add_pass(gpuvet_fleet *fleet, const char *host, uint32_t cores)
{
    struct gpuvet_report *report = gv_report_create(1);
    assert_non_null(report);
    GV_FORMAT(report->host, "%s", host);
    report->outcome.verdict = GPUVET_VERDICT_PASS;
    report->devices[0].outcome.verdict = GPUVET_VERDICT_PASS;
    report->devices[0].identity.type = GPUVET_DEVICE_DISCRETE;
    report->devices[0].core_count = cores;
    gv_fleet_add_report(fleet, host, report);
    gpuvet_report_destroy(report);
}

static void each_verdict_is_of_all_reports_so_far(void **state)
{
    (void)state;
    char devices[] = "host:b";
    gpuvet_fleet_options options = {sizeof options, .strict = true, .devices = devices};
    gpuvet_fleet *fleet = NULL;
    assert_int_equal(gpuvet_fleet_create_with(&options, &fleet, NULL), GPUVET_OK);
    memset(devices, 0, sizeof devices);
    add_pass(fleet, "a", 80);
    assert_int_equal(gpuvet_fleet_verdict(fleet), GPUVET_VERDICT_NOT_TESTED);
    add_pass(fleet, "b", 72);
    assert_int_equal(gpuvet_fleet_verdict(fleet), GPUVET_VERDICT_FAIL);
    add_pass(fleet, "c", 72);
    assert_int_equal(gpuvet_fleet_verdict(fleet), GPUVET_VERDICT_PASS);
    gpuvet_fleet_destroy(fleet);
}

static void bad_options_make_no_fleet(void **state)
{
    (void)state;
    const gpuvet_fleet_options unsized = {0};
    const gpuvet_fleet_options malformed = {sizeof malformed, .devices = "0,first"};
    const gpuvet_fleet_options *const cases[] = {NULL, &unsized, &malformed};
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        gpuvet_fleet *fleet = NULL;
        assert_int_equal(gpuvet_fleet_create_with(cases[i], &fleet, NULL), GPUVET_ERROR_USAGE);
        assert_null(fleet);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_verdict_is_of_all_reports_so_far),
        cmocka_unit_test(bad_options_make_no_fleet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
