/* The diagnosis of a device that could not go on, on made-up results. */
#include "diagnosis/made_up.h"
#include "diagnosis/rules.h"

#include <math.h>
#include <string.h>

static void stop(struct gv_device_result *device, gpuvet_cause cause)
{
    device->outcome = (struct gv_outcome){0};
    gv_outcome_worsen(&device->outcome, cause, "it stopped in memory.march");
}

static void each_stop_has_its_kind_also_behind_wrong_data(void **state)
{
    struct gv_device_result *device = *state;
    static const struct {
        gpuvet_cause cause;
        const char *kind;
    } stops[] = {{GPUVET_CAUSE_LOST, "lost-device"},
                 {GPUVET_CAUSE_HUNG, "lost-device"},
                 {GPUVET_CAUSE_WORK_NOT_DONE, "skipped-work"},
                 {GPUVET_CAUSE_OVERHEAT, "overheat"}};
    for (size_t i = 0; i < GV_COUNT_OF(stops); i++) {
        stop(device, stops[i].cause);
        for (int is_behind = 0; is_behind < 2; is_behind++) {
            assert_diagnosis(device, stops[i].kind);
            assert_string_equal(device->findings[0].evidence,
                                "What was seen: it stopped in memory.march.");
            gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_WRONG_DATA, "1 error");
        }
    }
    stop(device, GPUVET_CAUSE_BUSY);
    assert_diagnosis(device, "");
}

static void a_loss_tells_its_load_and_the_advice_follows_it(void **state)
{
    struct gv_device_result *device = *state;
    static const struct {
        const char *test;
        const char *running;
        enum gv_test_kind kind;
        enum gv_load load;
        const char *summary;
        const char *advice;
    } cases[] = {
        {"memory.march", NULL, GV_KIND_MEMORY, GV_LOAD_NONE, "its memory was", "memory clock"},
        {"memory.retention", NULL, GV_KIND_MEMORY, GV_LOAD_NONE, "idle", "power saving"},
        {"link.transfer", NULL, GV_KIND_LINK, GV_LOAD_NONE, "copied", "riser"},
        {"unit.f32", NULL, GV_KIND_COMPUTE, GV_LOAD_NONE, "its f32 units", "core's clock"},
        {"unit.matrix.i8", "unit.matrix.*", GV_KIND_COMPUTE, GV_LOAD_NONE, "its matrix units",
         "core's clock"},
        {"shader.int.u32.add", "shader.int.*", GV_KIND_SHADER, GV_LOAD_NONE, "small shaders",
         "driver first"},
        {"stress.compute", NULL, GV_KIND_COMPUTE, GV_LOAD_NONE, "its cores", "core's clock"},
        {"stress.compute", NULL, GV_KIND_COMPUTE, GV_LOAD_STEADY, "steady", "heat or power"},
        {"stress.compute", NULL, GV_KIND_COMPUTE, GV_LOAD_RAMPED, "ramped", "voltage curve"},
        {"stress.compute", NULL, GV_KIND_COMPUTE, GV_LOAD_PULSED, "pulsed", "its own cable"},
        /* Now that the device has stress.compute, it waits under that load. */
        {"memory.retention", NULL, GV_KIND_MEMORY, GV_LOAD_NONE, "its memory was", "memory clock"},
        {"stress.compute", "allocation", GV_KIND_COMPUTE, GV_LOAD_PULSED, "outside the tests",
         "defaults"},
    };
    stop(device, GPUVET_CAUSE_LOST);
    for (size_t i = 0; i < GV_COUNT_OF(cases); i++) {
        add_test(device, cases[i].test, cases[i].kind);
        GV_FORMAT(device->running_test, "%s", cases[i].running ? cases[i].running : cases[i].test);
        device->last_work.load = cases[i].load;
        assert_diagnosis(device, "lost-device");
        assert_mentions(device->findings[0].summary, cases[i].summary);
        assert_mentions(device->findings[0].advice, cases[i].advice);
    }
}

static void a_loss_gives_the_readings_that_there_are(void **state)
{
    struct gv_device_result *device = *state;
    stop(device, GPUVET_CAUSE_HUNG);
    device->last_work = (struct gv_last_work){.celsius = 81, .watts = NAN};
    assert_diagnosis(device, "lost-device");
    assert_mentions(device->findings[0].evidence, "it was at 81 C.");
    assert_null(strstr(device->findings[0].evidence, "drew"));
    device->last_work.watts = 320;
    assert_diagnosis(device, "lost-device");
    assert_mentions(device->findings[0].evidence, "drew 320 W");
}

static void what_can_spoil_a_receipt_explains_skipped_work(void **state)
{
    struct gv_device_result *device = *state;
    stop(device, GPUVET_CAUSE_WORK_NOT_DONE);
    device->finding_count = 1;
    for (enum gv_finding_kind kind = GV_FINDING_UNKNOWN; kind < GV_FINDING_KIND_COUNT; kind++) {
        device->findings[0].kind = kind;
        bool explains = kind == GV_FINDING_COMPUTE_UNIT || kind == GV_FINDING_UNSTABLE_CHIP ||
                        kind == GV_FINDING_LINK || kind == GV_FINDING_DRIVER;
        assert_int_equal(gv_find_stop(device, &(struct gv_finding){0}), !explains);
    }
}

static void a_compilers_failure_behind_wrong_data_is_no_skipped_work(void **state)
{
    struct gv_device_result *device = *state;
    gv_outcome_worsen(&device->outcome, GPUVET_CAUSE_WRONG_DATA, "1 error");
    gv_device_record_stop(device, GPUVET_CAUSE_WORK_NOT_DONE, "shader x was refused", true);
    assert_false(gv_find_stop(device, &(struct gv_finding){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(each_stop_has_its_kind_also_behind_wrong_data),
        DEVICE_TEST(a_loss_tells_its_load_and_the_advice_follows_it),
        DEVICE_TEST(a_loss_gives_the_readings_that_there_are),
        DEVICE_TEST(what_can_spoil_a_receipt_explains_skipped_work),
        DEVICE_TEST(a_compilers_failure_behind_wrong_data_is_no_skipped_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
