/* The sweep shaders against the C reference, on memory that is read back from the device. */
#include "base/random.h"
#include "engine/compose.h"
#include "engine/rig.h"
#include "harness/receipts.h"
#include "suites/logic/generator.h"
#include "support/evidence.h"

#include <stdlib.h>

static void assert_region_holds(struct rig *rig, const struct gv_pattern *pattern)
{
    static uint32_t expected[RIG_WORDS];
    gv_pattern_fill(pattern, 0, expected, RIG_WORDS);
    rig_download(rig);
    assert_memory_equal(rig->words, expected, RIG_BYTES);
}

static void write_pattern(struct rig *rig, struct gv_pattern pattern, enum gv_order order)
{
    struct gv_sweep write = {
        .pattern = pattern, .order = order, .span_key = 6, .line_key = 987654321};
    assert_int_equal(rig_sweep(rig, write).bytes_written, RIG_BYTES);
}

static void every_pattern_matches_its_reference_at_any_offset(void **state)
{
    /* Word, pair and vector indices pass 2^32 at these. */
    static const uint64_t origins[] = {0, 16 * GV_GIB - 4096, 32 * GV_GIB - 4096,
                                       64 * GV_GIB - 4096, 1000 * GV_GIB};
    uint64_t random = 1;
    for (unsigned kind = 0; kind < GV_PATTERN_COUNT; kind++) {
        for (size_t i = 0; i < GV_COUNT_OF(origins); i++) {
            struct gv_pattern pattern = gv_pattern_keyed(kind, &random);
            pattern.key[2] = (pattern.key[2] & ~1U) | (uint32_t)(i / 2 % 2);
            pattern.origin = origins[i];
            pattern.inverted = i % 2;
            write_pattern(*state, pattern, GV_ORDER_ASCENDING);
            assert_region_holds(*state, &pattern);
        }
    }
}

static void every_order_reaches_every_word(void **state)
{
    uint64_t random = 2;
    for (enum gv_order order = GV_ORDER_DESCENDING; order <= GV_ORDER_SCATTERED; order++) {
        struct gv_pattern pattern = gv_pattern_keyed(GV_PATTERN_ADDRESS, &random);
        write_pattern(*state, pattern, order);
        assert_region_holds(*state, &pattern);
        struct gv_sweep invert = {.action = GV_ACTION_INVERT,
                                  .pattern = pattern,
                                  .order = order,
                                  .line_key = gv_random32(&random)};
        assert_int_equal(rig_sweep(*state, invert).word_errors, 0);
        pattern.inverted = true;
        assert_region_holds(*state, &pattern);
    }
}

static void write_shift(struct rig *rig, const char *test, uint32_t shift)
{
    gpuvet_options options = {.shifts = 1, .first_shift = shift};
    struct gv_script script = compose_test(test, options, 1, RIG_BYTES);
    for (size_t i = 0; i < GV_MIN(script.count, 1); i++) {
        rig_sweep(rig, script.sweeps[i]);
    }
    gv_script_finish(&script);
    rig_download(rig);
}

static void device_memory_holds_the_published_check_values(void **state)
{
    static const struct {
        const char *test;
        uint32_t shift;
        uint32_t last_words[2];
    } cases[] = {
        {"memory.ones-zeros", 0, {0xffffffff, 0xffffffff}},
        {"memory.walk8-memtest86", 3, {0x08080808, 0x08080808}},
        {"memory.walk8-ones", 0, {0x01020408, 0x10204080}},
        {"memory.walk8-ones", 5, {0x20408001, 0x02040810}},
        {"memory.walk8-zeros", 5, {0xdfbf7ffe, 0xfdfbf7ef}},
        {"memory.walk32-ones", 1, {0x80000000, 0x00000001}},
        {"memory.walk32-zeros", 4, {0xfffffffb, 0xfffffff7}},
    };
    struct rig *rig = *state;
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        write_shift(rig, cases[i].test, cases[i].shift);
        assert_memory_equal(&rig->words[RIG_WORDS - 2], cases[i].last_words, 8);
    }

    write_pattern(rig, (struct gv_pattern){.kind = GV_PATTERN_RANDOM, .key = {1}},
                  GV_ORDER_ASCENDING);
    rig_download(rig);
    assert_int_equal(rig->words[0] & 0x7fffffff, 16807);
    assert_int_equal(rig->words[9999] & 0x7fffffff, 1043618065);
    uint32_t top_bits = 0;
    for (size_t i = 0; i < RIG_WORDS; i++) {
        top_bits += rig->words[i] >> 31;
    }
    assert_in_range(top_bits, RIG_WORDS * 49 / 100, RIG_WORDS * 51 / 100);
}

