/* Blocks of 4 x 4 compressed texels, after the Khronos Data Format Specification. Each decoder
 * knows one mode of its format, and gives the red, green, blue and alpha of a texel, from 0 to 1.
 */
#ifndef GV_SUITES_UNIT_BLOCKS_H
#define GV_SUITES_UNIT_BLOCKS_H

#include <stdint.h>

/* A block is in the mode if its first word has the bits of the mode under the mask. */
enum {
    GV_BC7_MODE_MASK = 0x7f, /* mode 6: one pair of colors with alpha, and weights of 4 bits */
    GV_BC7_MODE = 0x40,
    GV_ETC2_MODE_MASK = 0x2000000, /* the individual mode */
    GV_ETC2_MODE = 0,
    GV_ASTC_MODE_MASK = 0x1ffff, /* one pair of direct colors with alpha, and weights of 2 bits */
    GV_ASTC_MODE = 12 << 13 | 0x42,
};

/* The bytes of a block, or of a plain texel, as little-endian words. */
struct gv_block {
    uint32_t words[4];
};

/* `texel` counts row by row. */
typedef void gv_decode_block(const struct gv_block *block, uint32_t texel, double color[4]);

gv_decode_block gv_decode_bc1, gv_decode_bc7, gv_decode_etc2, gv_decode_astc;

/* At most 32 bits. */
uint32_t gv_block_bits(const struct gv_block *block, uint32_t first, uint32_t count);

#endif
