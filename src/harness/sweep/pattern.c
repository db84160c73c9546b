#include "harness/sweep/pattern.h"

#include "base/random.h"

#define PARK_MILLER_MODULUS UINT32_C(0x7fffffff)
#define PARK_MILLER_MULTIPLIER 16807

struct gv_pattern gv_pattern_constant(uint32_t word)
{
    return (struct gv_pattern){.kind = GV_PATTERN_PAIR, .key = {word, word}};
}

struct gv_pattern gv_pattern_keyed(enum gv_pattern_kind kind, uint64_t *random)
{
    struct gv_pattern pattern = {.kind = kind};
    for (int i = 0; i < 3; i++) {
        pattern.key[i] = gv_random32(random);
    }
    if (kind == GV_PATTERN_RANDOM) {
        /* The generator would never leave 0. */
        pattern.key[0] = pattern.key[0] % (PARK_MILLER_MODULUS - 1) + 1;
    }
    return pattern;
}

struct gv_pattern gv_pattern_inverse(struct gv_pattern pattern)
{
    pattern.inverted = !pattern.inverted;
    return pattern;
}

uint32_t gv_park_miller(uint32_t seed, uint64_t steps)
{
    uint64_t state = seed;
    for (uint64_t power = PARK_MILLER_MULTIPLIER; steps > 0; steps >>= 1) {
        if (steps & 1) {
            state = state * power % PARK_MILLER_MODULUS;
        }
        power = power * power % PARK_MILLER_MODULUS;
    }
    return (uint32_t)state;
}

static uint32_t hash_vector(uint64_t word, uint32_t key)
{
    uint64_t vector = word / 4;
    return gv_mix32((uint32_t)vector + key) + (uint32_t)(vector >> 32) * UINT32_C(0x9e3779b9);
}

static uint32_t random_top_bit(const uint32_t key[3], uint64_t word)
{
    return hash_vector(word, key[1]) << word % 4 & UINT32_C(0x80000000);
}

static uint32_t feistel_round(uint32_t half_block, uint32_t key)
{
    uint32_t x = (half_block + key) * UINT32_C(0x7feb352d);
    return (x ^ (x >> 15)) * UINT32_C(0x846ca68b);
}

/* A Feistel network: with its keys in reverse order, it is its own inverse. */
static uint64_t encipher(uint64_t block, uint32_t first, uint32_t second, uint32_t third)
{
    uint32_t low = (uint32_t)block;
    uint32_t high = (uint32_t)(block >> 32);
    high ^= feistel_round(low, first);
    low ^= feistel_round(high, second);
    high ^= feistel_round(low, third);
    return (uint64_t)high << 32 | low;
}

static uint32_t toggle_word(const uint32_t key[3], uint64_t word)
{
    /* Complements lie 4 or 8 bytes apart, to suit buses of either width. */
    uint32_t complement_bit = key[2] & 1;
    uint32_t value = hash_vector(word, key[word >> (1 - complement_bit) & 1]);
    return (word >> complement_bit & 1) ? ~value : value;
}

static uint32_t plain_word(const struct gv_pattern *pattern, uint64_t word)
{
    const uint32_t *key = pattern->key;
    switch (pattern->kind) {
    case GV_PATTERN_WALK:
        return UINT32_C(1) << (word + key[0]) % 32;
    case GV_PATTERN_RANDOM:
        return gv_park_miller(key[0], word + 1) | random_top_bit(key, word);
    case GV_PATTERN_ADDRESS:
        return (uint32_t)(encipher(word / 2, key[0], key[1], key[2]) >> word % 2 * 32);
    case GV_PATTERN_TOGGLE:
        return toggle_word(key, word);
    default:
        return key[word % 2];
    }
}

uint32_t gv_pattern_word(const struct gv_pattern *pattern, uint64_t offset)
{
    uint32_t word = plain_word(pattern, (offset + pattern->origin) / 4);
    return pattern->inverted ? ~word : word;
}

void gv_pattern_fill(const struct gv_pattern *pattern, uint64_t offset, uint32_t *words,
                     size_t count)
{
    uint64_t first = (offset + pattern->origin) / 4;
    uint32_t invert = pattern->inverted ? UINT32_MAX : 0;
    if (pattern->kind != GV_PATTERN_RANDOM) {
        /* A copy, which the stores cannot change, lets the compiler choose the kind only once. */
        const struct gv_pattern fixed = *pattern;
        size_t i = 0;
        for (; fixed.kind == GV_PATTERN_ADDRESS && first % 2 == 0 && i + 1 < count; i += 2) {
            uint64_t pair = encipher((first + i) / 2, fixed.key[0], fixed.key[1], fixed.key[2]);
            words[i] = (uint32_t)pair ^ invert;
            words[i + 1] = (uint32_t)(pair >> 32) ^ invert;
        }
        for (; i < count; i++) {
            words[i] = plain_word(&fixed, first + i) ^ invert;
        }
        return;
    }
    uint64_t state = gv_park_miller(pattern->key[0], first);
    for (size_t i = 0; i < count; i++) {
        state = state * PARK_MILLER_MULTIPLIER % PARK_MILLER_MODULUS;
        words[i] = ((uint32_t)state | random_top_bit(pattern->key, first + i)) ^ invert;
    }
}

uint64_t gv_pattern_decode(const struct gv_pattern *pattern, uint32_t low, uint32_t high)
{
    uint64_t block = (uint64_t)high << 32 | low;
    const uint32_t *key = pattern->key;
    return encipher(pattern->inverted ? ~block : block, key[2], key[1], key[0]);
}
