#include "sample.h"

#include "base/random.h"
#include "suites/shader/float/expected.h"
#include "support/unit.h"

static double decoded(enum gv_number_type type, uint64_t bits)
{
    if (gv_is_float(type)) {
        return gv_float_decode(&gv_number_formats[type].layout, bits);
    }
    return (double)(int64_t)gv_widen(type, bits);
}

void open_sample(struct sample *sample, const struct gv_float_form *form)
{
    *sample =
        (struct sample){.operation = {.instruction = gv_float_instruction(form), .row = form}};
    sample->x = (struct oracle_case){.form = form, .instruction = sample->operation.instruction};
    mpfr_init2(sample->exact, oracle_precision(form->type));
    gv_float_test_name(form, sample->name);
}

void compute(struct sample *sample, uint32_t result, uint32_t component)
{
    const struct gv_instruction *instruction = &sample->operation.instruction;
    for (uint32_t operand = 0; operand < GV_FLOAT_OPERANDS; operand++) {
        struct gv_value_type type = instruction->operands[operand];
        for (uint32_t i = 0; i < gv_component_count(type); i++) {
            sample->x.operands[operand][i] =
                decoded(type.number, sample->values.operands[operand][i]);
        }
    }
    sample->x.result = result;
    sample->x.component = component;
    sample->type = instruction->results[result].number;
    sample->format = &gv_number_formats[sample->type].layout;
    oracle_compute(&sample->x, sample->exact);
}

void draw(struct sample *sample, uint64_t *random)
{
    const struct gv_value_type *results = sample->operation.instruction.results;
    uint32_t index = gv_random32(random) % gv_float_case_count(sample->x.form);
    gv_generate_floats(&sample->operation, index, random, &sample->values);
    uint32_t result = results[1].lanes ? gv_random32(random) % 2 : 0;
    compute(sample, result, gv_random32(random) % gv_component_count(results[result]));
}

double rounded(struct sample *sample, mpfr_rnd_t direction)
{
    return gv_is_float(sample->type) ? oracle_round(sample->format, sample->exact, direction)
                                     : mpfr_get_d(sample->exact, MPFR_RNDN);
}

bool is_denormal(const struct gv_float_format *format, double value)
{
    return value != 0 && fabs(value) < ldexp(1, 1 - format->max_exponent);
}

double ideal(struct sample *sample)
{
    unsigned mode = sample->x.form->mode;
    double value = rounded(sample, mode == GV_ROUND_TO_ZERO ? MPFR_RNDZ : MPFR_RNDN);
    return mode == GV_FLUSH_DENORMALS && is_denormal(sample->format, value) ? 0 : value;
}

enum verdict judged(struct sample *sample, double value, double *ulp)
{
    uint64_t bits = 0;
    if (!gv_is_float(sample->type)) {
        bits = (uint64_t)(int64_t)value;
    } else {
        bits = gv_float_bits(sample->format, isnan(value) ? HUGE_VAL : value) + (isnan(value) != 0);
    }
    sample->values.results[sample->x.result][sample->x.component] = bits;
    struct gv_expected all[GV_MAX_RESULTS][GV_MAX_COMPONENTS];
    gv_expect_floats(&sample->operation, &sample->values, all);
    const struct gv_expected *expected = &all[sample->x.result][sample->x.component];
    *ulp = expected->has_ulp ? expected->ulp : 0;
    if (expected->is_undefined) {
        return UNDEFINED;
    }
    if (!gv_is_allowed(sample->type, &expected->allowed, bits)) {
        return WRONG;
    }
    return expected->warning ? WARNED : RIGHT;
}

enum verdict verdict_on(struct sample *sample, double value)
{
    double ulp = 0;
    return judged(sample, value, &ulp);
}

void require(bool holds, struct sample *sample, const char *what, double value)
{
    if (!holds) {
        uint32_t i = sample->x.component;
        fail_msg("%s: %s: %a for %a, of %a, %a, %a", sample->name, what, value,
                 mpfr_get_d(sample->exact, MPFR_RNDN), sample->x.operands[0][i],
                 sample->x.operands[1][i], sample->x.operands[2][i]);
    }
}
