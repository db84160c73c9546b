#include "diagnosis/error_summary.h"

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

static void add_sample(struct gv_error_summary *errors, const struct gv_test_result *test,
                       const struct gv_word_error *sample)
{
    struct gv_bad_word *word = sample->seen_by_host ? NULL : word_at(errors, sample->offset);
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
    word->rose |= (sample->actual & ~sample->expected) | sample->rose_in_recheck;
    word->fell |= (sample->expected & ~sample->actual) | sample->fell_in_recheck;
    word->stuck |= sample->recheck == GV_RECHECK_STUCK;
    word->cleared |= sample->recheck == GV_RECHECK_STORED || sample->recheck == GV_RECHECK_GONE;
}

static void add_evidence(struct gv_error_summary *errors, const struct gv_evidence *evidence,
                         double sweeps)
{
    for (size_t bit = 0; bit < GV_COUNT_OF(errors->bit_shares); bit++) {
        errors->bit_shares[bit] += (double)evidence->rose[bit] + (double)evidence->fell[bit];
    }
    for (size_t i = 0; i < GV_BURST_WORDS; i++) {
        errors->burst_shares[i] += (double)evidence->words_by_burst_position[i];
    }
    if (errors->bin_count == 0) {
        errors->bin_bytes = evidence->bin_bytes;
        errors->bin_count = GV_MIN(evidence->bin_count, GV_DENSITY_BINS);
    }
    for (uint32_t i = 0; evidence->bin_bytes == errors->bin_bytes && i < errors->bin_count; i++) {
        errors->density[i] = fmax(errors->density[i], (double)evidence->density[i] / sweeps);
    }
}

static void add_failed_test(struct gv_error_summary *errors, const struct gv_test_result *test,
                            uint64_t region_bytes)
{
    if (errors->tests_failed++ == 0) {
        errors->first_test = test;
    }
    double sweeps = fmax(1, (double)test->bytes_verified / fmax(1, (double)region_bytes));
    errors->word_errors += test->word_errors;
    errors->word_errors_after_pause += test->word_errors_after_pause;
    errors->words_per_sweep = fmax(errors->words_per_sweep, (double)test->word_errors / sweeps);
    errors->bits_per_word += (double)test->bit_errors;
    if (test->details) {
        add_evidence(errors, &test->details->evidence, sweeps);
        for (uint32_t i = 0; i < test->details->word_count; i++) {
            add_sample(errors, test, &test->details->words[i]);
        }
    }
}

static void add_tests(struct gv_error_summary *errors, const struct gv_device_result *device,
                      bool (*wanted)(const struct gv_test_result *))
{
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        errors->has_tests_left |= test->status == GPUVET_TEST_NOT_RUN;
        if (wanted(test) && test->word_errors) {
            add_failed_test(errors, test, device->tested_bytes);
        } else if (wanted(test) && checks_in_place(test) && test->status == GPUVET_TEST_PASS) {
            errors->tests_passed++;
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

void gv_summarize_errors(struct gv_error_summary *errors, const struct gv_device_result *device)
{
    memset(errors, 0, sizeof *errors);
    add_tests(errors, device, checks_in_place);
    if (errors->tests_failed == 0) {
        add_tests(errors, device, moves_data);
        errors->moved = true;
    }
    const struct gv_test_result *waits = gv_find_test_with(device, GV_TRAIT_WAITS);
    const struct gv_test_result *bursts = gv_find_test_with(device, GV_TRAIT_WRITES_BETWEEN_PAUSES);
    if (waits && bursts && waits->word_errors_after_pause > 0) {
        errors->word_errors_among_pauses = bursts->word_errors - bursts->word_errors_after_pause;
    }
    errors->bits_per_word /= fmax(1, (double)errors->word_errors);
    make_shares(errors->bit_shares, GV_COUNT_OF(errors->bit_shares));
    make_shares(errors->burst_shares, GV_COUNT_OF(errors->burst_shares));
    for (uint32_t i = 0; i < errors->word_count; i++) {
        errors->came_back += errors->words[i].came_back;
        errors->stuck += errors->words[i].stuck;
        errors->cleared += errors->words[i].cleared;
    }
}
