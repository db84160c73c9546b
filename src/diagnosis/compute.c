/* Wrong computations: a fault of the silicon is local or erratic, one of the driver is neither. */
#include "diagnosis/rules.h"
#include "model/traits.h"

#include <inttypes.h>

enum {
    NAMED_CORES = 8
};

/* The wrong cases of one sort of test. */
struct case_totals {
    const struct gv_test_result *first_test;
    uint32_t tests;
    uint64_t wrong;
    uint32_t same; /* sampled cases, by what a second run gave */
    uint32_t different;
    uint32_t tests_wrong_everywhere;
    uint32_t tests_like_a_race;
    uint32_t cores[GV_FAULTY_CORES];
    uint32_t core_count;
    uint32_t cores_seen;
};

static void add_core(struct case_totals *totals, uint32_t core)
{
    for (uint32_t i = 0; i < totals->core_count; i++) {
        if (totals->cores[i] == core) {
            return;
        }
    }
    if (totals->core_count < GV_FAULTY_CORES) {
        totals->cores[totals->core_count++] = core;
    }
}

static bool is_mostly_wrong(const struct gv_test_result *test)
{
    return test->wrong_cases > test->cases / 2;
}

/* An unstable chip errs now and then, in any test. A driver that breaks barriers or atomics also
 * gives results that vary, but mostly wrong ones, or only in the tests of those. */
static bool may_be_a_race(const struct gv_test_result *test)
{
    return is_mostly_wrong(test) || gv_has_trait(test->name, GV_TRAIT_TESTS_SYNCHRONIZATION);
}

/* An error that depends on the data may spare some cores by chance, so most of them will do. */
static bool is_wrong_everywhere(const struct gv_test_result *test)
{
    if (test->cores_seen > 1 && test->details) {
        return test->details->core_count > GV_MIN(test->cores_seen, GV_FAULTY_CORES) / 2;
    }
    return is_mostly_wrong(test);
}

static void add_test(struct case_totals *totals, const struct gv_test_result *test)
{
    if (totals->tests++ == 0) {
        totals->first_test = test;
    }
    totals->wrong += test->wrong_cases;
    totals->tests_wrong_everywhere += is_wrong_everywhere(test);
    totals->tests_like_a_race += may_be_a_race(test);
    totals->cores_seen = GV_MAX(totals->cores_seen, test->cores_seen);
    const struct gv_error_details *details = test->details;
    for (uint32_t i = 0; details && i < details->core_count; i++) {
        add_core(totals, details->cores[i].core);
    }
    for (uint32_t i = 0; details && i < details->case_count; i++) {
        totals->same += details->cases[i].repeats == GV_REPEAT_SAME;
        totals->different += details->cases[i].repeats == GV_REPEAT_DIFFERENT;
    }
}

static void describe_wrong_cases(const struct case_totals *totals, struct gv_finding *finding)
{
    GV_FORMAT(finding->evidence, "%s in %s", gv_count_of(totals->wrong, "wrong result").text,
              totals->first_test->name);
    if (totals->tests > 1) {
        GV_APPEND(finding->evidence, " and %s", gv_count_of(totals->tests - 1, "more test").text);
    }
    if (totals->core_count > 0) {
        GV_APPEND(finding->evidence, ", on %" PRIu32 " of the %" PRIu32 " cores that were seen",
                  totals->core_count, GV_MAX(totals->cores_seen, totals->core_count));
    }
    GV_APPEND(finding->evidence, ".");
    if (totals->same + totals->different > 0) {
        GV_APPEND(finding->evidence,
                  " Of %" PRIu32 " run again, %" PRIu32 " gave the same wrong result.",
                  totals->same + totals->different, totals->same);
    }
}

