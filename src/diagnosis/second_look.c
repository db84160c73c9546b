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

enum gv_sweep_route gv_choose_second_look(const struct gv_device_result *device)
{
    bool shaders_err = gv_has_bad_cores(device) || gv_has_finding(device, GV_FINDING_DRIVER);
    if (gv_has_finding(device, GV_FINDING_LINK)) {
        return !shaders_err && were_cut_short(device) ? GV_ROUTE_UNCHECKED_SHADERS
                                                      : GV_ROUTE_SHADERS;
    }
    struct gv_error_summary errors;
    gv_summarize_errors(&errors, device);
    bool is_in_doubt = errors.cores_are_suspect && errors.tests_failed > 0;
    return is_in_doubt || (shaders_err && were_cut_short(device)) ? GV_ROUTE_COPIES
                                                                  : GV_ROUTE_SHADERS;
}

void gv_begin_second_look(struct gv_device_result *again, enum gv_sweep_route route, uint64_t bytes)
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

struct gv_second_look gv_judge_second_look(struct gv_device_result *again)
{
    struct gv_second_look look = {0};
    again->finding_count = 0;
    if (gv_find_memory_faults(again) != GV_BAD_MEMORY) {
        return look;
    }
    look.finding_count = GV_MIN(again->finding_count, GV_SECOND_LOOK_FINDINGS);
    for (uint32_t i = 0; i < look.finding_count; i++) {
        look.findings[i] = again->findings[i];
        GV_FORMAT(look.findings[i].evidence,
                  "Another fault spoilt the memory tests, so %s was tested again, %s. %s",
                  gv_size_text(again->tested_bytes).text,
                  again->route == GV_ROUTE_COPIES ? "by copies in place of shaders"
                                                  : "without the self-checks that cross the link",
                  again->findings[i].evidence);
    }
    return look;
}
