#include "model/following.h"

#include <math.h>

/* Far more than any GPU's caches hold. A small region gives a share of itself: cards with little
 * memory have small caches. */
#define UNCACHED_BYTES GV_GIB
#define UNCACHED_SHARE_OF_REGION 4

#define READING_SECONDS 1.0
/* The weight that earlier readings keep at each new one. */
#define KEPT_WEIGHT 0.7
/* A trend is a change of this many standard deviations of a count of independent events, and of
 * this share. */
#define TREND_DEVIATIONS 3.0
#define TREND_SHARE 0.1

struct gv_byte_range gv_failing_range(const struct gv_evidence *evidence, uint64_t region_bytes)
{
    uint64_t first = 0;
    uint64_t end = evidence->bin_count;
    while (first < end && evidence->density[first] == 0) {
        first++;
    }
    while (first < end && evidence->density[end - 1] == 0) {
        end--;
    }
    if (first == end) {
        return (struct gv_byte_range){0};
    }
    uint64_t least = GV_MIN(UNCACHED_BYTES, region_bytes / UNCACHED_SHARE_OF_REGION);
    while (GV_MIN(end * evidence->bin_bytes, region_bytes) - first * evidence->bin_bytes < least) {
        /* Upwards first: data that a later write has overwritten was written from above. */
        if (end < evidence->bin_count) {
            end++;
        } else {
            first--;
        }
    }
    uint64_t offset = first * evidence->bin_bytes;
    return (struct gv_byte_range){offset, GV_MIN(end * evidence->bin_bytes, region_bytes) - offset};
}

/* By the byte, so that a change of speed alone is no trend. */
static gpuvet_trend trend_of(struct gv_error_rate latest, struct gv_error_rate earlier)
{
    if (earlier.bytes_read <= 0) {
        return GPUVET_TREND_STEADY;
    }
    double expected = earlier.wrong_words * latest.bytes_read / earlier.bytes_read;
    double mean = (latest.wrong_words + expected) / 2;
    double change = latest.wrong_words - expected;
    if (fabs(change) <= fmax(TREND_DEVIATIONS * sqrt(mean + 1), TREND_SHARE * mean)) {
        return GPUVET_TREND_STEADY;
    }
    return change > 0 ? GPUVET_TREND_RISING : GPUVET_TREND_FALLING;
}

void gv_following_take_reading(struct gv_following *following, double at)
{
    struct gv_error_rate latest = following->pending;
    struct gv_error_rate *earlier = &following->earlier;
    if (latest.seconds <= 0) {
        return;
    }
    gv_series_add(&following->wrong_words_per_second, at, latest.wrong_words / latest.seconds);
    following->trend = trend_of(latest, *earlier);
    earlier->wrong_words = earlier->wrong_words * KEPT_WEIGHT + latest.wrong_words;
    earlier->bytes_read = earlier->bytes_read * KEPT_WEIGHT + latest.bytes_read;
    following->pending = (struct gv_error_rate){0};
}

void gv_following_add(struct gv_following *following, const struct gv_followed_round *round)
{
    /* The rate of another range is nothing to compare with. */
    if (round->range.offset != following->range.offset ||
        round->range.bytes != following->range.bytes) {
        following->earlier = (struct gv_error_rate){0};
    }
    following->range = round->range;
    following->bytes_read += round->bytes_read;
    following->wrong_words += round->wrong_words;
    following->pending.wrong_words += (double)round->wrong_words;
    following->pending.bytes_read += (double)round->bytes_read;
    following->pending.seconds += round->seconds;
    if (following->pending.seconds >= READING_SECONDS) {
        gv_following_take_reading(following, round->ended_at);
    }
}