static void blame_cores(const struct case_totals *totals, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_COMPUTE_UNIT;
    GV_FORMAT(finding->summary, "The GPU chip itself gives wrong results");
    if (totals->core_count > 0 && totals->core_count <= NAMED_CORES) {
        GV_APPEND(finding->summary, ", on core%s", gv_plural(totals->core_count));
        for (uint32_t i = 0; i < totals->core_count; i++) {
            GV_APPEND(finding->summary, "%s %" PRIu32, i ? "," : "", totals->cores[i]);
        }
    }
    GV_APPEND(finding->summary, ".");
    describe_wrong_cases(totals, finding);
    GV_FORMAT(finding->advice,
              "Set the core clock and voltage to their defaults, check the cooling and the power "
              "cables, and test again. If it still fails, return the card.");
}

static void blame_driver(const struct case_totals *totals, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_DRIVER;
    GV_FORMAT(finding->summary, "The driver probably compiles some shaders wrongly: the same "
                                "inputs give the same wrong result every time.");
    describe_wrong_cases(totals, finding);
    GV_FORMAT(finding->advice,
              "Try another driver or driver version, and send its makers the replay command. "
              "Suspect the card only if another of the same model passes with this driver.");
}

static void blame_neither(const struct case_totals *totals, struct gv_finding *finding)
{
    finding->kind = GV_FINDING_UNKNOWN;
    GV_FORMAT(finding->summary,
              "Computations were wrong, and the cause may be the driver or the GPU.");
    describe_wrong_cases(totals, finding);
    GV_FORMAT(finding->advice,
              "Run the replay command at default clocks, then with another driver, or on another "
              "card of this model. If the errors stay with this card, return it.");
}

static bool always_repeats(const struct case_totals *totals)
{
    return totals->same > 0 && totals->different == 0;
}

static bool is_erratic(const struct case_totals *totals)
{
    return totals->different > 0 && totals->tests_like_a_race < totals->tests;
}

static void judge_computations(const struct case_totals *hardware,
                               const struct case_totals *shaders, struct gv_finding *finding)
{
    bool partial = hardware->tests_wrong_everywhere < hardware->tests;
    /* Without core ids, a bad core looks like a driver that is wrong for some data only. */
    bool local = partial && (hardware->core_count > 0 || !always_repeats(shaders));
    const struct case_totals *clearest = shaders->tests ? shaders : hardware;
    if (local || is_erratic(hardware)) {
        blame_cores(hardware, finding);
    } else if (is_erratic(shaders)) {
        blame_cores(shaders, finding);
    } else if (!partial && hardware->different == 0 && always_repeats(clearest)) {
        blame_driver(clearest, finding);
    } else {
        blame_neither(clearest, finding);
    }
}

static void judge_cache_tests(const struct case_totals *cache_tests, struct gv_finding *finding)
{
    if (cache_tests->tests_wrong_everywhere < cache_tests->tests || is_erratic(cache_tests)) {
        blame_cores(cache_tests, finding);
        return;
    }
    blame_neither(cache_tests, finding);
    GV_FORMAT(finding->summary, "Results were wrong on most cores alike, and the cause may be a "
                                "shared cache, the data that was put into it, or the driver.");
    GV_FORMAT(finding->advice,
              "Test again at default clocks with --size max, then with another driver. If that "
              "changes nothing, the cache is bad: return the card.");
}

bool gv_find_compute_fault(const struct gv_device_result *device, bool memory_is_bad,
                           struct gv_finding *finding)
{
    struct case_totals hardware = {0};
    struct case_totals shaders = {0};
    struct case_totals cache_tests = {0};
    for (size_t i = 0; i < device->test_count; i++) {
        const struct gv_test_result *test = &device->tests[i];
        if (test->wrong_cases && test->kind == GV_KIND_SHADER) {
            add_test(&shaders, test);
        } else if (test->wrong_cases) {
            bool reads_cache = gv_has_trait(test->name, GV_TRAIT_READS_SHARED_CACHE);
            add_test(reads_cache ? &cache_tests : &hardware, test);
        }
    }
    if (hardware.tests + shaders.tests > 0) {
        judge_computations(&hardware, &shaders, finding);
    } else if (cache_tests.tests > 0 && !memory_is_bad) {
        judge_cache_tests(&cache_tests, finding);
    } else {
        return false;
    }
    return true;
}
