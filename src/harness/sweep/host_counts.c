/* Counts and samples wrong words on the host, as error_counts.glsl does on the device. */
#include "harness/sweep/kernel.h"

#include "base/bits.h"

#include <string.h>

static void count_positions(uint32_t counts[32], uint32_t mask)
{
    for (; mask != 0; mask &= mask - 1) {
        counts[gv_lowest_bit(mask)]++;
    }
}

static void count_word(struct gv_breakdown *breakdown, uint32_t index, uint32_t actual,
                       uint32_t difference)
{
    count_positions(breakdown->rose, difference & actual);
    count_positions(breakdown->fell, difference & ~actual);
    breakdown->burst[index % GV_LONG_BURST_WORDS]++;
    breakdown->weight[gv_lowest_bit(gv_floor_power_of_two(2 * gv_count_bits(difference) - 1))]++;
    for (uint32_t bit = 0; bit < GV_COUNTED_BITS; bit++) {
        uint32_t is_set = 4 * index >> (GV_FIRST_COUNTED_BIT + bit) & 1;
        breakdown->address_set[bit] += is_set;
        breakdown->address_clear[bit] += 1 - is_set;
    }
}

struct gv_group_result gv_compare_span(const uint32_t *expected, const uint32_t *actual,
                                       struct gv_sample samples[GV_SPAN_SAMPLES],
                                       struct gv_breakdown *breakdown)
{
    struct gv_group_result found = {0};
    if (memcmp(expected, actual, GV_SPAN_BYTES) == 0) {
        return found;
    }
    uint32_t fewest = UINT32_MAX;
    for (uint32_t vector = 0; vector < GV_SPAN_VECTORS; vector++) {
        struct gv_sample sample = {.vector = vector};
        uint32_t bits = 0;
        for (uint32_t part = 0, index = 4 * vector; part < 4; part++, index++) {
            sample.difference[part] = actual[index] ^ expected[index];
            if (sample.difference[part] != 0) {
                count_word(breakdown, index, actual[index], sample.difference[part]);
                bits += gv_count_bits(sample.difference[part]);
                found.wrong_words++;
            }
        }
        found.wrong_bits += bits;
        if (bits == 0) {
            continue;
        }
        bool is_lightest = bits < fewest;
        if (found.detail < GV_SPAN_SAMPLES) {
            samples[found.detail] = is_lightest && found.detail > 0 ? samples[0] : sample;
            found.detail++;
        }
        if (is_lightest) {
            fewest = bits;
            samples[0] = sample;
        }
    }
    return found;
}
