/* The diagnosis of a device that could not go on, on made-up results. */
#include "diagnosis/made_up.h"

static void a_device_that_stopped_gets_advice(void **state)
{
    struct gv_device_result *device = *state;
    static const gpuvet_cause causes[] = {GPUVET_CAUSE_LOST, GPUVET_CAUSE_HUNG,
                                          GPUVET_CAUSE_WORK_NOT_DONE, GPUVET_CAUSE_OVERHEAT};
    for (size_t i = 0; i < GV_COUNT_OF(causes); i++) {
        device->outcome = (struct gv_outcome){0};
        gv_outcome_worsen(&device->outcome, causes[i], "it stopped in memory.march");
        assert_diagnosis(device, "unknown");
        assert_mentions(device->findings[0].evidence, "memory.march");
    }
    device->outcome.cause = GPUVET_CAUSE_BUSY;
    assert_diagnosis(device, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(a_device_that_stopped_gets_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
