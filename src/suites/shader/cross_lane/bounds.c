#include "suites/shader/cross_lane/bounds.h"

#include "base/random.h"
#include "suites/unit/numbers.h"

void gv_allow_around(struct gv_allowed *allowed, enum gv_number_type type,
                     struct gv_double_pair value, double error)
{
    double least = gv_rounded(type, (struct gv_double_pair){value.high, value.low - error}).least;
    double most = gv_rounded(type, (struct gv_double_pair){value.high, value.low + error}).most;
    uint64_t minus_zero = UINT64_C(1) << (gv_bits_of(type) - 1);
    gv_allow_range(allowed, least == 0 ? minus_zero : gv_float_bits(type, least),
                   most == 0 ? 0 : gv_float_bits(type, most));
}

uint64_t gv_draw_normal_float(enum gv_number_type type, uint64_t *random, int lowest, int highest)
{
    uint32_t stream = gv_random32(random);
    return gv_next_float(type, &stream, lowest, highest);
}

enum gv_case_verdict gv_judge_bounded(enum gv_number_type type, const struct gv_bounds *bounds,
                                      uint64_t bits)
{
    if (bounds->is_undefined || gv_is_allowed(type, &bounds->right, bits)) {
        return GV_CASE_RIGHT;
    }
    return gv_is_allowed(type, &bounds->coarse, bits) ? GV_CASE_WARNED : GV_CASE_WRONG;
}

void gv_describe_bounded(enum gv_number_type type, const struct gv_bounds *bounds, uint64_t bits,
                         struct gv_case_error *error)
{
    bool is_coarse = gv_judge_bounded(type, bounds, bits) == GV_CASE_WARNED;
    gv_append_allowed(error->expected, sizeof error->expected, type,
                      is_coarse ? &bounds->right : gv_widest(bounds));
    gv_append_number(error->actual, sizeof error->actual, type, bits);
}
