#include "suites/exhaustive/float_runs.h"

#include <float.h>

/* A bound changes within a run, as its steps round this way or that, but by less than the rest. */
#define TRUSTED_SHARE 0.75

/* The parabola goes through the first three, and the last tells how well it fits. */
static const uint32_t sampled_places[] = {0, GV_RUN_LENGTH / 2, GV_RUN_LENGTH - 1,
                                          GV_RUN_LENGTH / 4};

enum {
    SAMPLES = GV_COUNT_OF(sampled_places)
};

static const struct gv_float_rules rules = {{32, 23, 127}, 0};

struct run {
    uint32_t first;
    uint32_t defined_samples;
    uint32_t judged_samples; /* those, and the ones that could earn a warning */
    double coefficients[3];
    double tolerance; /* negative if the parabola does not fit */
    double unit;      /* of errors; infinite if they are not measured */
};

static double parabola(double constant, double linear, double square, double place)
{
    return constant + place * (linear + place * square);
}

static double model(const struct run *run, uint32_t place)
{
    return parabola(run->coefficients[0], run->coefficients[1], run->coefficients[2], place);
}

static void fit(struct run *run, const double exact[SAMPLES])
{
    double middle = sampled_places[1];
    double end = sampled_places[2];
    double slope = (exact[1] - exact[0]) / middle;
    double bend = ((exact[2] - exact[1]) / (end - middle) - slope) / end;
    run->coefficients[0] = exact[0];
    run->coefficients[1] = slope - bend * middle;
    run->coefficients[2] = bend;
    double misfit = fabs(model(run, sampled_places[3]) - exact[3]);
    if (!(misfit <= run->tolerance / 64 && misfit <= run->unit / 64)) {
        run->tolerance = -1;
    }
}

static struct run survey(const struct gv_float_form *form, uint32_t first)
{
    struct run run = {.first = first, .tolerance = HUGE_VAL};
    double exact[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++) {
        struct gv_bound bound =
            gv_function_bound(form, &rules, gv_float_from(first + sampled_places[i]));
        exact[i] = bound.exact.high;
        run.defined_samples += !bound.is_undefined;
        run.judged_samples += isnan(exact[i]) ? 0 : 1;
        double room = bound.is_undefined ? GV_FLOAT_WARNING_DISTANCE
                                         : GV_MIN(exact[i] - bound.least, bound.most - exact[i]);
        run.tolerance = GV_MIN(run.tolerance, room * TRUSTED_SHARE);
        double unit =
            gv_measures_error(form, &bound) ? gv_ulp_at(&rules.format, bound.scale) : HUGE_VAL;
        run.unit = GV_MAX(run.unit, unit);
    }
    fit(&run, exact);
    return run;
}

enum gv_case_verdict gv_judge_float(const struct gv_float_form *form, uint32_t operand,
                                    uint32_t result, struct gv_expected *expected)
{
    struct gv_bound bound = gv_function_bound(form, &rules, gv_float_from(operand));
    *expected = gv_expect_within(form, &bound, GV_F32, result);
    if (!expected->is_undefined && !gv_is_allowed(GV_F32, &expected->allowed, result)) {
        return GV_CASE_WRONG;
    }
    return expected->warning ? GV_CASE_WARNED : GV_CASE_RIGHT;
}

/* Whether the result is a float next to the exact one, or a denormal flushed. If so, its error. */
static bool is_neighbour(const struct gv_float_form *form, uint32_t operand, uint32_t result,
                         double *error)
{
    double exact = form->row->exact(gv_float_from(operand));
    double value = gv_float_from(result);
    if (value == exact || (value == 0 && fabs(exact) < (double)FLT_MIN)) {
        *error = 0;
        return true;
    }
    *error = fabs(value - exact);
    return *error < gv_ulp_at(&rules.format, GV_MIN(fabs(value), fabs(exact)));
}

static void note_error(struct gv_case_counts *counts, double ulp)
{
    counts->has_ulp = true;
    counts->worst_ulp = GV_MAX(counts->worst_ulp, ulp);
}

