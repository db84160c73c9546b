#include "diagnosis/wrong_work.h"

/* An error that depends on the data may spare some cores by chance, so most of them will do. */
static bool names_most_cores(const struct gv_wrong_work *work)
{
    return work->test->cores_seen > 1 && work->evidence.cores.count > work->test->cores_seen / 2;
}

bool gv_names_few_cores(const struct gv_wrong_work *work)
{
    return work->evidence.cores.count > 0 &&
           work->evidence.cores.count <= work->test->cores_seen / 2;
}

/* Of errors that neither came back elsewhere nor agreed with each other. */
static enum gv_sign sign_of_passing_errors(const struct gv_wrong_work *work)
{
    const struct gv_case_evidence *evidence = &work->evidence;
    bool is_shader = work->test->kind == GV_KIND_SHADER;
    bool is_widespread = evidence->widespread > evidence->wrong / 2 || names_most_cores(work);
    if (gv_names_few_cores(work) && !is_widespread) {
        return GV_SIGN_STRAY;
    }
    if (evidence->recurrences[GV_RECURS_SELDOM] + work->different == 0) {
        return is_shader || is_widespread ? GV_SIGN_UNCLEAR : GV_SIGN_PARTIAL;
    }
    bool may_be_a_race = gv_work_has(work, GV_TRAIT_TESTS_SYNCHRONIZATION) &&
                         (is_shader || evidence->wrong_groups > GV_MAX_STRAY_GROUPS);
    /* What repeats only in its place may depend on an address or an id. */
    bool keeps_its_place = work->same > 0 && work->different == 0 && (is_shader || is_widespread);
    if (may_be_a_race || keeps_its_place) {
        return GV_SIGN_UNCLEAR;
    }
    return is_widespread ? GV_SIGN_CHIP : GV_SIGN_STRAY;
}

static enum gv_sign sign_of(const struct gv_wrong_work *work)
{
    const uint32_t *recurrences = work->evidence.recurrences;
    if (recurrences[GV_RECURS_ALIKE] + recurrences[GV_RECURS_FIXED] > 0) {
        return GV_SIGN_DRIVER;
    }
    if (recurrences[GV_RECURS_VARIED] > 0) {
        return gv_work_has(work, GV_TRAIT_TESTS_SYNCHRONIZATION) ? GV_SIGN_DRIVER : GV_SIGN_ERRATIC;
    }
    if (recurrences[GV_RECURS_LOCALLY] > 0) {
        return names_most_cores(work) ? GV_SIGN_UNCLEAR : GV_SIGN_CORE;
    }
    if (work->evidence.matches > 0 && !names_most_cores(work)) {
        return GV_SIGN_CORE;
    }
    return sign_of_passing_errors(work);
}

/* The sweeps that compute keep no more than this. */
static struct gv_case_evidence evidence_from_totals(const struct gv_test_result *test)
{
    struct gv_case_evidence evidence = {
        .wrong = test->wrong_cases,
        .widespread = gv_is_most(test->wrong_cases, test->cases) ? test->wrong_cases : 0,
    };
    for (uint32_t i = 0; test->details && i < test->details->core_count; i++) {
        gv_core_set_add(&evidence.cores, test->details->cores[i].core);
    }
    return evidence;
}

bool gv_get_wrong_work(const struct gv_test_result *test, uint32_t number,
                       struct gv_wrong_work *work)
{
    const struct gv_error_details *details = test->details;
    uint32_t origins = details ? details->origin_count : 0;
    if (test->wrong_cases == 0 || number >= GV_MAX(origins, 1)) {
        return false;
    }
    *work = (struct gv_wrong_work){
        .test = test,
        .traits = gv_traits_of(test->name),
        .evidence = origins ? details->case_evidence[number] : evidence_from_totals(test),
    };
    if (work->evidence.origin) {
        unsigned flags = work->traits.flags;
        work->traits = gv_traits_of(work->evidence.origin);
        work->traits.flags |= flags;
    }
    for (uint32_t i = 0; details && i < details->case_count; i++) {
        work->same += details->cases[i].repeats == GV_REPEAT_SAME;
        work->different += details->cases[i].repeats == GV_REPEAT_DIFFERENT;
    }
    work->sign = sign_of(work);
    return true;
}
