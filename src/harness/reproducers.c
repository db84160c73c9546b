#include "harness/reproducers.h"

#include "harness/result_sink.h"
#include "reproducer/needs.h"
#include "reproducer/save.h"

#include <inttypes.h>

bool gv_wants_reproducer(const struct gv_test_context *test)
{
    if (!test->parameters || !test->parameters->reproducers[0] || !test->pass_result) {
        return false;
    }
    const struct gv_test_result *result = gv_result_so_far(test);
    return result->kind == GV_KIND_SHADER && !gv_has_tried_reproducer(result);
}

void gv_add_needs_of_test(const struct gv_test_context *test, struct gv_reproducer *reproducer)
{
    struct gv_capabilities device = *test->capabilities;
    for (int i = GV_FEATURE_NONE + 1; test->is_supported && i < GV_FEATURE_COUNT; i++) {
        char reason[GV_REASON_SIZE];
        device.has[i] = false;
        reproducer->needs[i] |= !test->is_supported(&device, test->member, reason);
        device.has[i] = test->capabilities->has[i];
    }
}

static void record(struct gv_test_context *test, const char *path, const char *reason)
{
    struct gv_test_result found = {0};
    struct gv_error_details *details = gv_test_details(&found);
    if (details) {
        GV_FORMAT(details->reproducer, "%s", path);
        GV_FORMAT(details->no_reproducer, "%s", reason);
        gv_record(test, &found);
    }
}

void gv_note_no_reproducer(struct gv_test_context *test, const char *reason)
{
    if (gv_wants_reproducer(test)) {
        record(test, "", reason);
    }
}

void gv_keep_reproducer(struct gv_test_context *test, struct gv_reproducer *reproducer,
                        struct gv_origin origin)
{
    GV_FORMAT(reproducer->test, "%s", gv_result_so_far(test)->name);
    gv_add_evident_needs(reproducer);
    origin.device = &test->sink->result.identity;
    origin.known_defect = test->known_defect;
    GV_FORMAT(origin.replay, "%s --test %s --first-pass %" PRIu64,
              test->sink->result.shader_replay_base, reproducer->test, test->pass);
    char path[GV_PATH_SIZE];
    int error = gv_save_reproducer(test->parameters->reproducers, reproducer, &origin, path);
    char reason[GV_REASON_SIZE] = "";
    if (error) {
        GV_FORMAT(reason, "it could not be saved: %s", strerror(error));
    }
    record(test, error ? "" : path, reason);
    gv_gpu_heartbeat(test->gpu);
}

void gv_save_crash_reproducer(struct gv_test_context *test, const struct gv_pipeline_spec *spec,
                              const char *failure)
{
    if (!gv_wants_reproducer(test)) {
        return;
    }
    struct gv_reproducer reproducer = {0};
    if (gv_set_pipeline(&reproducer, spec)) {
        GV_FORMAT(reproducer.subject, "%s", failure);
        gv_add_needs_of_test(test, &reproducer);
        gv_keep_reproducer(test, &reproducer, (struct gv_origin){.form = GV_FORM_PIPELINE});
    } else {
        record(test, "", "the host is out of memory");
    }
    gv_reproducer_finish(&reproducer);
}
