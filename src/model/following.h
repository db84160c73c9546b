/* What --follow-errors finds in the range that it keeps testing. It is kept apart from the tests'
 * results, whose evidence must weigh every part of the region alike. */
#ifndef GV_MODEL_FOLLOWING_H
#define GV_MODEL_FOLLOWING_H

#include "model/evidence.h"
#include "model/readings.h"

#include <gpuvet/types.h>

struct gv_byte_range {
    uint64_t offset;
    uint64_t bytes;
};

struct gv_error_rate {
    double wrong_words;
    double bytes_read;
    double seconds;
};

struct gv_following {
    struct gv_byte_range range; /* the latest; empty if none was followed */
    uint64_t bytes_read;
    uint64_t wrong_words;
    struct gv_series wrong_words_per_second;

    /* In no report. */
    gpuvet_trend trend;
    struct gv_error_rate pending; /* since the last reading */
    struct gv_error_rate earlier; /* in the readings so far, of which older ones weigh less */
};

/* One run of a script over the range. */
struct gv_followed_round {
    struct gv_byte_range range;
    uint64_t bytes_read;
    uint64_t wrong_words;
    double seconds;
    double ended_at; /* in seconds since the run began */
};

/* The range that holds all errors of `evidence`, made large enough not to stay in a cache. Empty if
 * there are none. It begins and ends where bins do. */
struct gv_byte_range gv_failing_range(const struct gv_evidence *evidence, uint64_t region_bytes);

/* Takes a reading after each second of rounds. */
void gv_following_add(struct gv_following *following, const struct gv_followed_round *round);

/* Takes a reading now, if anything was read since the last. */
void gv_following_take_reading(struct gv_following *following, double at);

#endif
