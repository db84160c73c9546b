#include "harness/cases/case_runner.h"

#include "harness/cases/case_image.h"
#include "harness/cases/moved_cases.h"
#include "harness/cases/reproduce.h"
#include "harness/pace.h"
#include "harness/parallel.h"
#include "harness/reproducers.h"
#include "harness/rerun.h"
#include "harness/result_sink.h"

#include <string.h>

enum {
    /* Leaves most of a test's sample for cases that are wrong. */
    WARNED_SAMPLES = 2,
    /* Several threads have a chunk in the queue, and a cancel waits for them all: so a chunk aims
     * at this fraction of the usual time. */
    PACE_DIVISOR = 4,
};

static bool same_when_run_again(const struct gv_case_kernel *kernel, const struct gv_chunk *chunk,
                                uint32_t index)
{
    for (size_t plane = 0; plane < kernel->output_planes; plane++) {
        size_t at = plane * chunk->count + index;
        if (gv_load_word(chunk->outputs, kernel->word_bytes, at) !=
            gv_load_word(chunk->second_outputs, kernel->word_bytes, at)) {
            return false;
        }
    }
    return true;
}

struct judged_chunk {
    struct gv_test_context *test;
    const struct gv_cases *cases;
    const struct gv_chunk *chunk;
    struct gv_case_findings findings;
    double seconds; /* of its latest run; the first may include compiling */
};

/* Adds the evidence on the cases whose verdict is GV_CASE_WRONG, and picks suspects among them. */
static struct gv_suspects survey_wrong_cases(struct judged_chunk *judged, uint64_t through_memory)
{
    const struct gv_chunk *chunk = judged->chunk;
    uint32_t group_size = judged->cases->kernel.group_size;
    struct gv_case_evidence evidence = {.wrong = judged->findings.found.wrong_cases,
                                        .through_memory = through_memory,
                                        .groups = chunk->count / group_size};
    for (uint32_t first = 0; first < chunk->count; first += group_size) {
        evidence.wrong_groups += memchr(&chunk->verdicts[first], GV_CASE_WRONG, group_size) != NULL;
    }
    evidence.widespread = gv_is_most(evidence.wrong_groups, evidence.groups) ? evidence.wrong : 0;
    gv_test_add_case_evidence(&judged->findings.found, &evidence);

    struct gv_suspects suspects = {.wrong = gv_count_verdicts(chunk, GV_CASE_WRONG)};
    for (uint32_t i = 0; i < chunk->count; i++) {
        if (chunk->verdicts[i] == GV_CASE_WRONG) {
            gv_offer_suspect(&suspects, i);
        }
    }
    return suspects;
}

/* Samples the cases that have `verdict`, until the test has `limit` samples. */
static void sample_cases(struct judged_chunk *judged, enum gv_case_verdict verdict, uint32_t limit,
                         enum gv_repeat repeats)
{
    const struct gv_chunk *chunk = judged->chunk;
    for (uint32_t i = 0; i < chunk->count; i++) {
        if (chunk->verdicts[i] != verdict) {
            continue;
        }
        struct gv_case_error *error = gv_sample_case(judged->test, &judged->findings, i, limit);
        if (!error) {
            return;
        }
        error->repeats = repeats;
        judged->cases->describe(judged->cases->subject, chunk, i, error);
    }
}

static enum gv_status run_again(void *user)
{
    struct judged_chunk *judged = user;
    return gv_chunk_rerun(judged->test, &judged->cases->kernel, judged->chunk, &judged->seconds);
}

static bool is_same(void *user, uint32_t sample)
{
    const struct judged_chunk *judged = user;
    return same_when_run_again(&judged->cases->kernel, judged->chunk,
                               judged->findings.sampled[sample]);
}

/* Coarse arithmetic and a known defect give the same bits each time, and stay a warning. A bit that
 * flipped does not, and is wrong. */
static void record_warned_cases(struct judged_chunk *judged, const struct gv_case_counts *counts,
                                bool ran_again)
{
    const struct gv_chunk *chunk = judged->chunk;
    struct gv_test_result *found = &judged->findings.found;
    judged->findings.sample_count = 0;
    bool may_vary = judged->test->defect_varies && counts->warning == judged->test->known_defect;
    for (uint32_t i = 0; i < chunk->count; i++) {
        if (chunk->verdicts[i] != GV_CASE_WARNED) {
            chunk->verdicts[i] = GV_CASE_RIGHT; /* the wrong ones are recorded already */
        } else if (ran_again && !may_vary &&
                   !same_when_run_again(&judged->cases->kernel, chunk, i)) {
            chunk->verdicts[i] = GV_CASE_WRONG;
            found->wrong_cases++;
        }
    }
    sample_cases(judged, GV_CASE_WRONG, GV_CASE_SAMPLES, GV_REPEAT_DIFFERENT);
    if (found->wrong_cases == 0) {
        gv_test_raise(found, GPUVET_TEST_WARN, counts->warning);
    } else {
        survey_wrong_cases(judged, 0); /* not moved: their copies would only be warned of */
    }
    if (found->wrong_cases == 0 && gv_result_so_far(judged->test)->wrong_cases == 0) {
        sample_cases(judged, GV_CASE_WARNED, WARNED_SAMPLES,
                     ran_again && !may_vary ? GV_REPEAT_SAME : GV_REPEAT_UNKNOWN);
    }
    gv_record(judged->test, found);
}

