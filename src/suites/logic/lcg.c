/* The logic tests of MemtestG80. */
#include "base/random.h"
#include "harness/sweep/sweep_test.h"
#include "suites/logic/generator.h"

/* Keeps a dispatch short on any device. Longer runs carry their sum on in the region. */
enum {
    MAX_STEPS = 32768
};

static void add_generator(struct gv_script *script, struct gv_script_input *input,
                          enum gv_sweep_action action, uint32_t repeats)
{
    struct gv_sweep sweep = {.action = action};
    struct gv_generator_run *run = &sweep.generator;
    if (!gv_generator_choose(run, input->parameters->lcg_period)) {
        return; /* and a test that checks nothing is an error */
    }
    uint32_t sum = 0;
    for (uint64_t left = (uint64_t)repeats * run->period; left > 0; left -= run->steps) {
        run->steps = (uint32_t)GV_MIN(left, MAX_STEPS);
        run->key = gv_random32(&input->random);
        run->mask = gv_random32(&input->random);
        run->outcome = gv_generator_outcome(run);
        gv_script_add(script, sweep);
        sum += run->outcome;
        run->accumulate = true;
    }
    gv_script_add(
        script, (struct gv_sweep){.action = GV_ACTION_VERIFY, .pattern = gv_pattern_constant(sum)});
}

static void lcg_short(struct gv_script *script, struct gv_script_input *input)
{
    add_generator(script, input, GV_ACTION_GENERATE, 1);
}

static void lcg_long(struct gv_script *script, struct gv_script_input *input)
{
    add_generator(script, input, GV_ACTION_GENERATE, input->parameters->lcg_repeats);
}

static void lcg_shared_short(struct gv_script *script, struct gv_script_input *input)
{
    add_generator(script, input, GV_ACTION_GENERATE_SHARED, 1);
}

static void lcg_shared_long(struct gv_script *script, struct gv_script_input *input)
{
    add_generator(script, input, GV_ACTION_GENERATE_SHARED, input->parameters->lcg_repeats);
}

const struct gv_suite gv_suite_logic_lcg_short = {
    .name = "logic.lcg-short",
    .summary = "a generator run through one period, in registers",
    GV_SWEEP_TEST(GV_KIND_LOGIC, .compose = lcg_short),
};

const struct gv_suite gv_suite_logic_lcg_long = {
    .name = "logic.lcg-long",
    .summary = "a generator run through several periods, in registers",
    GV_SWEEP_TEST(GV_KIND_LOGIC, .compose = lcg_long),
};

const struct gv_suite gv_suite_logic_lcg_shared_short = {
    .name = "logic.lcg-shared-short",
    .summary = "a generator run through one period, in shared memory",
    GV_SWEEP_TEST(GV_KIND_LOGIC, .compose = lcg_shared_short),
};

const struct gv_suite gv_suite_logic_lcg_shared_long = {
    .name = "logic.lcg-shared-long",
    .summary = "a generator run through several periods, in shared memory",
    GV_SWEEP_TEST(GV_KIND_LOGIC, .compose = lcg_shared_long),
};
