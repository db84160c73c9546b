/* The statuses of the shader tests, as deqp-runner's results.csv has them. */
#include "model/names.h"
#include "os/file.h"
#include "report/common/describe.h"
#include "report/csv/render.h"

#include <inttypes.h>

static enum gv_baseline_status status_to_save(const struct gv_test_result *test)
{
    return test->expected == GV_EXPECT_FLAKE ? GV_EXPECT_FLAKE : gv_baseline_status_of(test);
}

/* Whether the run's own baseline lists a test for which the new one would have no status. */
static bool loses_lines(const struct gv_device_result *device)
{
    uint32_t kept = 0;
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        kept += test->expected != GV_EXPECT_NOTHING && status_to_save(test) != GV_EXPECT_NOTHING;
    }
    return kept < device->baseline_tests;
}

const char *gv_why_no_baseline(const struct gpuvet_report *report, const char *path)
{
    if (report->device_count != 1) {
        return "a baseline is of one device: choose it with --device";
    }
    const struct gv_device_result *device = &report->devices[0];
    bool is_whole = report->complete;
    bool has_shader_test = false;
    for (size_t i = 0; i < device->test_count; i++) {
        if (device->tests[i].kind == GV_KIND_SHADER) {
            has_shader_test = true;
            is_whole &= device->tests[i].status != GPUVET_TEST_NOT_RUN;
        }
    }
    if (!has_shader_test) {
        return "a baseline is of shader tests, and the run has none";
    }
    if (!is_whole) {
        return "the run did not reach every shader test, so it makes no baseline";
    }
    if (path && loses_lines(device) && gv_is_same_output(path, device->baseline)) {
        return "the baseline lists tests for which this run has no result, so it is not replaced; "
               "save under another name";
    }
    return NULL;
}

/* With no times, so that it changes only when a result or the driver does. */
void gv_render_baseline(struct gv_text *text, const struct gpuvet_report *report)
{
    const struct gv_device_result *device = &report->devices[0];
    gv_text_escapef(text, GV_ESCAPE_TERMINAL, "# gpuvet %s, seed 0x%016" PRIx64 ", %s, %s",
                    report->tool_version, report->seed, device->identity.name,
                    gv_describe_driver(&device->identity).text);
    gv_text_add(text, "\n");
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (test->kind == GV_KIND_SHADER) {
            enum gv_baseline_status status = status_to_save(test);
            gv_text_escape(text, GV_ESCAPE_TERMINAL, test->name);
            gv_text_printf(text, ",%s\n", gv_name_of(&gv_baseline_status_names, status));
        }
    }
}
