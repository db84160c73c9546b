/* The region's errors from all tests, summed up for the rules. */
#ifndef GV_DIAGNOSIS_ERROR_SUMMARY_H
#define GV_DIAGNOSIS_ERROR_SUMMARY_H

#include "base/bits.h"
#include "model/report.h"

enum {
    GV_SUMMARY_WORDS = 128
};

/* All that the samples tell of one word. */
struct gv_bad_word {
    uint64_t offset;
    uint32_t rose; /* masks of the bits that were wrong, by direction */
    uint32_t fell;
    bool came_back; /* wrong again after the word had been written again */
    bool stuck;     /* wrong again in a recheck */
    bool cleared;   /* right again in a recheck */
    const struct gv_test_result *first_test;
    const struct gv_word_error *first;
};

struct gv_error_summary {
    /* Only tests that move data failed, so an offset need not be where the fault is. */
    bool moved;
    bool has_tests_left; /* the run ended before some selected test */
    uint32_t tests_failed;
    uint32_t tests_passed; /* of those that check data where they wrote it */
    const struct gv_test_result *first_test;

    uint64_t word_errors;
    uint64_t word_errors_after_pause;
    /* The other errors of the test whose last verify follows writes and pauses alike.
     * 0 unless the test that only waits found errors after its wait. */
    uint64_t word_errors_among_pauses;
    double words_per_sweep; /* in the test that saw most */
    double bits_per_word;
    double bit_shares[32];               /* of the wrong bits, by position */
    double burst_shares[GV_BURST_WORDS]; /* of the wrong words */
    uint64_t bin_bytes;
    uint32_t bin_count;
    double density[GV_DENSITY_BINS]; /* wrong words per sweep, in the test that saw most */

    struct gv_bad_word words[GV_SUMMARY_WORDS]; /* the first ones sampled */
    uint32_t word_count;
    uint32_t came_back; /* how many of them have each flag */
    uint32_t stuck;
    uint32_t cleared;
};

/* The summary points into `device`. It leaves out what only the host saw, and wrong computations
 * that were merely stored in the region. */
void gv_summarize_errors(struct gv_error_summary *errors, const struct gv_device_result *device);

#endif
