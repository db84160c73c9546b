/* What each test's script holds, and the references behind it. No device is needed. */
#include "base/random.h"
#include "engine/compose.h"
#include "suites/logic/generator.h"

#define REGION (80 * GV_GIB + 256 * GV_KIB)

/* In whole sweeps of the region. */
static double sweeps_of(const struct gv_script *script, bool (*counts)(const struct gv_sweep *))
{
    uint64_t bytes = 0;
    for (size_t i = 0; i < script->count; i++) {
        const struct gv_sweep *sweep = &script->sweeps[i];
        assert_true(sweep->offset + sweep->bytes <= script->region_bytes);
        bytes += counts(sweep) ? sweep->bytes : 0;
    }
    return (double)bytes / (double)script->region_bytes;
}

static void each_test_has_all_its_sweeps(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        double writes;
        double verifies;
    } tests[] = {
        {"bandwidth.copy", 11, 1},
        {"memory.ones-zeros", 2, 2},
        {"memory.walk8-memtest86", 16, 16},
        {"memory.walk8-zeros", 8, 8},
        {"memory.walk8-ones", 8, 8},
        {"memory.random-inversions", 2, 2},
        {"memory.walk32-zeros", 32, 32},
        {"memory.walk32-ones", 32, 32},
        {"memory.random-blocks", 1, 1},
        {"memory.modulo", 120, 40},
        {"logic.lcg-short", 1, 1},
        {"logic.lcg-long", 1, 1},
        {"logic.lcg-shared-short", 1, 1},
        {"logic.lcg-shared-long", 1, 1},
        {"memory.address", 2, 2},
        {"memory.march", 5, 5.5},
        {"memory.block-move", 5.5, 1},
        {"memory.scatter", 3, 3},
        {"memory.retention", 2, 4},
        {"memory.idle-burst", 2, 3},
        {"stress.memory", 3, 3},
    };
    for (size_t i = 0; i < GV_COUNT_OF(tests); i++) {
        struct gv_script script =
            compose_test(tests[i].name, (gpuvet_options){.seed = i}, 1, REGION);
        assert_true(sweeps_of(&script, gv_sweep_writes) == tests[i].writes);
        assert_true(sweeps_of(&script, gv_sweep_verifies) == tests[i].verifies);
        const struct gv_sweep *last = &script.sweeps[script.count - 1];
        assert_true(gv_sweep_verifies(last) && !gv_sweep_writes(last));
        gv_script_finish(&script);
    }
}

static void passes_with_fewer_shifts_take_them_in_turn(void **state)
{
    (void)state;
    for (uint64_t pass = 1; pass <= 12; pass++) {
        gpuvet_options options = {.shifts = 3, .first_shift = 2};
        struct gv_script script = compose_test("memory.walk32-ones", options, pass, REGION);
        assert_int_equal(script.count, 6);
        for (size_t i = 0; i < script.count; i++) {
            assert_int_equal(script.sweeps[i].pattern.key[0], (2 + 3 * (pass - 1) + i / 2) % 32);
        }
        gv_script_finish(&script);
    }
}

static void modulo_takes_its_parameters(void **state)
{
    (void)state;
    gpuvet_options options = {.modulus = 7, .overwrites = 3, .has_pattern = true, .pattern = 0xf0};
    struct gv_script script = compose_test("memory.modulo", options, 1, REGION);
    assert_int_equal(script.count, 7 * 2 * 5);
    for (size_t i = 0; i < script.count; i++) {
        const struct gv_sweep *sweep = &script.sweeps[i];
        bool overwrites = i % 5 >= 1 && i % 5 <= 3;
        assert_int_equal(sweep->action == GV_ACTION_WRITE_OTHERS, overwrites);
        assert_int_equal(sweep->residue, i / 10);
        assert_int_equal(gv_pattern_word(&sweep->pattern, 0),
                         overwrites == (i / 5 % 2 == 1) ? 0xf0U : ~0xf0U);
    }
    gv_script_finish(&script);
}

static void a_long_generator_run_is_cut_into_dispatches(void **state)
{
    (void)state;
    gpuvet_options options = {.lcg_period = 2048, .lcg_repeats = 100};
    struct gv_script script = compose_test("logic.lcg-long", options, 1, REGION);
    uint32_t steps = 0;
    for (size_t i = 0; i + 1 < script.count; i++) {
        const struct gv_generator_run *run = &script.sweeps[i].generator;
        assert_in_range(run->steps, 2048, 60000);
        assert_int_equal(run->accumulate, i > 0);
        steps += run->steps;
    }
    assert_int_equal(steps, 2048 * 100);
    gv_script_finish(&script);
}

static void each_generator_has_exactly_its_period(void **state)
{
    (void)state;
    struct gv_generator_run run = {0};
    for (uint32_t period = 128; period <= 2048; period *= 2) {
        assert_true(gv_generator_choose(&run, period));
        uint32_t steps = 1;
        for (uint32_t x = run.increment; x != 0 && steps <= period; steps++) {
            x = run.multiplier * x + run.increment;
        }
        assert_int_equal(steps, period);
    }
    assert_false(gv_generator_choose(&run, 1000));
}

static void address_data_decodes_to_its_index_and_damaged_data_does_not(void **state)
{
    (void)state;
    uint64_t random = 5;
    for (int i = 0; i < 20000; i++) {
        struct gv_pattern pattern = gv_pattern_keyed(GV_PATTERN_ADDRESS, &random);
        pattern.inverted = i % 2;
        uint64_t index = gv_random64(&random) % (REGION / 8);
        uint32_t pair[2];
        gv_pattern_fill(&pattern, index * 8, pair, 2);
        assert_int_equal(gv_pattern_decode(&pattern, pair[0], pair[1]), index);
        pair[i / 32 % 2] ^= UINT32_C(1) << i % 32;
        assert_true(gv_pattern_decode(&pattern, pair[0], pair[1]) >= REGION / 8);
    }
}

static void the_random_stream_can_be_entered_anywhere(void **state)
{
    (void)state;
    assert_int_equal(gv_park_miller(1, 10000), 1043618065);
    uint64_t random = 6;
    struct gv_pattern pattern = gv_pattern_inverse(gv_pattern_keyed(GV_PATTERN_RANDOM, &random));
    uint32_t words[100];
    gv_pattern_fill(&pattern, 64 * GV_GIB - 200, words, GV_COUNT_OF(words));
    for (size_t i = 0; i < GV_COUNT_OF(words); i++) {
        assert_int_equal(words[i], gv_pattern_word(&pattern, 64 * GV_GIB - 200 + 4 * i));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_test_has_all_its_sweeps),
        cmocka_unit_test(passes_with_fewer_shifts_take_them_in_turn),
        cmocka_unit_test(modulo_takes_its_parameters),
        cmocka_unit_test(a_long_generator_run_is_cut_into_dispatches),
        cmocka_unit_test(each_generator_has_exactly_its_period),
        cmocka_unit_test(address_data_decodes_to_its_index_and_damaged_data_does_not),
        cmocka_unit_test(the_random_stream_can_be_entered_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
