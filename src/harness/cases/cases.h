/* What a test tells the case runner of its cases. */
#ifndef GV_HARNESS_CASES_CASES_H
#define GV_HARNESS_CASES_CASES_H

#include "harness/cases/chunk.h"
#include "harness/cases/instruction.h"

struct gv_case_counts {
    uint64_t cases;
    uint64_t wrong_cases;
    uint64_t
        through_memory; /* of those, the ones that are wrong only in the scratch plane's data */
    uint64_t warned_cases;
    const char *warning; /* the reason, if there are warned cases */
    bool has_ulp;
    double worst_ulp;
};

struct gv_cases {
    struct gv_case_kernel kernel;
    const void *subject; /* what is tested, for the functions below */
    /* Fills the inputs. A case's must not depend on how the test is cut into chunks. */
    void (*generate)(const void *subject, const struct gv_chunk *chunk);
    /* Sets the verdicts, which start as GV_CASE_RIGHT, and adds to the counts. */
    void (*judge)(const void *subject, const struct gv_chunk *chunk, struct gv_case_counts *counts);
    /* Fills the texts of a case that was not right, and its ULP error if it has one. */
    void (*describe)(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                     struct gv_case_error *error);
    /* Says what is wrong with a wrong case. Without it the runner saves no reproducer. */
    void (*explain)(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                    struct gv_explanation *explanation);
    /* Optional, where a result takes several instructions. Gives the instruction, values and
     * allowed result of one of them, counted from 0, or false if there are no more. */
    bool (*explain_step)(const void *subject, const struct gv_chunk *chunk, uint32_t index,
                         uint32_t step, struct gv_explanation *explanation);
    const char *source; /* optional: the text of a shader that was made at run time */
    /* Optional, where work groups share data: so many cases, from a multiple of it, go together. */
    uint32_t joint_cases;
    /* By binding: the word of the push constants where the kernel's `record` puts its address. */
    uint32_t address_words[GV_BUFFER_BINDINGS];
    /* For a test without inputs, whose groups differ by their ids and so cannot be copied: the same
     * work in at least GV_MIN_COPIES groups, with the chunk's arguments. */
    struct {
        const void *subject;
        uint32_t groups[3];
    } wide;
};

#endif
