/* The values that a result may have. */
#ifndef GV_BASE_ALLOWED_H
#define GV_BASE_ALLOWED_H

#include "base/number_type.h"

#include <stddef.h>

enum {
    GV_MAX_ALLOWED_RANGES = 4
};

/* What one component may be. Ranges hold both their ends, which are bits of the component's type.
 * Floats are in the order of their values, with -0 before +0. All zeros allows nothing. */
struct gv_allowed {
    struct {
        uint64_t low;
        uint64_t high;
    } ranges[GV_MAX_ALLOWED_RANGES];
    uint32_t count;
    bool nan; /* any NaN too */
};

/* Adds a range, of which there must be room for one more. */
static inline void gv_allow_range(struct gv_allowed *allowed, uint64_t low, uint64_t high)
{
    allowed->ranges[allowed->count].low = low;
    allowed->ranges[allowed->count++].high = high;
}

static inline void gv_allow(struct gv_allowed *allowed, uint64_t bits)
{
    gv_allow_range(allowed, bits, bits);
}

bool gv_is_allowed(enum gv_number_type type, const struct gv_allowed *allowed, uint64_t bits);

/* These append to a text: an integer in hex, a float in hex and in decimal. */
void gv_append_number(char *text, size_t size, enum gv_number_type type, uint64_t bits);
void gv_append_allowed(char *text, size_t size, enum gv_number_type type,
                       const struct gv_allowed *allowed);

#endif
