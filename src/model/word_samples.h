/* What the sample of wrong words and the diagnosis both ask of a word. */
#ifndef GV_MODEL_WORD_SAMPLES_H
#define GV_MODEL_WORD_SAMPLES_H

#include "base/bits.h"

#include <stdbool.h>

/* Whether a word's wrong bits are more than two, and in more than one byte. Foreign data nearly
 * always has such a mask, and a bad cell or data line seldom. */
static inline bool gv_is_noise(uint32_t wrong)
{
    return gv_count_bits(wrong) > 2 && wrong >> gv_lowest_bit(wrong) / 8 * 8 > 0xff;
}

#endif
