/* The statuses of the shader tests, as deqp-runner's results.csv has them. */
#include "model/names.h"
#include "report/common/describe.h"
#include "report/csv/render.h"

#include <inttypes.h>

const char *gv_why_no_baseline(const struct gpuvet_report *report)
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
    return is_whole ? NULL : "the run did not reach every shader test, so it makes no baseline";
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
            enum gv_baseline_status status =
                test->expected == GV_EXPECT_FLAKE ? GV_EXPECT_FLAKE : gv_baseline_status_of(test);
            gv_text_escape(text, GV_ESCAPE_TERMINAL, test->name);
            gv_text_printf(text, ",%s\n", gv_name_of(&gv_baseline_status_names, status));
        }
    }
}
