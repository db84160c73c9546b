/* A bad core, driver or link can spoil the memory tests, and so hide bad memory. */
#include "diagnosis/diagnosis.h"
#include "diagnosis/error_summary.h"
#include "diagnosis/rules.h"

#include <stdlib.h>
#include <string.h>

static bool were_cut_short(const struct gv_device_result *device)
{
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].kind == GV_KIND_MEMORY && device->tests[i].was_cut_short) {
            return true;
        }
    }
    /* The first sweep, which is no test's, has failed. */
    return device->tested_bytes == 0;
}

enum gv_sweep_route gv_choose_retest(const struct gv_device_result *device)
{
    bool shaders_err = gv_has_bad_cores(device) || gv_has_finding(device, GV_FINDING_DRIVER);
    if (gv_has_finding(device, GV_FINDING_LINK)) {
        return !shaders_err && were_cut_short(device) ? GV_ROUTE_UNCHECKED_SHADERS
                                                      : GV_ROUTE_SHADERS;
    }
    struct gv_error_summary errors;
    gv_summarize_errors(&errors, device);
    bool is_in_doubt = (errors.arithmetic_errs || errors.accesses_err) && errors.tests_failed > 0;
    return is_in_doubt || (shaders_err && were_cut_short(device)) ? GV_ROUTE_COPIES
                                                                  : GV_ROUTE_SHADERS;
}

void gv_begin_retest(struct gv_device_result *again, enum gv_sweep_route route, uint64_t bytes)
{
    again->route = route;
    again->tested_bytes = bytes;
    again->examination = (struct gv_examination){0};
    for (struct gv_test_result *test = again->tests; test < again->tests + again->test_count;
         test++) {
        /* The tests of the cores stay, to tell whether shaders can be trusted. */
        if (test->kind != GV_KIND_COMPUTE) {
            struct gv_test_result blank = {.kind = test->kind};
            memcpy(blank.name, test->name, sizeof blank.name);
            free(test->details);
            *test = blank;
        }
    }
}

struct gv_retest gv_judge_retest(struct gv_device_result *again)
{
    struct gv_retest retest = {.route = again->route};
    again->finding_count = 0;
    if (gv_find_memory_faults(again) != GV_BAD_MEMORY) {
        return retest;
    }
    retest.finding_count = GV_MIN(again->finding_count, GV_RETEST_FINDINGS);
    for (uint32_t i = 0; i < retest.finding_count; i++) {
        retest.findings[i] = again->findings[i];
        GV_FORMAT(
            retest.findings[i].evidence,
            "Another fault disturbed the memory tests, so the first %s was tested again, %s. %s",
            gv_size_text(again->tested_bytes).text,
            again->route == GV_ROUTE_COPIES ? "by copies in place of shaders"
                                            : "without the self-checks that cross the link",
            again->findings[i].evidence);
    }
    return retest;
}

/* Whether a later test has shown a fault on the retest's own route. */
static bool was_spoilt(const struct gv_device_result *device)
{
    if (device->retest.route == GV_ROUTE_COPIES) {
        return device->link.in_host_copies > 0;
    }
    struct gv_error_summary errors;
    gv_summarize_errors(&errors, device);
    return errors.accesses_err;
}

/* Kinds that are given for want of evidence. */
static bool is_vague(enum gv_finding_kind kind)
{
    return kind == GV_FINDING_UNKNOWN || kind == GV_FINDING_TRANSIENT ||
           kind == GV_FINDING_WEAK_CELL;
}

bool gv_add_retest(struct gv_device_result *device, uint32_t first)
{
    const struct gv_retest *retest = &device->retest;
    if (retest->finding_count == 0 || was_spoilt(device)) {
        return false;
    }
    uint32_t end = device->finding_count;
    device->finding_count = first;
    for (uint32_t i = first; i < end; i++) {
        if (!is_vague(device->findings[i].kind)) {
            device->findings[device->finding_count++] = device->findings[i];
        }
    }
    for (uint32_t i = 0; i < retest->finding_count; i++) {
        if (!gv_has_finding(device, retest->findings[i].kind)) {
            gv_add_finding(device, &retest->findings[i]);
        }
    }
    return true;
}
