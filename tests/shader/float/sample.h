/* Draws cases of a float test, computes them with the oracle, and has the product judge results. */
#ifndef TESTS_SHADER_FLOAT_SAMPLE_H
#define TESTS_SHADER_FLOAT_SAMPLE_H

#include "oracle.h"
#include "suites/shader/float/form.h"
#include "suites/shader/float/inputs.h"

/* A case, with one of its components computed by MPFR. */
struct sample {
    struct gv_operation operation;
    struct gv_values values;
    struct oracle_case x;
    enum gv_number_type type;
    const struct gv_float_format *format;
    mpfr_t exact;
    char name[GV_NAME_SIZE];
};

enum verdict {
    UNDEFINED,
    RIGHT,
    WARNED,
    WRONG,
};

void open_sample(struct sample *sample, const struct gv_float_form *form);
void compute(struct sample *sample, uint32_t result, uint32_t component);
void draw(struct sample *sample, uint64_t *random);
double rounded(struct sample *sample, mpfr_rnd_t direction);
bool is_denormal(const struct gv_float_format *format, double value);

/* What an ideal device gives in the test's mode. */
double ideal(struct sample *sample);

enum verdict judged(struct sample *sample, double value, double *ulp);
enum verdict verdict_on(struct sample *sample, double value);
void require(bool holds, struct sample *sample, const char *what, double value);

#endif
