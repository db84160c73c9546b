#include "harness/cases/case_runner.h"

static bool is_supported(const struct gv_capabilities *device, uint32_t member,
                         char reason[GV_REASON_SIZE])
{
    (void)device;
    (void)member;
    gv_format(reason, GV_REASON_SIZE, "this family has no tests yet");
    return false;
}

const struct gv_suite gv_suite_shader_cooperative_matrix = {.name =
                                                                "shader.cooperative-matrix.none",
                                                            .summary = "",
                                                            GV_CASE_TEST,
                                                            .is_supported = is_supported,
                                                            .estimated_seconds = 1};
