/* Number formats, and the ranges that Vulkan allows results in them. */
#ifndef GV_SUITES_UNIT_NUMBERS_H
#define GV_SUITES_UNIT_NUMBERS_H

#include "base/double_pair.h"
#include "base/number_type.h"
#include "model/test_result.h"

/* Both ends are in it. */
struct gv_interval {
    double least;
    double most;
};

static inline uint64_t gv_join_words(const uint32_t words[2])
{
    return (uint64_t)words[1] << 32 | words[0];
}

/* A normalized number's is that of its integer. Only 64-bit integers have a low part. */
struct gv_double_pair gv_number_value(enum gv_number_type type, uint64_t bits);

/* As next_float() in shaders/unit/numbers.glsl. */
uint64_t gv_next_float(enum gv_number_type type, uint32_t *stream, int lowest, int highest);

/* What "correctly rounded" allows where no rounding mode is set: either neighbour of the value. A
 * denormal may be flushed. */
struct gv_interval gv_rounded(enum gv_number_type type, struct gv_double_pair value);

/* Adds an error to a 32-bit float's range: as given, or in units in the last place. The ends are
 * then rounded outwards to floats, as Vulkan's conformance tests round them. */
struct gv_interval gv_widened(struct gv_interval exact, double below, double above);
struct gv_interval gv_within_ulps(struct gv_interval exact, double ulps);

/* Whether `actual` is allowed. If not, writes the expected and actual values of `wrong`. */
bool gv_is_within(struct gv_interval allowed, double actual, struct gv_case_error *wrong);

#endif
