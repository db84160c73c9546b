#include "harness/rerun.h"

#include "harness/result_sink.h"

#include <math.h>

static uint32_t recorded_samples(const struct gv_test_context *test)
{
    const struct gv_error_details *details = gv_result_so_far(test)->details;
    return details ? details->case_count : 0;
}

struct gv_case_error *gv_sample_case(const struct gv_test_context *test,
                                     struct gv_case_findings *findings, uint32_t index,
                                     uint32_t limit)
{
    if (recorded_samples(test) + findings->sample_count >= limit ||
        !gv_test_details(&findings->found)) {
        return NULL;
    }
    gv_test_sample_case(&findings->found,
                        &(struct gv_case_error){.ulp = (double)NAN, .core = GV_NO_CORE});
    findings->sampled[findings->sample_count] = index;
    return &findings->found.details->cases[findings->sample_count++];
}

enum gv_status gv_record_and_rerun(struct gv_test_context *test, struct gv_case_findings *findings,
                                   struct gv_rerun rerun)
{
    uint32_t first_sample = recorded_samples(test);
    gv_record(test, &findings->found);
    if (findings->sample_count == 0 && !rerun.always) {
        return GV_OK;
    }
    GV_TRY(rerun.run(rerun.user));
    for (uint32_t i = 0; i < findings->sample_count; i++) {
        bool is_same = rerun.is_same(rerun.user, i);
        gv_sink_note_repeat(test, first_sample + i, is_same ? GV_REPEAT_SAME : GV_REPEAT_DIFFERENT);
    }
    return GV_OK;
}
