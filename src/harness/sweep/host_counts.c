/* Counts and samples wrong words on the host, as error_counts.glsl does on the device. */
#include "harness/sweep/kernel.h"

#include "base/bits.h"

#include <string.h>

/* How often each byte of a mask had each value. That is far quicker to count than its bits. */
struct byte_counts {
    uint32_t of[4][256];
};

static void count_bytes(struct byte_counts *counts, uint32_t mask)
{
    for (uint32_t byte = 0; byte < 4; byte++) {
        counts->of[byte][mask >> 8 * byte & 0xff]++;
    }
}

static void add_positions(uint32_t positions[32], const struct byte_counts *counts)
{
    for (uint32_t bit = 0; bit < 32; bit++) {
        for (uint32_t value = 0; value < 256; value++) {
            positions[bit] += counts->of[bit / 8][value] * (value >> bit % 8 & 1);
        }
    }
}

static void count_address(struct gv_breakdown *breakdown, uint32_t vector, uint32_t words)
{
    for (uint32_t bit = 0; bit < GV_COUNTED_BITS; bit++) {
        uint32_t is_set = 16 * vector >> (GV_FIRST_COUNTED_BIT + bit) & 1;
        breakdown->address_set[bit] += words * is_set;
        breakdown->address_clear[bit] += words * (1 - is_set);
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
    struct byte_counts rose = {0};
    struct byte_counts fell = {0};
    uint32_t fewest = UINT32_MAX;
    for (uint32_t vector = 0; vector < GV_SPAN_VECTORS; vector++) {
        struct gv_sample sample = {.vector = vector};
        uint32_t bits = 0;
        uint32_t words = 0;
        for (uint32_t part = 0, index = 4 * vector; part < 4; part++, index++) {
            uint32_t difference = actual[index] ^ expected[index];
            if (difference != 0) {
                uint32_t weight = gv_count_bits(difference);
                sample.difference[part] = difference;
                count_bytes(&rose, difference & actual[index]);
                count_bytes(&fell, difference & expected[index]);
                breakdown->burst[index % GV_LONG_BURST_WORDS]++;
                breakdown->weight[gv_lowest_bit(gv_floor_power_of_two(2 * weight - 1))]++;
                bits += weight;
                words++;
            }
        }
        if (words == 0) {
            continue;
        }
        count_address(breakdown, vector, words);
        found.wrong_bits += bits;
        found.wrong_words += words;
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
    add_positions(breakdown->rose, &rose);
    add_positions(breakdown->fell, &fell);
    return found;
}
