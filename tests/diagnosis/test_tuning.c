/* Clock steps and slowdowns, on made-up readings: four a second, each with a speed. */
#include "model/clock_steps.h"
#include "model/slowdowns.h"
#include "support/unit.h"

#include <math.h>

static struct gv_clock_steps steps;
static struct gv_slowdowns slowdowns;
static struct gv_step_reading reading;
static int falls;
static int recoveries;

static int start(void **state)
{
    (void)state;
    steps = (struct gv_clock_steps){0};
    slowdowns = (struct gv_slowdowns){0};
    reading = (struct gv_step_reading){.load = GV_STEP_LOAD_MEMORY};
    falls = recoveries = 0;
    return 0;
}

/* Returns how often the step changed. */
static int run_at(double core_mhz, double memory_mhz, double speed, double seconds)
{
    int changes = 0;
    reading.clocks = (struct gv_clocks){core_mhz, memory_mhz};
    for (int i = 0; i < seconds * 4; i++) {
        reading.at += 0.25;
        enum gv_speed_change change = gv_slowdowns_add(&slowdowns, reading.at, speed, memory_mhz);
        falls += change == GV_SPEED_FELL;
        recoveries += change == GV_SPEED_RECOVERED;
        gv_clock_steps_add_speed(&steps, speed, gv_is_slow_now(&slowdowns));
        changes += gv_clock_steps_add(&steps, &reading);
    }
    return changes;
}

/* From 1; 0 for none. */
static ptrdiff_t fastest(void)
{
    const struct gv_clock_step *step = gv_fastest_clean_step(&steps);
    return step ? step - steps.steps + 1 : 0;
}

static void each_step_has_its_own_time_speed_and_errors(void **state)
{
    (void)state;
    assert_int_equal(run_at(2700, 10501, 900, 10), 1);
    assert_int_equal(run_at(2700, 10551, 905, 5), 1);
    reading.errors = 7;
    assert_int_equal(run_at(2700, 10601, 910, 3), 1);
    assert_int_equal(run_at(2700, 10552, 905, 5), 1);
    assert_int_equal(steps.count, 3);
    const double expected[][3] = {{10, 900, 0}, {10, 905, 0}, {3, 910, 7}};
    for (size_t i = 0; i < GV_COUNT_OF(expected); i++) {
        assert_true(steps.steps[i].seconds == expected[i][0]);
        assert_true(fabs(steps.steps[i].bytes_per_second - expected[i][1]) < 1e-6);
        assert_int_equal(steps.steps[i].errors, (uint64_t)expected[i][2]);
    }
    assert_int_equal(fastest(), 2);
}

static void a_card_that_regulates_itself_stays_at_one_step(void **state)
{
    (void)state;
    run_at(2700, 10501, 900, 2);
    int changes =
        run_at(2685, 10502, 900, 5) + run_at(2500, 10501, 900, 0.75) + run_at(0, 10501, 900, 3);
    reading.is_power_capped = true;
    changes += run_at(2600, 10501, 900, 5);
    reading.load = GV_STEP_LOAD_HEAVY;
    changes += run_at(2100, 10501, 900, 5);
    reading.load = GV_STEP_LOAD_OTHER;
    changes += run_at(210, 405, 900, 5);
    assert_int_equal(changes, 0);
    reading.load = GV_STEP_LOAD_HEAVY;
    assert_int_equal(run_at(2900, 10501, 900, 2), 1);
}

static void clocks_that_end_the_run_at_once_get_the_blame(void **state)
{
    (void)state;
    run_at(2700, 10501, 900, 10);
    run_at(3000, 10501, 900, 0.25);
    struct gv_clock_steps before = steps;
    gv_clock_steps_settle(&steps, 0, true);
    assert_int_equal(steps.count, 2);
    assert_true(steps.steps[1].has_stopped);
    assert_int_equal(fastest(), 1);

    steps = before;
    gv_clock_steps_settle(&steps, 0, false);
    assert_int_equal(steps.count, 1);
    gv_clock_steps_settle(&steps, 1, false);
    assert_int_equal(fastest(), 0);
}

static void the_fastest_step_is_not_the_highest(void **state)
{
    (void)state;
    run_at(2700, 10501, 900, 5);
    run_at(2700, 11501, 980, 5);
    run_at(2700, 12001, 940, 5);
    assert_int_equal(fastest(), 2);
    run_at(2800, 11501, 978, 1.75);
    assert_int_equal(fastest(), 2);
    run_at(2800, 11501, 978, 1);
    assert_int_equal(fastest(), 4);
    run_at(2900, 11501, 990, 3);
    run_at(2900, 11501, 800, 3);
    assert_true(steps.steps[4].has_slowed);
    assert_int_equal(fastest(), 4);
}

static void no_step_is_named_above_one_that_failed(void **state)
{
    (void)state;
    run_at(2700, 10501, 900, 5);
    run_at(2700, 11001, 940, 2);
    reading.errors = 1;
    run_at(2700, 11001, 940, 2);
    run_at(2700, 11501, 980, 5);
    assert_int_equal(fastest(), 1);
}

static void a_full_table_loses_no_error(void **state)
{
    (void)state;
    for (int i = 0; i < GV_CLOCK_STEPS + 5; i++) {
        reading.errors++;
        run_at(2700, 10000 + 50 * i, 900, 1);
    }
    assert_true(steps.is_full);
    assert_int_equal(steps.steps[GV_CLOCK_STEPS - 1].errors, 6);
}

static void a_slowdown_is_told_when_it_begins_and_when_it_ends(void **state)
{
    (void)state;
    run_at(2700, 10501, 1000, 5);
    run_at(2700, 10501, 5000, 0.5);
    run_at(2700, 10501, 500, 1);
    run_at(2700, 10501, 910, 5);
    assert_int_equal(falls, 0);
    run_at(2700, 10501, 850, 1.25);
    assert_int_equal(falls, 1);
    run_at(2700, 10501, 700, 2);
    run_at(2700, 10501, 920, 2);
    assert_int_equal(recoveries, 0);
    run_at(2700, 10501, 990, 0.75);
    assert_true(falls == 1 && recoveries == 1 && slowdowns.count == 1);
    assert_true(fabs(slowdowns.lowest_share - 0.7) < 1e-9 && slowdowns.worst_at == 11.75);
    assert_true(slowdowns.seconds == 5.5);
}

static void a_lower_memory_clock_is_no_slowdown(void **state)
{
    (void)state;
    run_at(2700, 10000, 1000, 5);
    run_at(2700, 8000, 800, 5);
    assert_int_equal(falls, 0);
    run_at(2700, (double)NAN, 800, 5);
    assert_int_equal(falls, 1);
}

#define TUNING_TEST(test) cmocka_unit_test_setup(test, start)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TUNING_TEST(each_step_has_its_own_time_speed_and_errors),
        TUNING_TEST(a_card_that_regulates_itself_stays_at_one_step),
        TUNING_TEST(clocks_that_end_the_run_at_once_get_the_blame),
        TUNING_TEST(the_fastest_step_is_not_the_highest),
        TUNING_TEST(no_step_is_named_above_one_that_failed),
        TUNING_TEST(a_full_table_loses_no_error),
        TUNING_TEST(a_slowdown_is_told_when_it_begins_and_when_it_ends),
        TUNING_TEST(a_lower_memory_clock_is_no_slowdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
