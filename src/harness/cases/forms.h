/* A wrong case as a reproducer, in each of its forms. Each function fills a reproducer that has at
 * most its `subject` and `needs`, and returns false if the case has no such form or memory ran out.
 */
#ifndef GV_HARNESS_CASES_FORMS_H
#define GV_HARNESS_CASES_FORMS_H

#include "harness/cases/cases.h"
#include "reproducer/reproducer.h"

struct gv_wrong_case {
    const struct gv_cases *cases;
    const struct gv_chunk *chunk;
    uint32_t index;
    struct gv_explanation explanation;
};

/* `step` is the case's own explanation, or that of one of its steps. */
bool gv_make_instruction_form(const struct gv_wrong_case *wrong, const struct gv_explanation *step,
                              struct gv_reproducer *reproducer);

/* The test's own pipeline, on the case's work group. */
bool gv_make_whole_form(const struct gv_wrong_case *wrong, struct gv_reproducer *reproducer);

/* The same, without what other operations and other constants need. */
bool gv_make_reduced_form(const struct gv_wrong_case *wrong, struct gv_reproducer *reproducer);

#endif