/* Flips bits in one of `rarity` words of the mirror, and counts as a verify should. */
static struct gv_test_result damage(struct rig *rig, const struct gv_sweep *sweep, uint32_t rarity,
                                    struct gv_evidence *evidence)
{
    struct gv_test_result expected = {0};
    uint64_t random = rarity;
    for (uint64_t i = 0; i < RIG_WORDS; i++) {
        uint32_t flips = gv_random32(&random) | 1;
        flips = (i % 7 ? flips : UINT32_MAX) << gv_random32(&random) % 32;
        if (gv_random32(&random) % rarity != 0) {
            continue;
        }
        rig->words[i] ^= flips;
        if (!gv_sweep_touches(sweep, i * 4)) {
            continue;
        }
        uint32_t bits = 0;
        for (uint32_t bit = 0; bit < 32; bit++) {
            (rig->words[i] >> bit & 1 ? evidence->rose : evidence->fell)[bit] += flips >> bit & 1;
            bits += flips >> bit & 1;
        }
        expected.bit_errors += bits;
        expected.word_errors++;
        evidence->words_by_weight[weight_class_of(bits)]++;
        evidence->words_by_burst_position[i % 4]++;
        evidence->words_by_burst_word[i % 16]++;
        for (uint32_t bit = 0; bit < GV_ADDRESS_BITS; bit++) {
            evidence->words_by_address_bit[bit] += i * 4 >> bit & 1;
        }
        evidence->density[i / GV_SPAN_WORDS]++;
    }
    return expected;
}

static void assert_same_evidence(const struct gv_evidence *found, const struct gv_evidence *planted)
{
    assert_false(found->incomplete);
    assert_memory_equal(found->rose, planted->rose, sizeof found->rose);
    assert_memory_equal(found->fell, planted->fell, sizeof found->fell);
    assert_memory_equal(found->words_by_weight, planted->words_by_weight,
                        sizeof found->words_by_weight);
    assert_memory_equal(found->words_by_burst_position, planted->words_by_burst_position,
                        sizeof found->words_by_burst_position);
    assert_memory_equal(found->words_by_burst_word, planted->words_by_burst_word,
                        sizeof found->words_by_burst_word);
    assert_memory_equal(found->words_by_address_bit, planted->words_by_address_bit,
                        sizeof found->words_by_address_bit);
    assert_int_equal(found->bin_bytes * found->bin_count, RIG_BYTES);
    assert_memory_equal(found->density, planted->density, sizeof found->density);
}

static bool can_run(const struct rig *rig, const struct gv_sweep *sweep)
{
    return !rig->by_copies || sweep->modulus == 0;
}

static void check_verify(struct rig *rig, struct gv_sweep verify, uint32_t rarity)
{
    struct gv_evidence evidence = {0};
    gv_pattern_fill(&verify.pattern, 0, rig->words, RIG_WORDS);
    for (uint32_t i = verify.residue; verify.action > GV_ACTION_VERIFY_KEPT && i < RIG_WORDS;
         i += verify.modulus) {
        rig->words[i] = ~rig->words[i];
    }
    struct gv_test_result planted = damage(rig, &verify, rarity, &evidence);
    rig_upload(rig);
    struct gv_test_result found = rig_sweep(rig, verify);
    assert_int_equal(found.bit_errors, planted.bit_errors);
    assert_int_equal(found.word_errors, planted.word_errors);
    assert_non_null(found.details);
    assert_same_evidence(&found.details->evidence, &evidence);
    assert_in_range(found.details->word_count, 1, GV_WORD_SAMPLES);
    for (uint32_t i = 0; i < found.details->word_count; i++) {
        const struct gv_word_error *word = &found.details->words[i];
        assert_int_equal(word->actual, rig->words[word->offset / 4]);
        assert_int_not_equal(word->actual, word->expected);
    }
    free(found.details);
}

