/* Tests of one operation on values: a table's row gives its types, its operands and its reference,
 * and this does the rest. shaders/include/operation.glsl is the other side.
 *
 * Each component has a plane: the operands' in order, and likewise the results'. A narrow operand
 * has junk above it, and a narrow result must come back widened by its type's rule. */
#ifndef GV_HARNESS_CASES_OPERATION_H
#define GV_HARNESS_CASES_OPERATION_H

#include "harness/cases/case_runner.h"

enum {
    GV_OPERATION_GROUP_SIZE = 64 /* the shader's constant 0 */
};

/* Of one component of a result. It starts as zeros, which allows nothing. */
struct gv_expected {
    struct gv_allowed allowed;
    bool is_undefined; /* Vulkan allows anything. A case with no other kind is not counted */
    bool has_ulp;
    double ulp;          /* the error of the actual result */
    const char *warning; /* static: why an allowed result is still worth a warning; or NULL */
};

struct gv_operation {
    struct gv_instruction instruction;
    struct gv_pipeline_spec pipeline;
    uint32_t code;          /* the shader's push.operation */
    uint32_t word_bytes;    /* 8 if the shader defines WIDE_WORDS, and else 4 */
    uint32_t loaded_planes; /* if the shader loads more than the operands fill */
    uint32_t cases;         /* a multiple of the group size */
    const void *row;        /* for the two functions */

    /* Fills the operands of the test's case `index`. `random` is that case's own stream. */
    void (*generate)(const struct gv_operation *operation, uint32_t index, uint64_t *random,
                     struct gv_values *values);
    /* Fills an entry for each component of each result. It may look at the actual results. */
    void (*expect)(const struct gv_operation *operation, const struct gv_values *values,
                   struct gv_expected expected[GV_MAX_RESULTS][GV_MAX_COMPONENTS]);
};

enum gv_status gv_check_operation(struct gv_test_context *test,
                                  const struct gv_operation *operation);

/* For `is_supported`: whether the device can compute in the type, or in all of an instruction's. */
bool gv_has_type(const struct gv_capabilities *device, enum gv_number_type type,
                 char reason[GV_REASON_SIZE]);
bool gv_has_types(const struct gv_capabilities *device, const struct gv_instruction *instruction,
                  char reason[GV_REASON_SIZE]);

#endif
