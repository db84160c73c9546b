#include "harness/cases/reproduce.h"

#include "harness/cases/forms.h"
#include "harness/pipelines.h"
#include "harness/reproducers.h"
#include "reproducer/needs.h"

struct search {
    struct gv_test_context *test;
    struct gv_wrong_case wrong;
    struct gv_case_error told; /* as the test tells it */
    bool is_over;
    char obstacle[GV_REASON_SIZE]; /* why the latest form was not kept */
};

struct gv_failure gv_check_reproducer(struct gv_test_context *test,
                                      const struct gv_reproducer *reproducer,
                                      struct gv_reproduction *reproduction)
{
    *reproduction = (struct gv_reproduction){0};
    struct gv_shader shader;
    struct gv_pipeline_spec spec = gv_pipeline_of(reproducer, &shader);
    struct gv_pipeline *pipeline = NULL;
    enum gv_status compiled = gv_compile_pipeline(test, &spec, &pipeline);
    if (compiled != GV_OK) {
        return gv_test_failure(test, compiled);
    }
    struct gv_failure failure = *gv_pipeline_failure(pipeline);
    if (failure.status == GV_OK && gv_is_dispatched(reproducer)) {
        enum gv_status status = gv_run_reproducer(test->gpu, pipeline, reproducer, reproduction);
        failure = status == GV_OK ? failure : gv_gpu_failure(test->gpu, status);
    }
    gv_pipeline_destroy(pipeline);
    return failure;
}

static bool still_fails(struct search *search, const struct gv_reproducer *reproducer,
                        struct gv_reproduction *reproduction)
{
    struct gv_test_context *test = search->test;
    if (gv_gpu_stop_request(test->gpu) == GV_STOP_NOW) {
        search->is_over = true;
        gv_note_no_reproducer(test, "the run was stopped before one was found");
        return false;
    }
    if (!gv_fits_device(reproducer, test->capabilities, search->obstacle)) {
        return false;
    }
    struct gv_failure failure = gv_check_reproducer(test, reproducer, reproduction);
    search->is_over = gv_gpu_health(test->gpu) != GV_OK;
    if (failure.status != GV_OK || reproduction->missing_receipts > 0) {
        GV_FORMAT(search->obstacle, "the case could not be run alone: %s",
                  failure.status != GV_OK ? failure.message : "the GPU skipped work");
        return false;
    }
    GV_FORMAT(search->obstacle, GV_DID_NOT_REPEAT);
    return reproduction->wrong > 0;
}

/* `step` is for GV_FORM_INSTRUCTION. */
static bool make_form(struct search *search, enum gv_reproducer_form form,
                      const struct gv_explanation *step, struct gv_reproducer *reproducer)
{
    const struct gv_wrong_case *wrong = &search->wrong;
    if (form == GV_FORM_INSTRUCTION) {
        return gv_make_instruction_form(wrong, step, reproducer);
    }
    GV_FORMAT(reproducer->subject, "%s", search->told.inputs);
    GV_FORMAT(search->obstacle, "the case cannot be run alone");
    gv_add_needs_of_test(search->test, reproducer);
    return form == GV_FORM_REDUCED ? gv_make_reduced_form(wrong, reproducer)
                                   : gv_make_whole_form(wrong, reproducer);
}

static void try_form(struct search *search, enum gv_reproducer_form form,
                     const struct gv_explanation *step)
{
    struct gv_reproducer reproducer = {0};
    struct gv_origin origin = {.form = form,
                               .source = step ? NULL : search->wrong.cases->source,
                               .wrong = step ? NULL : &search->told};
    if (!search->is_over && make_form(search, form, step, &reproducer) &&
        still_fails(search, &reproducer, &origin.reproduction)) {
        gv_keep_reproducer(search->test, &reproducer, origin);
        search->is_over = true;
    }
    gv_reproducer_finish(&reproducer);
}

enum gv_status gv_reproduce_case(struct gv_test_context *test, const struct gv_cases *cases,
                                 const struct gv_chunk *chunk, uint32_t index)
{
    struct search search = {test, .wrong = {cases, chunk, .index = index}};
    cases->explain(cases->subject, chunk, index, &search.wrong.explanation);
    cases->describe(cases->subject, chunk, index, &search.told);
    try_form(&search, GV_FORM_INSTRUCTION, &search.wrong.explanation);
    struct gv_explanation step;
    for (uint32_t i = 0; cases->explain_step && !search.is_over &&
                         cases->explain_step(cases->subject, chunk, index, i, &step);
         i++) {
        try_form(&search, GV_FORM_INSTRUCTION, &step);
    }
    try_form(&search, GV_FORM_REDUCED, NULL);
    try_form(&search, GV_FORM_WHOLE, NULL);
    gv_note_no_reproducer(test, search.obstacle);
    return gv_gpu_health(test->gpu);
}
