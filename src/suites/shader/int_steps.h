/* The instructions of which shaders/shader/int_operators.glsl makes each operator. */
#ifndef GV_SUITES_SHADER_INT_STEPS_H
#define GV_SUITES_SHADER_INT_STEPS_H

#include "harness/cases/instruction.h"
#include "suites/shader/int_reference.h"

/* One of Vulkan's vectors in a case, and its wrong lane. */
struct gv_int_piece {
    struct gv_int_operands lanes[4];
    uint32_t wrong_lane;
};

/* As `explain_step` in struct gv_cases. */
bool gv_explain_int_step(const struct gv_int_form *form, const struct gv_int_piece *piece,
                         uint32_t step, struct gv_explanation *explanation);

enum gv_number_type gv_int_number_type(uint32_t bits, bool is_signed);

#endif
