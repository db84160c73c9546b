#include "diagnosis/survey.h"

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

static struct gv_bad_word *word_at(struct gv_survey *survey, uint64_t offset)
{
    for (uint32_t i = 0; i < survey->word_count; i++) {
        if (survey->words[i].offset == offset) {
            return &survey->words[i];
        }
    }
    if (survey->word_count == GV_SURVEY_WORDS) {
        return NULL;
    }
    survey->words[survey->word_count].offset = offset;
    return &survey->words[survey->word_count++];
}

static void add_sample(struct gv_survey *survey, const struct gv_test_result *test,
                       const struct gv_word_error *sample)
{
    struct gv_bad_word *word = sample->seen_by_host ? NULL : word_at(survey, sample->offset);
    if (!word) {
        return;
    }
    if (!word->first) {
        word->first = sample;
        word->first_test = test;
    }
    /* Data that is verified twice shows one upset twice. */
    word->came_back |= test != word->first_test || sample->pass != word->first->pass ||
                       sample->expected != word->first->expected;
    word->rose |= sample->actual & ~sample->expected;
    word->fell |= sample->expected & ~sample->actual;
    word->stuck |= sample->recheck == GV_RECHECK_STUCK;
    word->cleared |= sample->recheck == GV_RECHECK_STORED || sample->recheck == GV_RECHECK_GONE;
}

static void add_evidence(struct gv_survey *survey, const struct gv_evidence *evidence,
                         double sweeps)
{
    for (size_t bit = 0; bit < GV_COUNT_OF(survey->bit_shares); bit++) {
        survey->bit_shares[bit] += (double)evidence->rose[bit] + (double)evidence->fell[bit];
    }
    for (size_t i = 0; i < GV_BURST_WORDS; i++) {
        survey->burst_shares[i] += (double)evidence->words_by_burst_position[i];
    }
    if (survey->bin_count == 0) {
        survey->bin_bytes = evidence->bin_bytes;
        survey->bin_count = GV_MIN(evidence->bin_count, GV_DENSITY_BINS);
    }
    for (uint32_t i = 0; evidence->bin_bytes == survey->bin_bytes && i < survey->bin_count; i++) {
        survey->density[i] = fmax(survey->density[i], (double)evidence->density[i] / sweeps);
    }
}

static void add_failed_test(struct gv_survey *survey, const struct gv_test_result *test,
                            uint64_t region_bytes)
{
    if (survey->tests_failed++ == 0) {
        survey->first_test = test;
    }
    double sweeps = fmax(1, (double)test->bytes_verified / fmax(1, (double)region_bytes));
    survey->word_errors += test->word_errors;
    survey->word_errors_after_pause += test->word_errors_after_pause;
    survey->words_per_sweep = fmax(survey->words_per_sweep, (double)test->word_errors / sweeps);
    survey->bits_per_word += (double)test->bit_errors;
    if (test->details) {
        add_evidence(survey, &test->details->evidence, sweeps);
        for (uint32_t i = 0; i < test->details->word_count; i++) {
            add_sample(survey, test, &test->details->words[i]);
        }
    }
}

static void add_tests(struct gv_survey *survey, const struct gv_device_result *device,
                      bool (*wanted)(const struct gv_test_result *))
{
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (wanted(test) && test->word_errors) {
            add_failed_test(survey, test, device->tested_bytes);
        } else if (wanted(test) && checks_in_place(test) && test->status == GPUVET_TEST_PASS) {
            survey->tests_passed++;
        }
    }
}

static void make_shares(double *counts, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += counts[i];
    }
    for (size_t i = 0; sum > 0 && i < count; i++) {
        counts[i] /= sum;
    }
}

void gv_survey_region(struct gv_survey *survey, const struct gv_device_result *device)
{
    memset(survey, 0, sizeof *survey);
    add_tests(survey, device, checks_in_place);
    if (survey->tests_failed == 0) {
        add_tests(survey, device, moves_data);
        survey->moved = true;
    }
    const struct gv_test_result *waits = gv_device_find_test(device, "memory.retention");
    const struct gv_test_result *bursts = gv_device_find_test(device, "memory.idle-burst");
    if (waits && bursts && waits->word_errors_after_pause > 0) {
        survey->word_errors_among_pauses = bursts->word_errors - bursts->word_errors_after_pause;
    }
    survey->bits_per_word /= fmax(1, (double)survey->word_errors);
    make_shares(survey->bit_shares, GV_COUNT_OF(survey->bit_shares));
    make_shares(survey->burst_shares, GV_COUNT_OF(survey->burst_shares));
    for (uint32_t i = 0; i < survey->word_count; i++) {
        survey->came_back += survey->words[i].came_back;
        survey->stuck += survey->words[i].stuck;
        survey->cleared += survey->words[i].cleared;
    }
}
