#include "harness/reproducers.h"

#include "harness/result_sink.h"
#include "reproducer/needs.h"
#include "reproducer/save.h"
#include "spirv/case_shader.h"

#include <inttypes.h>

enum {
    BLANK_WORDS = 1 << 19 /* more than any work group of a case shader reaches */
};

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

/* Some drivers compile a shader only when it first runs. So it gets one work group of cases that
 * are all zeros, unless it needs an image or addresses, or is no shader of cases. */
static void add_blank_dispatch(struct gv_reproducer *reproducer)
{
    const struct gv_layout *layout = &reproducer->layout;
    uint32_t invocations = gv_group_invocations(reproducer);
    bool can_run = invocations > 0 && layout->push_bytes == 4 * GV_PUSH_WORDS &&
                   !reproducer->needs[GV_FEATURE_BUFFER_ADDRESSES];
    for (size_t i = GV_BUFFER_BINDINGS; i < GV_BINDINGS; i++) {
        can_run = can_run && layout->bindings[i] == GV_DESCRIPTOR_NONE;
    }
    if (!can_run) {
        return;
    }
    for (size_t i = 0; i < GV_BUFFER_BINDINGS; i++) {
        enum gv_descriptor kind = layout->bindings[i];
        reproducer->buffers[i] = (struct gv_saved_buffer){
            .count = kind == GV_DESCRIPTOR_UNIFORM ? GV_UNIFORM_BYTES / 4
                     : kind                        ? BLANK_WORDS
                                                   : 0,
            .is_on_device = kind == GV_DESCRIPTOR_BUFFER && i > GV_RECEIPT_BINDING};
    }
    reproducer->buffers[GV_RECEIPT_BINDING].count = invocations;
    reproducer->groups[0] = reproducer->groups[1] = reproducer->groups[2] = 1;
    reproducer->push[GV_PUSH_NONCE] = GV_SAVED_NONCE;
    reproducer->push[GV_PUSH_COUNT] = invocations;
}

void gv_save_crash_reproducer(struct gv_test_context *test, const struct gv_pipeline_spec *spec,
                              const char *failure, bool was_compiling)
{
    if (!gv_wants_reproducer(test)) {
        return;
    }
    struct gv_reproducer reproducer = {0};
    if (!gv_set_pipeline(&reproducer, spec)) {
        record(test, "", "the host is out of memory");
        return;
    }
    GV_FORMAT(reproducer.subject, "%s", failure);
    gv_add_needs_of_test(test, &reproducer);
    gv_add_evident_needs(&reproducer);
    add_blank_dispatch(&reproducer);
    if (was_compiling || gv_is_dispatched(&reproducer)) {
        gv_keep_reproducer(test, &reproducer, (struct gv_origin){.form = GV_FORM_PIPELINE});
    } else {
        record(test, "", "its shader cannot run without the test's image or addresses");
    }
    gv_reproducer_finish(&reproducer);
}
