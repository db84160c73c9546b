#include "suites/shader/int_inputs.h"

#include "base/random.h"
#include "suites/shader/int_reference.h"

enum {
    NEGATIVE_EDGES = 4
};

struct gv_int_stream gv_int_stream(uint64_t seed, uint32_t bits, uint32_t lane)
{
    uint64_t state = seed + lane;
    return (struct gv_int_stream){bits, gv_random64(&state)};
}

/* -1 to -4, then each power of two and its neighbours: 0, MAX, MIN and MIN + 1 are among those. */
static uint64_t edge_value(uint32_t number)
{
    if (number < NEGATIVE_EDGES) {
        return ~(uint64_t)number;
    }
    number -= NEGATIVE_EDGES;
    return (UINT64_C(1) << number / 3) + number % 3 - 1;
}

/* As likely to be small as large, and of either sign. */
static uint64_t any_magnitude(uint32_t bits, uint64_t random, uint64_t choice)
{
    uint64_t sign = 0 - (choice >> 6 & 1);
    return ((random & gv_int_mask(bits)) >> (choice & (bits - 1))) ^ sign;
}

static struct gv_int_pair random_pair(uint32_t bits, uint64_t state, uint32_t style)
{
    uint64_t a = gv_random64(&state);
    uint64_t b = gv_random64(&state);
    switch (style % 8) {
    case 0: /* small divisors and counts */
        return (struct gv_int_pair){a, (b & 255) - 128};
    case 1:
        return (struct gv_int_pair){a, any_magnitude(bits, b, gv_random64(&state))};
    case 2:
    case 3: {
        uint64_t choice = gv_random64(&state);
        return (struct gv_int_pair){any_magnitude(bits, a, choice),
                                    any_magnitude(bits, b, choice >> 8)};
    }
    case 4: /* equal, or equal but for one bit */
        return (struct gv_int_pair){a, a ^ (b >> 63 << (b & (bits - 1)))};
    default:
        return (struct gv_int_pair){a, b};
    }
}

struct gv_int_pair gv_int_pair(const struct gv_int_stream *stream, uint32_t number)
{
    /* Lanes start at different places in the list, so that mixing them up shows. */
    uint32_t place = (number + (uint32_t)stream->key) % GV_INT_CASES;
    uint32_t bits = stream->bits;
    uint32_t edges = NEGATIVE_EDGES + 3 * bits;
    struct gv_int_pair pair;
    if (bits == 8) {
        pair = (struct gv_int_pair){place >> 8, place};
    } else if (place < edges * edges) {
        pair = (struct gv_int_pair){edge_value(place / edges), edge_value(place % edges)};
    } else {
        pair = random_pair(bits, stream->key + place, place + (place >> 8));
    }
    return (struct gv_int_pair){pair.a & gv_int_mask(bits), pair.b & gv_int_mask(bits)};
}
