/* Each runner judges the work that is under way at a stop. The stop comes with a counted
 * submission, so the machine's pace does not matter. */
#include "engine/rig.h"
#include "harness/result_sink.h"
#include "harness/suite.h"
#include "support/unit.h"
#include "vk/private.h"

#include <stdlib.h>

extern const struct gv_suite gv_suite_link_transfer, gv_suite_unit, gv_suite_stress_memory;

enum {
    /* Enough to get past each runner's start and to fill its ring. */
    SUBMISSIONS = 12
};

static struct rig *rig;
static struct VolkDeviceTable driver;

static struct scenario {
    uint32_t last; /* the submission, from 1, that brings the stop */
    enum gv_stop stop;
    bool drops; /* that submission's dispatches */
    uint32_t submitted;
    uint32_t dropped;
} scenario;

static VKAPI_ATTR void VKAPI_CALL dispatch(VkCommandBuffer commands, uint32_t x, uint32_t y,
                                           uint32_t z)
{
    if (scenario.drops && scenario.submitted + 1 == scenario.last) {
        scenario.dropped++;
    } else {
        driver.vkCmdDispatch(commands, x, y, z);
    }
}

static VKAPI_ATTR VkResult VKAPI_CALL submit(VkQueue queue, uint32_t count,
                                             const VkSubmitInfo *infos, VkFence fence)
{
    if (++scenario.submitted == scenario.last) {
        gv_request_stop(&rig->watch, scenario.stop);
    }
    return driver.vkQueueSubmit(queue, count, infos, fence);
}

static int set_up(void **state)
{
    rig = *state;
    driver = rig->gpu->vk;
    rig->gpu->vk.vkCmdDispatch = dispatch;
    rig->gpu->vk.vkQueueSubmit = submit;
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    rig->gpu->vk = driver;
    return 0;
}

static enum gv_status run_to_the_stop(const struct gv_suite *suite, struct scenario wanted)
{
    static const struct gv_parameters parameters = {
        .seed = 1, .stress_seconds = 3600, .unit_seconds = 3600};
    static const uint32_t member = 0;
    scenario = wanted;
    atomic_store(&rig->watch.stop, GV_STOP_NONE);
    struct gv_test_result total = {0};
    struct gv_result_sink sink = {.lock = gv_lock_create(), .result.tests = &total};
    struct gv_suite_run run = {
        .suite = suite,
        .gpu = rig->gpu,
        .sweeper = rig->sweeper,
        .parameters = &parameters,
        .pass = 1,
        .members = &member,
        .count = 1,
        .sink = &sink,
        .pass_results = calloc(1, sizeof total),
    };
    enum gv_status status = gv_run_suite(&run).status;
    gv_free_tests(run.pass_results, 1);
    free(total.details);
    gv_lock_destroy(sink.lock);
    return status;
}

static void check_every_stop(const struct gv_suite *suite)
{
    uint32_t dropped = 0;
    for (uint32_t last = 1; last <= SUBMISSIONS; last++) {
        enum gv_stop stop = last % 3 ? GV_STOP_SOON : GV_STOP_NOW;
        enum gv_status status =
            run_to_the_stop(suite, (struct scenario){.last = last, .stop = stop, .drops = true});
        assert_true(scenario.submitted >= last);
        assert_int_equal(status, scenario.dropped ? GV_WORK_NOT_DONE : GV_STOPPED);
        dropped += scenario.dropped;
    }
    assert_true(dropped > 0);
    struct scenario healthy = {.last = SUBMISSIONS, .stop = GV_STOP_SOON};
    assert_int_equal(run_to_the_stop(suite, healthy), GV_STOPPED);
}

static void a_sweep_that_is_dropped_at_a_stop_is_noticed(void **state)
{
    (void)state;
    check_every_stop(&gv_suite_stress_memory);
}

static void a_round_that_is_dropped_at_a_stop_is_noticed(void **state)
{
    (void)state;
    check_every_stop(&gv_suite_unit);
}

static void a_link_check_that_is_dropped_at_a_stop_is_noticed(void **state)
{
    (void)state;
    check_every_stop(&gv_suite_link_transfer);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sweep_that_is_dropped_at_a_stop_is_noticed),
        TEST(a_round_that_is_dropped_at_a_stop_is_noticed),
        TEST(a_link_check_that_is_dropped_at_a_stop_is_noticed),
    };
    return cmocka_run_group_tests(tests, rig_set_up, rig_tear_down);
}
