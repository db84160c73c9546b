/* The cases of the table families, without a device. */
#ifndef TESTS_SHADER_INTEGER_CASES_H
#define TESTS_SHADER_INTEGER_CASES_H

#include "suites/shader/integer/table.h"

#include <gmp.h>

extern const struct gv_suite gv_suite_shader_builtin, gv_suite_shader_constant,
    gv_suite_shader_composite, gv_suite_shader_convert, gv_suite_shader_pack;

struct gv_operation operation_at(const struct gv_suite *suite, uint32_t member);
struct gv_operation operation_named(const struct gv_suite *suite, const char *name);

/* The operands of a case, widened as the runner widens them. */
struct gv_values operands_of(const struct gv_operation *operation, uint32_t index);

struct gv_expected expected_of(const struct gv_operation *operation, const struct gv_values *values,
                               uint32_t result, uint32_t component);

/* An integer's value from its bits, and its bits, widened, from any value that wraps to it. */
void set_integer(mpz_t value, enum gv_number_type type, uint64_t bits);
uint64_t wrapped(enum gv_number_type type, const mpz_t value);

bool fits(enum gv_number_type type, const mpz_t value);

#endif
