/* The memory tests of MemtestG80, which adapts them from Memtest86. */
#include "base/random.h"
#include "harness/sweep/sweep_test.h"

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
    struct gv_sweep check = others;
    check.action = GV_ACTION_VERIFY_OTHERS;
    check.bytes = script->region_bytes;

    gv_script_add(script, kept);
    for (uint32_t i = 0; i < parameters->overwrites; i++) {
        if (i > 0 && parameters->checks_before_writes) {
            gv_script_add_part(script, check, true);
        }
        gv_script_add(script, others);
    }
    kept.action = GV_ACTION_VERIFY_KEPT;
    check.action = GV_ACTION_VERIFY_BOTH;
    gv_script_add(script, parameters->checks_before_writes ? check : kept);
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

const struct gv_suite gv_suite_memory_ones_zeros = {
    .name = "memory.ones-zeros",
    .summary = "all ones, then all zeros",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = ones_zeros),
};

const struct gv_suite gv_suite_memory_walk8_memtest86 = {
    .name = "memory.walk8-memtest86",
    .summary = "the same bit of every byte, and its complement",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = walk8_memtest86),
};

const struct gv_suite gv_suite_memory_walk8_zeros = {
    .name = "memory.walk8-zeros",
    .summary = "a zero that moves on by one bit from byte to byte",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = walk8_zeros),
};

const struct gv_suite gv_suite_memory_walk8_ones = {
    .name = "memory.walk8-ones",
    .summary = "a one that moves on by one bit from byte to byte",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = walk8_ones),
};

const struct gv_suite gv_suite_memory_random_inversions = {
    .name = "memory.random-inversions",
    .summary = "one random word everywhere, then its complement",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = random_inversions),
};

const struct gv_suite gv_suite_memory_walk32_zeros = {
    .name = "memory.walk32-zeros",
    .summary = "a zero that moves on by one bit from word to word",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = walk32_zeros),
};

const struct gv_suite gv_suite_memory_walk32_ones = {
    .name = "memory.walk32-ones",
    .summary = "a one that moves on by one bit from word to word",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = walk32_ones),
};

const struct gv_suite gv_suite_memory_random_blocks = {
    .name = "memory.random-blocks",
    .summary = "one stream of random words over the whole region",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = random_blocks),
};

const struct gv_suite gv_suite_memory_modulo = {
    .name = "memory.modulo",
    .summary = "every 20th word must survive writes to all the others",
    GV_SWEEP_TEST(GV_KIND_MEMORY, .compose = modulo),
};
