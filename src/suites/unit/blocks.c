#include "suites/unit/blocks.h"

#include "base/macros.h"

uint32_t gv_block_bits(const struct gv_block *block, uint32_t first, uint32_t count)
{
    uint64_t pair = block->words[first / 32] | (uint64_t)block->words[(first / 32 + 1) % 4] << 32;
    return (uint32_t)(pair >> first % 32 & ((UINT64_C(1) << count) - 1));
}

void gv_decode_bc1(const struct gv_block *block, uint32_t texel, double color[4])
{
    static const struct {
        uint32_t first;
        uint32_t count;
    } channels[] = {{11, 5}, {5, 6}, {0, 5}};
    static const double weights[2][4] = {{0, 1, 1.0 / 2}, {0, 1, 1.0 / 3, 2.0 / 3}};
    bool has_four_colors = gv_block_bits(block, 0, 16) > gv_block_bits(block, 16, 16);
    uint32_t index = gv_block_bits(block, 32 + 2 * texel, 2);
    double weight = weights[has_four_colors][index];
    color[3] = has_four_colors || index < 3;
    for (size_t i = 0; i < GV_COUNT_OF(channels); i++) {
        double from = gv_block_bits(block, channels[i].first, channels[i].count);
        double to = gv_block_bits(block, 16 + channels[i].first, channels[i].count);
        color[i] = color[3] * (from + weight * (to - from)) / ((1U << channels[i].count) - 1);
    }
}

/* The weight is in 64ths. */
static uint32_t interpolate(uint32_t from, uint32_t to, uint32_t weight)
{
    return (from * (64 - weight) + to * weight + 32) / 64;
}

void gv_decode_bc7(const struct gv_block *block, uint32_t texel, double color[4])
{
    uint32_t index = texel ? gv_block_bits(block, 64 + 4 * texel, 4) : gv_block_bits(block, 65, 3);
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t from = gv_block_bits(block, 7 + 14 * i, 7) << 1 | gv_block_bits(block, 63, 1);
        uint32_t to = gv_block_bits(block, 14 + 14 * i, 7) << 1 | gv_block_bits(block, 64, 1);
        color[i] = interpolate(from, to, (64 * index + 7) / 15) / 255.0;
    }
}

void gv_decode_etc2(const struct gv_block *block, uint32_t texel, double color[4])
{
    static const int modifiers[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                        {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    uint32_t x = texel % 4;
    uint32_t y = texel / 4;
    bool is_second_half = (gv_block_bits(block, 24, 1) ? y : x) >= 2;
    /* The indices are two big-endian planes of bits, column by column. */
    uint32_t place = (4 * x + y) ^ 8;
    int modifier = modifiers[gv_block_bits(block, is_second_half ? 26 : 29, 3)]
                            [gv_block_bits(block, 48 + place, 1)];
    modifier = gv_block_bits(block, 32 + place, 1) ? -modifier : modifier;
    for (uint32_t i = 0; i < 3; i++) {
        int value = 17 * (int)gv_block_bits(block, 8 * i + (is_second_half ? 0 : 4), 4) + modifier;
        color[i] = GV_MIN(GV_MAX(value, 0), 255) / 255.0;
    }
    color[3] = 1;
}

void gv_decode_astc(const struct gv_block *block, uint32_t texel, double color[4])
{
    uint32_t ends[2][4];
    for (uint32_t i = 0; i < 8; i++) {
        ends[i % 2][i / 2] = gv_block_bits(block, 17 + 8 * i, 8);
    }
    /* Ends in falling order are swapped, and their red and green move halfway to their blue. */
    bool is_swapped = ends[1][0] + ends[1][1] + ends[1][2] < ends[0][0] + ends[0][1] + ends[0][2];
    for (uint32_t i = 0; is_swapped && i < 4; i++) {
        ends[i % 2][i / 2] = (ends[i % 2][i / 2] + ends[i % 2][2]) / 2;
    }
    /* The weights run down from the top, so the two bits of each are reversed. */
    static const uint32_t weights[] = {0, 43, 21, 64};
    uint32_t weight = weights[gv_block_bits(block, 126 - 2 * texel, 2)];
    for (size_t i = 0; i < 4; i++) {
        color[i] =
            interpolate(257 * ends[is_swapped][i], 257 * ends[!is_swapped][i], weight) / 65535.0;
    }
}