static void excuse_known_defect(struct gv_test_context *test, const struct gv_chunk *chunk,
                                struct gv_case_counts *counts)
{
    for (uint32_t i = 0; i < chunk->count; i++) {
        if (chunk->verdicts[i] == GV_CASE_WRONG) {
            chunk->verdicts[i] = GV_CASE_WARNED;
        }
    }
    counts->warned_cases += counts->wrong_cases;
    counts->wrong_cases = 0;
    counts->warning = test->known_defect;
    gv_sink_note_defect(test->sink, test->known_defect);
}

enum gv_status gv_check_chunk(struct gv_test_context *test, const struct gv_cases *cases,
                              const struct gv_chunk *chunk, double *seconds)
{
    GV_TRY(gv_gpu_poll(test->gpu));
    double first_seconds = 0;
    GV_TRY(gv_chunk_compute(test, &cases->kernel, chunk, &first_seconds));
    if (seconds) {
        *seconds = first_seconds;
    }
    struct gv_case_counts counts = {0};
    memset(chunk->verdicts, GV_CASE_RIGHT, chunk->count);
    cases->judge(cases->subject, chunk, &counts);
    const uint8_t *first_wrong = memchr(chunk->verdicts, GV_CASE_WRONG, chunk->count);
    if (counts.wrong_cases > 0) {
        GV_TRY(gv_require_texels(test, &cases->kernel));
    }
    if (counts.wrong_cases > 0 && test->known_defect[0]) {
        excuse_known_defect(test, chunk, &counts);
    }

    struct judged_chunk judged = {
        .test = test,
        .cases = cases,
        .chunk = chunk,
        .findings.found = {.cases = counts.cases,
                           .wrong_cases = counts.wrong_cases,
                           .has_ulp = counts.has_ulp,
                           .worst_ulp = counts.worst_ulp},
        .seconds = first_seconds,
    };
    struct gv_suspects suspects = {0};
    if (counts.wrong_cases > 0) {
        suspects = survey_wrong_cases(&judged, counts.through_memory);
        sample_cases(&judged, GV_CASE_WRONG, GV_CASE_SAMPLES, GV_REPEAT_UNKNOWN);
    }
    struct gv_rerun rerun = {run_again, is_same, &judged, .always = counts.warned_cases > 0};
    enum gv_status status = gv_record_and_rerun(test, &judged.findings, rerun);
    bool ran_again = status == GV_OK;
    if (ran_again && first_wrong && cases->explain && gv_wants_reproducer(test)) {
        status = gv_reproduce_case(test, cases, chunk, (uint32_t)(first_wrong - chunk->verdicts));
    }
    if (counts.warned_cases > 0) {
        record_warned_cases(&judged, &counts, ran_again);
    }
    if (status == GV_OK && suspects.count > 0 && gv_wants_move(test, NULL)) {
        return gv_move_cases(test, cases, chunk, &suspects, judged.seconds);
    }
    return status;
}

enum gv_status gv_check_cases(struct gv_test_context *test, const struct gv_cases *cases,
                              uint32_t count, uint32_t first_groups)
{
    uint32_t group_size = cases->kernel.group_size;
    uint32_t capacity = gv_chunk_capacity(&cases->kernel);
    struct gv_pace pace = {first_groups};
    for (uint32_t first = 0; first < count;) {
        uint32_t groups =
            (uint32_t)gv_pace_next(&pace, GV_MIN(capacity, count - first) / group_size);
        struct gv_chunk chunk;
        GV_TRY(gv_chunk_init(test, &cases->kernel, first, groups * group_size, &chunk));
        cases->generate(cases->subject, &chunk);
        double seconds = 0;
        GV_TRY(gv_check_chunk(test, cases, &chunk, &seconds));
        gv_pace_observe(&pace, groups, seconds * (double)PACE_DIVISOR);
        first += chunk.count;
    }
    return GV_OK;
}

double gv_estimate_cases(const struct gv_suite_run *run, double host_seconds,
                         double software_seconds)
{
    bool software = gv_gpu_capabilities(run->gpu)->type == GPUVET_DEVICE_SOFTWARE;
    return (host_seconds + (software ? software_seconds : 0)) / gv_parallel_threads();
}
