/* The memory tests of MemtestG80, which adapts them from Memtest86. */
#include "base/random.h"
#include "suites/memory/scripted.h"

static void ones_zeros(struct gv_script *script, struct gv_script_input *input)
{
    (void)input;
    gv_script_add_both_ways(script, gv_pattern_constant(UINT32_MAX));
}

static void walk8_memtest86(struct gv_script *script, struct gv_script_input *input)
{
    for (uint32_t i = 0; i < gv_shift_count(input, 8); i++) {
        uint32_t word = UINT32_C(0x01010101) << gv_shift_at(input, 8, i);
        gv_script_add_both_ways(script, gv_pattern_constant(word));
    }
}

static void add_walk8(struct gv_script *script, const struct gv_script_input *input, bool inverted)
{
    for (uint32_t i = 0; i < gv_shift_count(input, 8); i++) {
        struct gv_pattern pattern = {.kind = GV_PATTERN_PAIR, .inverted = inverted};
        uint32_t shift = gv_shift_at(input, 8, i);
        for (uint32_t byte = 0; byte < 8; byte++) {
            pattern.key[byte / 4] = pattern.key[byte / 4] << 8 | UINT32_C(1) << (shift + byte) % 8;
        }
        gv_script_add_pair(script, pattern);
    }
}

static void walk8_zeros(struct gv_script *script, struct gv_script_input *input)
{
    add_walk8(script, input, true);
}

static void walk8_ones(struct gv_script *script, struct gv_script_input *input)
{
    add_walk8(script, input, false);
}

static uint32_t chosen_or_random(struct gv_script_input *input)
{
    const struct gv_parameters *parameters = input->parameters;
    return parameters->has_pattern ? parameters->pattern : gv_random32(&input->random);
}

static void random_inversions(struct gv_script *script, struct gv_script_input *input)
{
    gv_script_add_both_ways(script, gv_pattern_constant(chosen_or_random(input)));
}

static void add_walk32(struct gv_script *script, const struct gv_script_input *input, bool inverted)
{
    for (uint32_t i = 0; i < gv_shift_count(input, 32); i++) {
        struct gv_pattern pattern = {
            .kind = GV_PATTERN_WALK,
            .key = {gv_shift_at(input, 32, i)},
            .inverted = inverted,
        };
        gv_script_add_pair(script, pattern);
    }
}

static void walk32_zeros(struct gv_script *script, struct gv_script_input *input)
{
    add_walk32(script, input, true);
}

static void walk32_ones(struct gv_script *script, struct gv_script_input *input)
{
    add_walk32(script, input, false);
}

static void random_blocks(struct gv_script *script, struct gv_script_input *input)
{
    gv_script_add_pair(script, gv_pattern_keyed(GV_PATTERN_RANDOM, &input->random));
}

static void add_modulo_round(struct gv_script *script, const struct gv_parameters *parameters,
                             uint32_t residue, uint32_t word)
{
    struct gv_sweep kept = {
        .action = GV_ACTION_WRITE_KEPT,
        .pattern = gv_pattern_constant(word),
        .modulus = parameters->modulus,
        .residue = residue,
    };
    struct gv_sweep others = kept;
    others.action = GV_ACTION_WRITE_OTHERS;
    others.pattern = gv_pattern_constant(~word);

    gv_script_add(script, kept);
    for (uint32_t i = 0; i < parameters->overwrites; i++) {
        gv_script_add(script, others);
    }
    kept.action = GV_ACTION_VERIFY_KEPT;
    gv_script_add(script, kept);
}

static void modulo(struct gv_script *script, struct gv_script_input *input)
{
    uint32_t modulus = input->parameters->modulus;
    for (uint32_t i = 0; i < gv_shift_count(input, modulus); i++) {
        uint32_t residue = gv_shift_at(input, modulus, i);
        uint32_t word = chosen_or_random(input);
        add_modulo_round(script, input->parameters, residue, word);
        add_modulo_round(script, input->parameters, residue, ~word);
    }
}

GV_SCRIPTED_SUITE(gv_suite_memory_ones_zeros, "memory.ones-zeros", GV_KIND_MEMORY, ones_zeros,
                  "all ones, then all zeros");
GV_SCRIPTED_SUITE(gv_suite_memory_walk8_memtest86, "memory.walk8-memtest86", GV_KIND_MEMORY,
                  walk8_memtest86, "the same bit of every byte, and its complement");
GV_SCRIPTED_SUITE(gv_suite_memory_walk8_zeros, "memory.walk8-zeros", GV_KIND_MEMORY, walk8_zeros,
                  "a zero that moves on by one bit from byte to byte");
GV_SCRIPTED_SUITE(gv_suite_memory_walk8_ones, "memory.walk8-ones", GV_KIND_MEMORY, walk8_ones,
                  "a one that moves on by one bit from byte to byte");
GV_SCRIPTED_SUITE(gv_suite_memory_random_inversions, "memory.random-inversions", GV_KIND_MEMORY,
                  random_inversions, "one random word everywhere, then its complement");
GV_SCRIPTED_SUITE(gv_suite_memory_walk32_zeros, "memory.walk32-zeros", GV_KIND_MEMORY, walk32_zeros,
                  "a zero that moves on by one bit from word to word");
GV_SCRIPTED_SUITE(gv_suite_memory_walk32_ones, "memory.walk32-ones", GV_KIND_MEMORY, walk32_ones,
                  "a one that moves on by one bit from word to word");
GV_SCRIPTED_SUITE(gv_suite_memory_random_blocks, "memory.random-blocks", GV_KIND_MEMORY,
                  random_blocks, "one stream of random words over the whole region");
GV_SCRIPTED_SUITE(gv_suite_memory_modulo, "memory.modulo", GV_KIND_MEMORY, modulo,
                  "every 20th word must survive writes to all the others");
