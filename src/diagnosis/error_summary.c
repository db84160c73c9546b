#include "diagnosis/error_summary.h"

#include "diagnosis/wrong_work.h"
#include "model/traits.h"

#include <math.h>
#include <string.h>

static bool checks_in_place(const struct gv_test_result *test)
{
    return test->kind == GV_KIND_MEMORY || (test->kind == GV_KIND_LOGIC && !test->wrong_cases);
}

static bool moves_data(const struct gv_test_result *test)
{
    return test->kind == GV_KIND_BANDWIDTH;
}

static struct gv_bad_word *word_at(struct gv_error_summary *errors, uint64_t offset)
{
    for (uint32_t i = 0; i < errors->word_count; i++) {
        if (errors->words[i].offset == offset) {
            return &errors->words[i];
        }
    }
    if (errors->word_count == GV_SUMMARY_WORDS) {
        return NULL;
    }
    errors->words[errors->word_count].offset = offset;
    return &errors->words[errors->word_count++];
}

static void add_recheck(struct gv_bad_word *word, const struct gv_word_error *sample)
{
    uint32_t wrong = sample->expected ^ sample->actual;
    uint32_t rose = sample->rose_in_recheck;
    uint32_t fell = sample->fell_in_recheck;
    word->rose |= rose;
    word->fell |= fell;
    *(sample->fades_in_recheck ? &word->faded : &word->stuck) |= wrong & (rose | fell);
    word->held |= sample->recheck == GV_RECHECK_NONE ? 0 : wrong & ~(rose | fell);
    /* A word that another address overwrites is wrong in the same bits both ways round. */
    word->deaf |= gv_count_bits(rose | fell) > 16 && !sample->fades_in_recheck ? rose ^ fell : 0;
}

static void add_sample(struct gv_error_summary *errors, const struct gv_test_result *test,
                       const struct gv_word_error *sample)
{
    struct gv_bad_word *word = sample->seen_by_host ? NULL : word_at(errors, sample->offset);
    if (!word) {
        return;
    }
    uint32_t wrong = sample->expected ^ sample->actual;
    /* Data that is verified twice shows one upset twice. */
    if (word->last && (test != word->last_test || sample->pass != word->last->pass ||
                       sample->expected != word->last->expected)) {
        word->again |= word->wrong & wrong;
    }
    word->wrong |= wrong;
    word->rose |= wrong & sample->actual;
    word->fell |= wrong & sample->expected;
    word->tests = (uint16_t)(word->tests + (test != word->last_test));
    if (sample->after_pause) {
        word->samples_after_pause++;
    }
    if (sample->after_pause || !gv_has_trait(test->name, GV_TRAIT_WRITES_BETWEEN_PAUSES)) {
        word->samples++;
    }
    word->last = sample;
    word->last_test = test;
    add_recheck(word, sample);
}

static void add_evidence(struct gv_error_summary *errors, const struct gv_evidence *evidence,
                         double sweeps)
{
    for (size_t bit = 0; bit < GV_COUNT_OF(errors->errors_by_bit); bit++) {
        errors->errors_by_bit[bit] += (double)evidence->rose[bit] + (double)evidence->fell[bit];
    }
    for (size_t i = 0; i < GV_LONG_BURST_WORDS; i++) {
        errors->words_by_burst_word[i] += (double)evidence->words_by_burst_word[i];
    }
    if (errors->bin_count == 0) {
        errors->bin_bytes = evidence->bin_bytes;
        errors->bin_count = GV_MIN(evidence->bin_count, GV_DENSITY_BINS);
    }
    for (uint32_t i = 0; evidence->bin_bytes == errors->bin_bytes && i < errors->bin_count; i++) {
        errors->density[i] = fmax(errors->density[i], (double)evidence->density[i] / sweeps);
    }
}

double gv_sweeps_of(const struct gv_device_result *device, const struct gv_test_result *test)
{
    return fmax(1, (double)test->bytes_verified / fmax(1, (double)device->tested_bytes));
}

static void add_failed_test(struct gv_error_summary *errors, const struct gv_test_result *test)
{
    if (errors->tests_failed++ == 0) {
        errors->first_test = test;
    }
    double sweeps = gv_sweeps_of(errors->device, test);
    errors->sweeps += sweeps;
    errors->word_errors += test->word_errors;
    errors->words_per_sweep = fmax(errors->words_per_sweep, (double)test->word_errors / sweeps);
    if (test->details) {
        add_evidence(errors, &test->details->evidence, sweeps);
        for (uint32_t i = 0; i < test->details->word_count; i++) {
            add_sample(errors, test, &test->details->words[i]);
        }
    }
}