static void counts_and_evidence_are_exact_however_many_words_are_wrong(void **state)
{
    uint64_t random = 3;
    struct gv_pattern address = gv_pattern_keyed(GV_PATTERN_ADDRESS, &random);
    struct gv_pattern constant = gv_pattern_constant(0x1234abcd);
    const struct gv_sweep sweeps[] = {
        {.action = GV_ACTION_VERIFY, .pattern = address},
        {.action = GV_ACTION_VERIFY, .pattern = gv_pattern_constant(0)},
        {.action = GV_ACTION_VERIFY, .pattern = gv_pattern_keyed(GV_PATTERN_RANDOM, &random)},
        {.action = GV_ACTION_INVERT, .pattern = address, .order = GV_ORDER_DESCENDING},
        {.action = GV_ACTION_INVERT,
         .pattern = address,
         .order = GV_ORDER_SCATTERED,
         .line_key = 99},
        {.action = GV_ACTION_VERIFY_KEPT, .pattern = constant, .modulus = 20, .residue = 13},
        {.action = GV_ACTION_VERIFY_KEPT, .pattern = constant, .modulus = 2, .residue = 1},
        {.action = GV_ACTION_VERIFY_OTHERS, .pattern = constant, .modulus = 20, .residue = 13},
        {.action = GV_ACTION_VERIFY_OTHERS, .pattern = constant, .modulus = 3, .residue = 2},
        {.action = GV_ACTION_VERIFY_BOTH, .pattern = constant, .modulus = 2, .residue = 1},
        {.action = GV_ACTION_VERIFY_BOTH, .pattern = constant, .modulus = 7, .residue = 0},
        {.action = GV_ACTION_VERIFY_BOTH, .pattern = constant, .modulus = 1024, .residue = 1023},
    };
    for (size_t i = 0; i < GV_COUNT_OF(sweeps) && can_run(*state, &sweeps[i]); i++) {
        check_verify(*state, sweeps[i], 1);
        check_verify(*state, sweeps[i], 3000);
    }
}

static void no_counter_overflows_where_every_bit_is_wrong(void **state)
{
    struct rig *rig = *state;
    for (unsigned i = 0; i < 4; i++) {
        struct gv_sweep sweep = {.action = i % 2 ? GV_ACTION_INVERT : GV_ACTION_VERIFY,
                                 .order = i / 2 ? GV_ORDER_SCATTERED : GV_ORDER_DESCENDING};
        write_pattern(rig, gv_pattern_constant(UINT32_MAX), GV_ORDER_ASCENDING);
        struct gv_test_result found = rig_sweep(rig, sweep);
        const struct gv_evidence *evidence = &found.details->evidence;
        assert_int_equal(evidence->rose[7], RIG_WORDS);
        for (uint32_t bit = 2; (uint64_t)RIG_BYTES % (UINT64_C(2) << bit) == 0; bit++) {
            assert_int_equal(evidence->words_by_address_bit[bit], RIG_WORDS / 2);
        }
        free(found.details);
    }
}

static void one_wrong_bit_is_sampled_in_a_span_full_of_noise(void **state)
{
    struct rig *rig = *state;
    const struct gv_sweep sweeps[] = {
        {.action = GV_ACTION_VERIFY},
        {.action = GV_ACTION_INVERT, .order = GV_ORDER_SCATTERED, .line_key = 99},
        {.action = GV_ACTION_VERIFY_KEPT, .modulus = 2, .residue = 1},
    };
    const uint32_t lone = GV_SPAN_WORDS + 0x5a35;
    for (size_t i = 0; i < GV_COUNT_OF(sweeps) && can_run(rig, &sweeps[i]); i++) {
        uint64_t random = 5;
        memset(rig->words, 0, RIG_BYTES);
        for (uint32_t word = GV_SPAN_WORDS; word < 2 * GV_SPAN_WORDS; word++) {
            rig->words[word] = word / 4 == lone / 4 ? 0 : gv_random32(&random) | 3;
        }
        rig->words[lone] = 1 << 13;
        rig_upload(rig);
        struct gv_test_result found = rig_sweep(rig, sweeps[i]);
        assert_int_equal(found.details->words[0].offset, 4 * lone);
        assert_int_equal(found.details->words[0].actual, 1 << 13);
        assert_int_equal(found.details->word_count, sweeps[i].modulus ? 4 : 13);
        free(found.details);
    }
}