static bool is_plainly_right(const struct gv_float_form *form, const struct run *run,
                             uint32_t place, uint32_t result, struct gv_case_counts *counts)
{
    if (run->judged_samples < SAMPLES || run->defined_samples % SAMPLES != 0) {
        return false;
    }
    double error = fabs(gv_float_from(result) - model(run, place));
    if (!(error <= run->tolerance) && !is_neighbour(form, run->first + place, result, &error)) {
        return false;
    }
    if (isfinite(run->unit)) {
        note_error(counts, error / run->unit);
    }
    return true;
}

static enum gv_case_verdict judge_each(const struct gv_float_form *form, const struct run *run,
                                       const uint32_t *results, size_t stride,
                                       struct gv_case_counts *counts)
{
    enum gv_case_verdict worst = GV_CASE_RIGHT;
    for (uint32_t place = 0; place < GV_RUN_LENGTH; place++) {
        uint32_t result = results[place * stride];
        if (is_plainly_right(form, run, place, result, counts)) {
            counts->cases++;
            continue;
        }
        struct gv_expected expected;
        enum gv_case_verdict verdict = gv_judge_float(form, run->first + place, result, &expected);
        worst = GV_MAX(worst, verdict);
        counts->cases += !expected.is_undefined;
        counts->wrong_cases += verdict == GV_CASE_WRONG;
        if (expected.has_ulp) {
            note_error(counts, expected.ulp);
        }
        if (verdict == GV_CASE_WARNED) {
            counts->warned_cases++;
            counts->warning = expected.warning;
        }
        /* A device that earns a warning may do so a billion times, and none can be wrong here. */
        if (verdict == GV_CASE_WARNED && run->defined_samples == 0) {
            counts->cases += GV_RUN_LENGTH - 1 - place;
            break;
        }
    }
    return worst;
}

/* Each run's largest distance from its parabola, or NaN. Compilers vectorize this. */
static void measure(const struct run runs[GV_RUN_GROUP], const uint32_t *results, size_t stride,
                    double distances[GV_RUN_GROUP])
{
    double terms[3][GV_RUN_GROUP];
    double largest[GV_RUN_GROUP] = {0};
    double total[GV_RUN_GROUP] = {0};
    for (size_t i = 0; i < GV_RUN_GROUP; i++) {
        for (size_t term = 0; term < 3; term++) {
            terms[term][i] = runs[i].coefficients[term];
        }
    }
    for (int place = 0; place < GV_RUN_LENGTH; place++, results += stride) {
        float values[GV_RUN_GROUP];
        memcpy(values, results, sizeof values);
#pragma GCC unroll 1
        for (size_t i = 0; i < GV_RUN_GROUP; i++) {
            double distance =
                fabs((double)values[i] - parabola(terms[0][i], terms[1][i], terms[2][i], place));
            largest[i] = GV_MAX(distance, largest[i]);
            total[i] += distance;
        }
    }
    for (size_t i = 0; i < GV_RUN_GROUP; i++) {
        distances[i] = isnan(total[i]) ? total[i] : largest[i];
    }
}

static void judge_group(const struct gv_float_form *form, const struct gv_chunk *chunk,
                        uint32_t first, struct gv_case_counts *counts)
{
    const uint32_t *results = (const uint32_t *)chunk->outputs + first;
    struct run runs[GV_RUN_GROUP];
    for (size_t i = 0; i < GV_RUN_GROUP; i++) {
        runs[i] = survey(form, ((const uint32_t *)chunk->inputs)[first + i]);
    }
    double distances[GV_RUN_GROUP];
    measure(runs, results, chunk->count, distances);
    for (size_t i = 0; i < GV_RUN_GROUP; i++) {
        const struct run *run = &runs[i];
        if (run->judged_samples == 0) {
            continue;
        }
        if (run->defined_samples % SAMPLES != 0 || !(distances[i] <= run->tolerance)) {
            chunk->verdicts[first + i] =
                (uint8_t)judge_each(form, run, results + i, chunk->count, counts);
            continue;
        }
        counts->cases += GV_RUN_LENGTH;
        if (isfinite(run->unit)) {
            note_error(counts, distances[i] / run->unit);
        }
    }
}

void gv_judge_runs(const struct gv_float_form *form, const struct gv_chunk *chunk,
                   struct gv_case_counts *counts)
{
    for (uint32_t first = 0; first < chunk->count; first += GV_RUN_GROUP) {
        judge_group(form, chunk, first, counts);
    }
}
