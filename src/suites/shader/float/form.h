/* Which tests the tables give, and what each is called and computes. */
#ifndef GV_SUITES_SHADER_FLOAT_FORM_H
#define GV_SUITES_SHADER_FLOAT_FORM_H

#include "model/test_result.h"
#include "suites/shader/float/table.h"

enum gv_float_family {
    GV_FAMILY_FLOAT,
    GV_FAMILY_FLOAT_CONTROLS,
    GV_FAMILY_MATRIX,
};

/* A suite needs these as constants. A unit test holds them to the tables. */
enum {
    GV_FLOAT_TESTS = 805,
    GV_FLOAT_CONTROL_TESTS = 371,
    GV_MATRIX_TESTS = 126,
};

/* The form has no row if the family has no such member. */
struct gv_float_form gv_float_form_of(enum gv_float_family family, uint32_t member);

void gv_float_test_name(const struct gv_float_form *form, char name[GV_NAME_SIZE]);

struct gv_instruction gv_float_instruction(const struct gv_float_form *form);

#endif
