/* Which failures a baseline excuses. */
#include "diagnosis/diagnosis.h"
#include "diagnosis/wrong_work.h"

/* A test that a driver is known to fail can meet a bad core too. */
static bool may_be_drivers(const struct gv_wrong_work *work)
{
    if (work->sign != GV_SIGN_UNCLEAR) {
        return work->sign == GV_SIGN_DRIVER || work->sign == GV_SIGN_ERRATIC;
    }
    bool races = gv_work_has(work, GV_TRAIT_TESTS_SYNCHRONIZATION) &&
                 work->evidence.wrong_groups > GV_MAX_STRAY_GROUPS;
    bool is_everywhere = gv_is_most(work->evidence.wrong_copies, work->evidence.copies);
    return races || is_everywhere || (work->same > 0 && work->different == 0);
}

static bool can_be_excused(const struct gv_device_result *device, const struct gv_test_result *test)
{
    bool can = test->kind == GV_KIND_SHADER && !test->missed_work &&
               !(test->driver_failure >= GV_SHADER_CRASHED && device->driver_trouble.doubts_card);
    struct gv_wrong_work work;
    for (uint32_t i = 0; can && gv_get_wrong_work(test, i, &work); i++) {
        can = may_be_drivers(&work);
    }
    return can;
}

static enum gv_comparison compare(const struct gv_device_result *device,
                                  const struct gv_test_result *test)
{
    enum gv_baseline_status expected = test->expected;
    enum gv_baseline_status found = gv_baseline_status_of(test);
    switch (test->status) {
    case GPUVET_TEST_NOT_RUN:
        return GV_UNREMARKABLE;
    case GPUVET_TEST_SKIP:
        return expected == GV_EXPECT_NOTHING || expected == GV_EXPECT_SKIP ? GV_UNREMARKABLE
                                                                           : GV_LOST_FEATURE;
    case GPUVET_TEST_PASS:
    case GPUVET_TEST_WARN:
        return expected < GV_EXPECT_FAIL || expected == GV_EXPECT_FLAKE ? GV_UNREMARKABLE
                                                                        : GV_UNEXPECTED_PASS;
    default:
        break;
    }
    /* A crash or a hang is no excuse for wrong results that came before it. */
    bool is_all = found == GV_EXPECT_FAIL || gv_test_error_count(test) == 0;
    bool is_listed =
        found >= GV_EXPECT_FAIL && ((found == expected && is_all) || expected == GV_EXPECT_FLAKE);
    return is_listed && can_be_excused(device, test) ? GV_KNOWN_FAILURE : GV_NEW_FAILURE;
}

void gv_compare_with_baseline(const struct gv_device_result *device, struct gv_test_result *tests,
                              size_t count)
{
    for (size_t i = 0; device->baseline[0] && i < count; i++) {
        tests[i].comparison = compare(device, &tests[i]);
    }
}
