/* What the sample of wrong words and the diagnosis both ask of a word. */
#ifndef GV_MODEL_WORD_SAMPLES_H
#define GV_MODEL_WORD_SAMPLES_H

#include "base/bits.h"

#include <stdbool.h>

static inline bool gv_has_over_two_bits(uint32_t mask)
{
    mask &= mask - 1;
    return (mask & (mask - 1)) != 0;
}

/* Whether a word's wrong bits are more than two, and in more than one byte. Foreign data nearly
 * always has such a mask, and a bad cell or data line seldom. */
static inline bool gv_is_noise(uint32_t wrong)
{
    return gv_has_over_two_bits(wrong) && wrong >> gv_lowest_bit(wrong) / 8 * 8 > 0xff;
}

#endif
