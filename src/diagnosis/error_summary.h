/* The region's errors from all tests, summed up for the rules. */
#ifndef GV_DIAGNOSIS_ERROR_SUMMARY_H
#define GV_DIAGNOSIS_ERROR_SUMMARY_H

#include "model/report.h"
#include "model/word_samples.h"

enum {
    GV_SUMMARY_WORDS = 24 * GV_WORD_SAMPLES
};

/* All that the samples tell of one word. Masks are of its bits. */
struct gv_bad_word {
    uint64_t offset;
    /* Seen wrong by a test. A rule clears those that it explains, and leaves the rest to others. */
    uint32_t wrong;
    uint32_t rose; /* by direction, rechecks included */
    uint32_t fell;
    uint32_t again; /* wrong again after the word had been written again */
    uint32_t stuck; /* wrong again in a recheck, at once */
    uint32_t faded; /* wrong again in a recheck, but only after a wait */
    uint32_t held;  /* right in a recheck */
    uint32_t deaf;  /* of a word that a recheck found mostly wrong: wrong one way only */
    uint16_t tests;
    uint16_t samples; /* without those that may or may not have followed a pause */
    uint16_t samples_after_pause;
    const struct gv_word_error *last;
    const struct gv_test_result *last_test;
};

struct gv_error_summary {
    const struct gv_device_result *device;
    uint32_t earlier_findings; /* that the device had before the rules of memory */
    /* Only tests that move data failed, so an offset need not be where the fault is. */
    bool moved;
    bool has_tests_left; /* the run ended before some selected test */
    /* A shader may have written or compared wrongly: its arithmetic errs, or one core's accesses.
     */
    bool arithmetic_errs;
    bool accesses_err;
    bool needs_rechecks;    /* errors that none saw again may be those of a core, or of the link */
    bool cores_are_cleared; /* their accesses were tested, or no core took part */
    uint32_t tests_failed;
    uint32_t tests_passed; /* of those that check data where they wrote it */
    const struct gv_test_result *first_test;

    /* Of all wrong words, not only the sampled ones. */
    uint64_t word_errors;
    double sweeps;          /* of the tests that failed */
    double words_per_sweep; /* in the test that saw most */
    double errors_by_bit[32];
    double words_by_burst_word[GV_LONG_BURST_WORDS];
    uint64_t bin_bytes;
    uint32_t bin_count;
    double density[GV_DENSITY_BINS]; /* wrong words per sweep, in the test that saw most */

    struct gv_bad_word words[GV_SUMMARY_WORDS];
    uint32_t word_count;
};

/* The summary points into `device`. It leaves out what only the host's sample saw, and wrong
 * computations that were merely stored in the region. */
void gv_summarize_errors(struct gv_error_summary *errors, const struct gv_device_result *device);

/* How many times the test verified the whole region; at least 1. */
double gv_sweeps_of(const struct gv_device_result *device, const struct gv_test_result *test);

/* Some of a summary's words. */
struct gv_word_set {
    uint16_t indices[GV_SUMMARY_WORDS];
    uint32_t count;
};

/* The words that are not yet explained, and that `wanted` accepts. */
void gv_select_words(const struct gv_error_summary *errors,
                     bool (*wanted)(const struct gv_bad_word *word), struct gv_word_set *set);

void gv_explain_words(struct gv_error_summary *errors, const struct gv_word_set *set);

/* Begins a finding's evidence with the counts of all errors, and what the set's rechecks showed. */
void gv_describe_words(const struct gv_error_summary *errors, const struct gv_word_set *set,
                       struct gv_finding *finding);

#endif
