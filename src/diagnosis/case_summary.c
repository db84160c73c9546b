#include "diagnosis/case_summary.h"

#include "model/traits.h"

#include <string.h>

/* Groups that all ran on one core agree even if that core is bad. */
bool gv_is_unanimous(const struct gv_test_result *test)
{
    bool on_one_core = test->cores_seen > 1 && test->details && test->details->core_count == 1;
    return test->unanimous_wrong_cases > test->wrong_cases / 2 && !on_one_core;
}

static bool names_cores(const struct gv_test_result *test)
{
    return test->details && test->details->core_count > 0;
}

static uint32_t blend_samples(const struct gv_test_result *test)
{
    return test->blend[0] && test->details ? test->details->case_count : 0;
}

/* The wrong cases of a blend begin with the name of their unit, if they have one. */
static struct gv_figure unit_of(const struct gv_test_result *test, uint32_t sample)
{
    const char *inputs = test->details->cases[sample].inputs;
    struct gv_figure name;
    GV_FORMAT(name.text, "%.*s", (int)strcspn(inputs, ","), inputs);
    return name;
}

/* In a blend, whether all the units that were wrong have it. */
static bool errors_have_trait(const struct gv_test_result *test, enum gv_trait trait)
{
    for (uint32_t sample = 0; sample < blend_samples(test); sample++) {
        if (!gv_has_trait(unit_of(test, sample).text, trait)) {
            return false;
        }
    }
    return blend_samples(test) > 0 || gv_has_trait(test->name, trait);
}

/* A race in one unit of a blend may spoil all its groups, which are few of the blend's. */
static bool is_mostly_wrong(const struct gv_test_result *test)
{
    if (blend_samples(test) && errors_have_trait(test, GV_TRAIT_TESTS_SYNCHRONIZATION)) {
        return true;
    }
    return test->groups ? test->wrong_groups > test->groups / 2
                        : test->wrong_cases > test->cases / 2;
}

/* An unstable chip errs now and then, in any test. A driver that breaks barriers or atomics also
 * gives results that vary, but mostly wrong ones, or only in the tests of those. Nor does a core
 * make all the others err with it. */
static bool may_be_a_race(const struct gv_test_result *test)
{
    return is_mostly_wrong(test) || gv_is_unanimous(test) ||
           errors_have_trait(test, GV_TRAIT_TESTS_SYNCHRONIZATION);
}

/* An error that depends on the data may spare some cores by chance, so most of them will do. */
static bool is_wrong_everywhere(const struct gv_test_result *test)
{
    if (gv_is_unanimous(test)) {
        return true;
    }
    if (test->cores_seen > 1 && test->details) {
        return test->details->core_count > GV_MIN(test->cores_seen, GV_FAULTY_CORES) / 2;
    }
    return is_mostly_wrong(test);
}

/* Errors on a few named cores are never explained by anything else. */
static bool is_unplaced(const struct gv_test_result *test)
{
    return !names_cores(test) || is_wrong_everywhere(test);
}

bool gv_bad_link_explains(const struct gv_test_result *test)
{
    return errors_have_trait(test, GV_TRAIT_UPLOADS_INPUTS) && is_unplaced(test);
}

bool gv_unit_tests_explain(const struct gv_device_result *device, const struct gv_test_result *test)
{
    for (uint32_t sample = 0; sample < blend_samples(test); sample++) {
        const struct gv_test_result *own = gv_find_test(device, unit_of(test, sample).text);
        if (!own || own->wrong_cases == 0) {
            return false;
        }
    }
    return blend_samples(test) > 0 && is_unplaced(test);
}

static void classify(struct gv_case_summary *summary, const struct gv_test_result *test)
{
    bool is_everywhere = is_wrong_everywhere(test);
    bool is_split = test->groups > 0 && !gv_is_unanimous(test) &&
                    !errors_have_trait(test, GV_TRAIT_TESTS_SYNCHRONIZATION);
    summary->tests_wrong_everywhere += is_everywhere;
    summary->tests_like_a_race += may_be_a_race(test);
    summary->tests_using_memory += gv_has_trait(test->name, GV_TRAIT_UNIT_USES_MEMORY);
    summary->tests_split += is_split;
    summary->tests_placed += !is_everywhere && (names_cores(test) || is_split);
}

void gv_add_wrong_cases(struct gv_case_summary *summary, const struct gv_test_result *test)
{
    if (summary->tests++ == 0) {
        summary->first_test = test;
    }
    classify(summary, test);
    summary->wrong += test->wrong_cases;
    summary->unanimous += test->unanimous_wrong_cases;
    summary->groups += test->groups;
    summary->wrong_groups += test->wrong_groups;
    for (size_t load = 0; load < GV_LOAD_COUNT; load++) {
        summary->wrong_by_load[load] += test->wrong_cases_by_load[load];
    }
    const char *unit = gv_traits_of(test->name).unit;
    if (unit && summary->unit_count++ < GV_NAMED_UNITS) {
        summary->units[summary->unit_count - 1] = unit;
    }
    summary->cores_seen = GV_MAX(summary->cores_seen, test->cores_seen);
    const struct gv_error_details *details = test->details;
    for (uint32_t i = 0; details && i < details->core_count; i++) {
        gv_core_set_add(&summary->cores, details->cores[i].core);
    }
    for (uint32_t i = 0; details && i < details->case_count; i++) {
        summary->same += details->cases[i].repeats == GV_REPEAT_SAME;
        summary->different += details->cases[i].repeats == GV_REPEAT_DIFFERENT;
    }
}