static void foreign_data_that_is_nearly_right_is_not_sampled_as_one_bit(void **state)
{
    struct rig *rig = *state;
    static const struct {
        uint32_t around; /* the other words of a block */
        uint32_t vector[4];
        bool is_sampled;
    } cases[] = {
        {0x5a5aa5a5, {0x13572468, 0x100, 0x80a0c0e0, 0x0f1e2d3c}, false},
        {0x5a5aa5a5, {0x100, 0x100, 0x3, 0x3}, false},
        {0x5a5aa5a5, {0, 0x100, 0, 0}, true},
        {0x005a00a5, {0x00030003, 0x100, 0x00030003, 0x00030003}, true},
    };
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        memset(rig->words, 0, RIG_BYTES);
        gv_fill_words(rig->words, 1024, cases[i].around);
        memcpy(&rig->words[64], cases[i].vector, sizeof cases[i].vector);
        rig_upload(rig);
        struct gv_test_result found = rig_sweep(rig, (struct gv_sweep){.action = GV_ACTION_VERIFY});
        bool is_sampled = false;
        for (uint32_t j = 0; j < found.details->word_count; j++) {
            is_sampled |= found.details->words[j].actual == 0x100;
        }
        assert_int_equal(is_sampled, cases[i].is_sampled);
        assert_int_equal(found.word_errors, cases[i].vector[0] ? 1024 : 1021);
        free(found.details);
    }
}

static void misplaced_address_data_names_where_it_belongs(void **state)
{
    struct rig *rig = *state;
    uint64_t random = 4;
    struct gv_pattern pattern = gv_pattern_inverse(gv_pattern_keyed(GV_PATTERN_ADDRESS, &random));
    gv_pattern_fill(&pattern, 0, rig->words, RIG_WORDS);
    memcpy(&rig->words[0x102], &rig->words[0x40100], 8);
    rig->words[0x30000] ^= 1;
    rig_upload(rig);
    struct gv_test_result found =
        rig_sweep(rig, (struct gv_sweep){.action = GV_ACTION_VERIFY, .pattern = pattern});
    assert_int_equal(found.details->word_count, 3);
    const struct gv_word_error *words = found.details->words;
    assert_int_equal(words[0].source_offset, 0x100400);
    assert_int_equal(words[1].source_offset, 0x100404);
    assert_true(words[0].has_source && words[1].has_source && !words[2].has_source);
    free(found.details);
}

static void modulo_sweeps_store_only_to_their_own_words(void **state)
{
    static const uint32_t moduli[] = {2, 3, 7, 8, 9, 20, 257, 1024};
    struct rig *rig = *state;
    for (size_t i = 0; i < 2 * GV_COUNT_OF(moduli); i++) {
        struct gv_sweep sweep = {
            .action = i % 2 ? GV_ACTION_WRITE_KEPT : GV_ACTION_WRITE_OTHERS,
            .pattern = gv_pattern_constant(7),
            .modulus = moduli[i / 2],
            .residue = 13 % moduli[i / 2],
        };
        write_pattern(rig, gv_pattern_constant(0), GV_ORDER_ASCENDING);
        uint64_t written = rig_sweep(rig, sweep).bytes_written;
        rig_download(rig);
        for (uint32_t word = 0; word < RIG_WORDS; word++) {
            bool is_own = (word % sweep.modulus == sweep.residue) == (i % 2 == 1);
            assert_int_equal(rig->words[word], is_own ? 7 : 0);
            written -= is_own ? 4 : 0;
        }
        assert_int_equal(written, 0);
    }
}

