/* Hashes of several values. Each call takes the hash so far, which starts as any number. */
#ifndef GV_BASE_HASH_H
#define GV_BASE_HASH_H

#include "base/random.h"

static inline uint64_t gv_hash_number(uint64_t hash, uint64_t number)
{
    uint64_t state = gv_random64(&hash) ^ number;
    return gv_random64(&state);
}

static inline uint64_t gv_hash_text(uint64_t hash, const char *text)
{
    for (; *text; text++) {
        hash = (hash ^ (unsigned char)*text) * UINT64_C(0x100000001b3);
    }
    return gv_random64(&hash);
}

#endif
