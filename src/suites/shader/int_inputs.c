#include "suites/shader/int_inputs.h"

#include "base/macros.h"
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

#define AROUND(bit) (UINT64_C(1) << (bit)) - 1, UINT64_C(1) << (bit), (UINT64_C(1) << (bit)) + 1
#define AROUND_4(bit) AROUND(bit), AROUND((bit) + 1), AROUND((bit) + 2), AROUND((bit) + 3)
#define AROUND_16(bit) AROUND_4(bit), AROUND_4((bit) + 4), AROUND_4((bit) + 8), AROUND_4((bit) + 12)

/* -1 to -4, then each power of two and its neighbours: 0, MAX, MIN and MIN + 1 are among those. */
static const uint64_t edge_values[NEGATIVE_EDGES + 3 * 64] = {
    ~UINT64_C(0), ~UINT64_C(1),  ~UINT64_C(2),  ~UINT64_C(3),
    AROUND_16(0), AROUND_16(16), AROUND_16(32), AROUND_16(48),
};

/* As likely to be small as large, and of either sign. */
static uint64_t any_magnitude(uint32_t bits, uint64_t random, uint64_t choice)
{
    uint64_t sign = 0 - (choice >> 6 & 1);
    return ((random & gv_int_mask(bits)) >> (choice & (bits - 1))) ^ sign;
}

static inline struct gv_int_pair random_pair(uint32_t bits, uint64_t state, uint32_t style)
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

/* Gives up to `most` pairs from `place` on, all of one kind, and returns how many. */
static uint32_t run_of_pairs(struct gv_int_stream stream, uint32_t place, uint32_t most,
                             uint64_t *restrict a, uint64_t *restrict b)
{
    uint64_t mask = gv_int_mask(stream.bits);
    uint32_t edges = NEGATIVE_EDGES + 3 * stream.bits;
    uint32_t count = GV_MIN(most, GV_INT_CASES - place);
    if (stream.bits == 8) {
        for (uint32_t i = 0; i < count; i++) {
            a[i] = (place + i) >> 8;
            b[i] = (place + i) & 255;
        }
    } else if (place < edges * edges) {
        const uint64_t *row = &edge_values[place % edges];
        count = GV_MIN(count, edges - place % edges);
        for (uint32_t i = 0; i < count; i++) {
            a[i] = edge_values[place / edges] & mask;
            b[i] = row[i] & mask;
        }
    } else {
        for (uint32_t i = 0; i < count; i++, place++) {
            struct gv_int_pair pair =
                random_pair(stream.bits, stream.key + place, place + (place >> 8));
            a[i] = pair.a & mask;
            b[i] = pair.b & mask;
        }
    }
    return count;
}

void gv_int_pairs(const struct gv_int_stream *stream, uint32_t first, uint32_t count, uint64_t *a,
                  uint64_t *b)
{
    for (uint32_t done = 0; done < count;) {
        /* Lanes start at different places in the list, so that mixing them up shows. */
        uint32_t place = (first + done + (uint32_t)stream->key) % GV_INT_CASES;
        done += run_of_pairs(*stream, place, count - done, &a[done], &b[done]);
    }
}

struct gv_int_pair gv_int_pair(const struct gv_int_stream *stream, uint32_t number)
{
    struct gv_int_pair pair;
    gv_int_pairs(stream, number, 1, &pair.a, &pair.b);
    return pair;
}