static void a_copy_crosses_allocations_and_rotates_each_span(void **state)
{
    struct rig *rig = *state;
    for (uint32_t i = 0; i < RIG_WORDS; i++) {
        rig->words[i] = i;
    }
    rig_upload(rig);
    rig_sweep(rig, (struct gv_sweep){.action = GV_ACTION_COPY,
                                     .offset = RIG_BYTES / 2,
                                     .bytes = RIG_BYTES / 2,
                                     .rotation = 24});
    rig_download(rig);
    for (uint32_t i = 0; i < RIG_WORDS / 2; i++) {
        uint32_t span_start = i / GV_SPAN_WORDS * GV_SPAN_WORDS;
        assert_int_equal(rig->words[i], i);
        assert_int_equal(rig->words[RIG_WORDS / 2 + i], span_start + (i + 24 * 4) % GV_SPAN_WORDS);
    }
}

static void every_lane_of_every_generator_reaches_the_hosts_outcome(void **state)
{
    struct rig *rig = *state;
    uint32_t sum = 0;
    for (uint32_t period = 128; period <= 2048; period *= 2) {
        struct gv_sweep sweep = {
            .action = period % 256 ? GV_ACTION_GENERATE_SHARED : GV_ACTION_GENERATE,
            .generator = {.steps = 2 * period,
                          .key = period,
                          .mask = 0x5a5a1234,
                          .accumulate = sum != 0},
        };
        assert_true(gv_generator_choose(&sweep.generator, period));
        sweep.generator.outcome = gv_generator_outcome(&sweep.generator);
        struct gv_test_result result = rig_sweep(rig, sweep);
        assert_true(result.cases >= 1280);
        assert_int_equal(result.wrong_cases, 0);
        sum += sweep.generator.outcome;
        struct gv_pattern pattern = gv_pattern_constant(sum);
        assert_region_holds(rig, &pattern);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pattern_matches_its_reference_at_any_offset),
        cmocka_unit_test(every_order_reaches_every_word),
        cmocka_unit_test(device_memory_holds_the_published_check_values),
        cmocka_unit_test(counts_and_evidence_are_exact_however_many_words_are_wrong),
        cmocka_unit_test(no_counter_overflows_where_every_bit_is_wrong),
        cmocka_unit_test(one_wrong_bit_is_sampled_in_a_span_full_of_noise),
        cmocka_unit_test(foreign_data_that_is_nearly_right_is_not_sampled_as_one_bit),
        cmocka_unit_test(misplaced_address_data_names_where_it_belongs),
        cmocka_unit_test(modulo_sweeps_store_only_to_their_own_words),
        cmocka_unit_test(a_copy_crosses_allocations_and_rotates_each_span),
        cmocka_unit_test(every_lane_of_every_generator_reaches_the_hosts_outcome),
    };
    const struct CMUnitTest without_shaders[] = {
        cmocka_unit_test(every_pattern_matches_its_reference_at_any_offset),
        cmocka_unit_test(every_order_reaches_every_word),
        cmocka_unit_test(counts_and_evidence_are_exact_however_many_words_are_wrong),
        cmocka_unit_test(one_wrong_bit_is_sampled_in_a_span_full_of_noise),
        cmocka_unit_test(misplaced_address_data_names_where_it_belongs),
    };
    const struct CMUnitTest with_wide_shapes[] = {
        cmocka_unit_test(every_pattern_matches_its_reference_at_any_offset),
        cmocka_unit_test(every_order_reaches_every_word),
        cmocka_unit_test(counts_and_evidence_are_exact_however_many_words_are_wrong),
        cmocka_unit_test(no_counter_overflows_where_every_bit_is_wrong),
        cmocka_unit_test(modulo_sweeps_store_only_to_their_own_words),
        cmocka_unit_test(a_copy_crosses_allocations_and_rotates_each_span),
    };
    return cmocka_run_group_tests_name("with subgroup sums", tests, rig_set_up, rig_tear_down) +
           cmocka_run_group_tests_name("wide", with_wide_shapes, rig_set_up_wide, rig_tear_down) +
           cmocka_run_group_tests_name("by copies", without_shaders, rig_set_up_copies,
                                       rig_tear_down) +
           cmocka_run_group_tests_name("at Vulkan's minimum", tests, rig_set_up_minimal,
                                       rig_tear_down);
}