static void add_tests(struct gv_error_summary *errors,
                      bool (*wanted)(const struct gv_test_result *))
{
    for (size_t i = 0; i < errors->device->test_count; i++) {
        const struct gv_test_result *test = &errors->device->tests[i];
        errors->has_tests_left |= test->status == GPUVET_TEST_NOT_RUN;
        if (wanted(test) && test->word_errors) {
            add_failed_test(errors, test);
        } else if (wanted(test) && checks_in_place(test) && test->status == GPUVET_TEST_PASS) {
            errors->tests_passed++;
        }
    }
}

/* All cores read the same data, so bad memory cannot single out a few. */
static bool errs_on_few_cores(const struct gv_test_result *test)
{
    struct gv_wrong_work work;
    for (uint32_t i = 0; gv_get_wrong_work(test, i, &work); i++) {
        if (work.sign == GV_SIGN_CORE && gv_names_few_cores(&work)) {
            return true;
        }
    }
    return false;
}

static void add_cores(struct gv_error_summary *errors)
{
    bool integers_were_tested = false;
    bool blend_errs = false;
    for (size_t i = 0; i < errors->device->test_count; i++) {
        const struct gv_test_result *test = &errors->device->tests[i];
        if (gv_has_trait(test->name, GV_TRAIT_TESTS_INTEGERS)) {
            integers_were_tested |= test->cases > 0;
            errors->arithmetic_errs |= test->wrong_cases > 0;
        } else if (gv_has_trait(test->name, GV_TRAIT_READS_SHARED_CACHE)) {
            *(test->blend[0] ? &blend_errs : &errors->accesses_err) |= errs_on_few_cores(test);
            errors->cores_are_cleared |= test->cases > 0;
        }
    }
    /* A blend may have erred in any unit, unless their own tests tell which. */
    errors->accesses_err |= blend_errs && !integers_were_tested;
}

static bool needs_rechecks(const struct gv_error_summary *errors)
{
    if (errors->device->route == GV_ROUTE_COPIES) {
        return errors->tests_failed < 2; /* one copy may have met an upset of the link */
    }
    /* Wrong arithmetic spoils the patterns that are computed, and spares the many constant ones.
     * So errors in most tests are the memory's, unless a retest has found what causes them. */
    bool strikes_most = errors->tests_failed >= 8 &&
                        errors->tests_failed >= 3 * errors->tests_passed &&
                        errors->device->retest.finding_count == 0;
    return errors->accesses_err || (errors->arithmetic_errs && !strikes_most);
}

void gv_summarize_errors(struct gv_error_summary *errors, const struct gv_device_result *device)
{
    memset(errors, 0, sizeof *errors);
    errors->device = device;
    errors->earlier_findings = device->finding_count;
    if (device->route == GV_ROUTE_COPIES) {
        errors->cores_are_cleared = true;
    } else {
        add_cores(errors);
    }
    add_tests(errors, checks_in_place);
    if (errors->tests_failed == 0) {
        add_tests(errors, moves_data);
        errors->moved = true;
    }
    errors->needs_rechecks = needs_rechecks(errors);
}

void gv_select_words(const struct gv_error_summary *errors,
                     bool (*wanted)(const struct gv_bad_word *word), struct gv_word_set *set)
{
    set->count = 0;
    for (uint32_t i = 0; i < errors->word_count; i++) {
        if (errors->words[i].wrong && wanted(&errors->words[i])) {
            set->indices[set->count++] = (uint16_t)i;
        }
    }
}

void gv_explain_words(struct gv_error_summary *errors, const struct gv_word_set *set)
{
    for (uint32_t i = 0; i < set->count; i++) {
        errors->words[set->indices[i]].wrong = 0;
    }
}

void gv_describe_words(const struct gv_error_summary *errors, const struct gv_word_set *set,
                       struct gv_finding *finding)
{
    GV_FORMAT(finding->evidence, "%s in %s.", gv_count_of(errors->word_errors, "wrong word").text,
              errors->tests_failed == 1 ? errors->first_test->name
                                        : gv_count_of(errors->tests_failed, "test").text);
    uint32_t failed = 0;
    uint32_t passed = 0;
    for (uint32_t i = 0; i < set->count; i++) {
        const struct gv_bad_word *word = &errors->words[set->indices[i]];
        failed += ((word->stuck | word->faded) & word->wrong) != 0;
        passed += (word->held & word->wrong) != 0;
    }
    /* Among many words that pass, one may meet a new error. */
    bool have_failed = failed > 0 && failed >= passed / 8;
    if (failed + passed > 0) {
        GV_APPEND(finding->evidence, " %s %s when rewritten.",
                  gv_count_of(have_failed ? failed : passed, "sampled word").text,
                  have_failed ? "failed again" : "passed");
    }
}
