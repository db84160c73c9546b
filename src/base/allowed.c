#include "base/allowed.h"

#include "base/format.h"

#include <inttypes.h>

static uint64_t sign_of(enum gv_number_type type)
{
    return UINT64_C(1) << (gv_bits_of(type) - 1);
}

/* A number's place in its type's order. */
static uint64_t rank_of(enum gv_number_type type, uint64_t bits)
{
    uint64_t sign = sign_of(type);
    if (gv_is_float(type)) {
        bits = bits & sign ? ~bits : bits | sign;
    } else if (gv_is_signed(type)) {
        bits ^= sign;
    }
    return bits & (2 * sign - 1);
}

bool gv_is_allowed(enum gv_number_type type, const struct gv_allowed *allowed, uint64_t bits)
{
    uint64_t rank = rank_of(type, bits);
    for (uint32_t i = 0; i < allowed->count; i++) {
        if (rank >= rank_of(type, allowed->ranges[i].low) &&
            rank <= rank_of(type, allowed->ranges[i].high)) {
            return true;
        }
    }
    return allowed->nan && gv_is_float(type) &&
           isnan(gv_float_decode(&gv_number_formats[type].layout, gv_widen(type, bits)));
}

static void append_bits(char *text, size_t size, enum gv_number_type type, uint64_t bits)
{
    gv_append(text, size, "0x%0*" PRIx64, (int)gv_bits_of(type) / 4,
              bits & (2 * sign_of(type) - 1));
}

void gv_append_number(char *text, size_t size, enum gv_number_type type, uint64_t bits)
{
    if (type == GV_BOOL) {
        gv_append(text, size, "%s", bits & 1 ? "true" : "false");
        return;
    }
    append_bits(text, size, type, bits);
    if (gv_is_float(type)) {
        double value = gv_float_decode(&gv_number_formats[type].layout, gv_widen(type, bits));
        gv_append(text, size, isnan(value) ? " (NaN)" : " (%g)", value);
    }
}

void gv_append_allowed(char *text, size_t size, enum gv_number_type type,
                       const struct gv_allowed *allowed)
{
    for (uint32_t i = 0; i < allowed->count; i++) {
        gv_append(text, size, "%s", i ? " or " : "");
        gv_append_number(text, size, type, allowed->ranges[i].low);
        if (allowed->ranges[i].high != allowed->ranges[i].low) {
            gv_append(text, size, " to ");
            gv_append_number(text, size, type, allowed->ranges[i].high);
        }
    }
    if (allowed->nan) {
        gv_append(text, size, "%sNaN", allowed->count ? " or " : "");
    }
}
